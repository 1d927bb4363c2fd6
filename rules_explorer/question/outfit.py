"""What a game's heroes can carry and buy, as data."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules_explorer.question.inputs import Given, Value


class Gear(NamedTuple):
    """One thing to carry. It costs nothing but its weight."""

    name: str
    """Within a sentence: 'mail shirt', or 'no helm'."""
    sets: Mapping[str, Value]
    weight: int = 0
    takes_up: str = ""
    """The name of another slot, which must then have its first gear, as a shield's has none."""


class GearSlot(NamedTuple):
    """A hero has one gear in each slot: the first that has his numbers."""

    name: str
    gear: Sequence[Gear]
    unlisted: Callable[[Given], int] = lambda _: 0
    """The weight of what he has, if none of them does."""
    part_of: str = ""
    """An input that includes the one that this gear sets, as Parry includes a shield."""
    proviso: str = ""
    """What a change of it takes for granted, in a sentence."""

    def held(self, hero: Given) -> Gear:
        own = {name: hero[name] for name in self.gear[0].sets}
        found = (each for each in self.gear if each.sets == own)
        return next(found, None) or Gear(f"your own {self.name}", own, self.unlisted(hero))


class Upgrade(NamedTuple):
    """One step that a hero can buy, as often as its inputs allow."""

    name: str
    adds: Mapping[str, float]
    """True turns a switch on."""
    price: int | Mapping[int, int] | None = None
    """Of a step, or else by the value that its first input reaches."""
    most: float | None = None
    """The highest value of that input that it leads to."""
    needs: str = ""
    """An input that must not be 0, such as the skill that it raises."""


class Outfit(NamedTuple):
    """Give one to a game, and `improve` ranks its gear and its upgrades.

    With no upgrades, it tries one more of each number that has `skill=True`.
    """

    slots: Sequence[GearSlot] = ()
    load: str = ""
    """The input that the weight of gear is added to."""
    upgrades: Sequence[Upgrade] = ()
    currency: str = "points"

    @property
    def names(self) -> Iterator[str]:
        """Of every input that it reads or sets, and some that are empty."""
        yield self.load
        for slot in self.slots:
            yield from (slot.part_of, *(name for each in slot.gear for name in each.sets))
        for each in self.upgrades:
            yield from (each.needs, *each.adds)

    def weighs(self, name: str) -> bool:
        """Whether this input is a gear by itself, and so has a weight at each of its values."""
        return bool(self.load) and any(list(slot.gear[0].sets) == [name] for slot in self.slots)

    def carrying(self, hero: Given, changes: Mapping[str, Value]) -> dict[str, Value]:
        """These changes to his gear, with all that follows from them. No load is under 0."""
        after, found, weight = hero | changes, dict(changes), 0
        # A question need not have the inputs of the other slots.
        for slot in (each for each in self.slots if each.gear[0].sets.keys() & changes.keys()):
            weight += slot.held(after).weight - slot.held(hero).weight
            if slot.part_of:
                gained = sum(after[name] - hero[name] for name in slot.gear[0].sets)
                found[slot.part_of] = hero[slot.part_of] + gained
        if self.load:
            found[self.load] = max(0, hero[self.load] + weight)
        return {name: value for name, value in found.items() if value != hero[name]}
