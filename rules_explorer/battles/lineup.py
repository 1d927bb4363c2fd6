"""Who is in a battle: the heroes in the order that they are helped in, each with his foes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES
from rules_explorer.catalog.sheet import COUNT, Gaps
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.roles import gaps_of, inputs_as
from rules_explorer.characters.roles import number_of as number_in_its_row
from rules_explorer.question.checking import overlaid
from rules_explorer.question.fights import FIRST, FightCalculator, PartyPlay
from rules_explorer.question.inputs import Given, Input, Layer, Number, Side, Value
from rules_explorer.question.naming import numbered
from rules_explorer.words import listed, spelled

MOST_HEROES, MOST_GROUPS, MOST_LATER = 6, 8, 3
REST = Number("rest", "Points regained in a rest", 0, 0, 200)
GUARDS = Number("guards", "Guards", 0, 0, MOST_HEROES, side=Side.YOU)
"""The place of the friend whom a hero guards, from 1."""
NOT_IN_A_BATTLE = {
    "hold_out": ("holding out", "A battle is fought to the finish."),
    "fights": ("the day's later fights", "List a battle's later encounters in its lineup."),
    "allies": ("other allies", "Only the heroes of the lineup help."),
}


def fight_of(game: Game) -> FightCalculator[Any]:
    """The question whose fights a game's battles are made of."""
    return next(c for c in game.calculators if isinstance(c, FightCalculator) and c.party_play)


def party_play_of(game: Game) -> PartyPlay:
    party_play = fight_of(game).party_play
    assert party_play
    return party_play


def most_in_a_group(game: Game) -> int:
    count = fight_of(game).input(COUNT)
    assert isinstance(count, Number)
    return count.high


def guard_inputs(game: Game) -> list[Input]:
    """Those that only a battle has: a hero's, and the table's."""
    guarding = party_play_of(game).guarding
    return [GUARDS, *guarding.inputs] if guarding else []


def inputs_for(game: Game, role: str) -> list[Input]:
    """Either side may say how the two stand, as by the height between them."""
    side, tactics = Side.YOU if role == HERO else Side.FOE, party_play_of(game).tactics
    return [
        each
        for each in (*fight_of(game).inputs, *guard_inputs(game))
        if each.side is side
        or (role == HERO and each.name in tactics)
        or (
            each.side is Side.SITUATION
            and each.layer is not Layer.TABLE
            and each.name not in (*tactics, FIRST, *NOT_IN_A_BATTLE)
        )
    ]


def declarations(game: Game) -> dict[str, Input]:
    """Of all that a member of a battle can have."""
    return {**{each.name: each for each in guard_inputs(game)}, **game.inputs}


class Member(NamedTuple):
    """A hero, or a group of like foes."""

    name: str
    sheet: Given
    """What his character gives."""
    changes: Given = Given({})
    """For this battle alone."""
    number: int = 1
    weapon: str = ""
    """The label of the one in hand. Nothing stands for the sheet's first."""
    is_sent: bool = False
    """Whether the sheet came in a link, and so does not follow the party's."""
    gaps: Gaps | None = None

    def values(self, game: Game) -> dict[str, Value]:
        return overlaid(fight_of(game).inputs, vars(self.sheet), vars(self.changes))

    def changed(self, changes: Mapping[str, Value]) -> "Member":
        return self._replace(changes=self.changes | changes)

    def with_tactics(self, game: Game, tactics: Mapping[str, Value]) -> "Member":
        """One that gives him back his own value is no change."""
        inputs, sheet = declarations(game), vars(self.sheet)
        own = {n for n, v in tactics.items() if sheet.get(n, inputs[n].unless_given(sheet)) == v}
        changes = {**vars(self.changes), **tactics}
        return self._replace(changes=Given({n: v for n, v in changes.items() if n not in own}))

    @staticmethod
    def gathered(groups: Iterable["Member"]) -> list["Member"]:
        """With all of one kind in one group."""
        numbers = Counter[Member]()
        for group in groups:
            numbers[group.kind] += group.number
        return [kind._replace(number=number) for kind, number in numbers.items()]

    @property
    def guards(self) -> int:
        return int(vars(self.changes).get(GUARDS.name, 0))

    @property
    def kind(self) -> "Member":
        return self._replace(number=1)

    def in_groups(self, game: Game) -> tuple["Member", ...]:
        """More than one group may have make further ones."""
        most = most_in_a_group(game)
        sizes = (min(most, left) for left in range(max(1, self.number), 0, -most))
        return tuple(self._replace(number=size) for size in sizes)


class Assignment(NamedTuple):
    hero: Member
    groups: tuple[Member, ...] = ()
    later: tuple[tuple[Member, ...], ...] = ()
    """His groups in each later encounter of the day."""
    rest: int = 0
    """The points that he regains before each of those."""

    @property
    def encounters(self) -> tuple[tuple[Member, ...], ...]:
        return self.groups, *self.later

    def meeting(self, encounters: Iterable[tuple[Member, ...]]) -> "Assignment":
        first, *later = encounters
        return self._replace(groups=first, later=tuple(later))

    @property
    def foes(self) -> int:
        return sum(group.number for group in self.groups)

    def how_many(self, kind: Member) -> int:
        return sum(group.number for group in self.groups if group.kind == kind.kind)

    def without(self, place: int, number: int) -> "Assignment":
        left = self.groups[place]._replace(number=self.groups[place].number - number)
        before, after = self.groups[:place], self.groups[place + 1 :]
        return self._replace(groups=(*before, *[left] * (left.number > 0), *after))

    def with_so_many(self, kind: Member, number: int, most: int) -> "Assignment":
        """In groups of up to `most`, where the first of them stood, or else last."""
        others = [each for each in self.groups if each.kind != kind]
        place = next((at for at, each in enumerate(self.groups) if each.kind == kind), len(others))
        groups = (kind._replace(number=min(most, left)) for left in range(number, 0, -most))
        return self._replace(groups=(*others[:place], *groups, *others[place:]))

    def attacking_first(self, place: int) -> "Assignment":
        groups = self.groups
        return self._replace(groups=(groups[place], *groups[:place], *groups[place + 1 :]))

    def joined_by(self, group: Member, most: int) -> "Assignment":
        """They join the last group of their kind, unless that would have over `most`."""
        for place, each in reversed(list(enumerate(self.groups))):
            if each.kind == group.kind and each.number + group.number <= most:
                return self.without(place, -group.number)
        return self._replace(groups=(*self.groups, group))


Lineup = tuple[Assignment, ...]


def with_assignments(lineup: Lineup, changed: Mapping[int, Assignment]) -> Lineup:
    return tuple(changed.get(place, assignment) for place, assignment in enumerate(lineup))


def handed(lineup: Lineup, giver: int, group: int, number: int, taker: int, most: int) -> Lineup:
    moved = lineup[giver].groups[group]._replace(number=number)
    lineup = with_assignments(lineup, {giver: lineup[giver].without(group, number)})
    return with_assignments(lineup, {taker: lineup[taker].joined_by(moved, most)})


def in_the_order(lineup: Lineup, places: Sequence[int]) -> Lineup:
    """Of the heroes at these places. A guard keeps his friend, unless that one is left out."""

    def moved(assignment: Assignment) -> Assignment:
        if not (friend := assignment.hero.guards):
            return assignment
        now = places.index(friend - 1) + 1 if friend - 1 in places else 0
        return assignment._replace(hero=assignment.hero.changed({GUARDS.name: now}))

    return tuple(moved(lineup[place]) for place in places)


def reordered(lineup: Lineup, hero: int, place: int) -> Lineup:
    others = [each for each in range(len(lineup)) if each != hero]
    return in_the_order(lineup, [*others[:place], hero, *others[place:]])


def encounters_in(lineup: Lineup) -> list[Lineup]:
    """Each as a battle of its own."""
    count = max((len(each.encounters) for each in lineup), default=1)
    return [tuple(Assignment(e.hero, e.encounters[nth]) for e in lineup) for nth in range(count)]


def with_encounter(lineup: Lineup, nth: int, battle: Lineup) -> Lineup:
    """With the foes of this battle in place of one encounter's, or after the last."""
    return tuple(
        each.meeting((*each.encounters[:nth], new.groups, *each.encounters[nth + 1 :]))
        for each, new in zip(lineup, battle, strict=True)
    )


def groups_in(lineup: Lineup) -> list[Member]:
    """Of the whole day."""
    return [group for battle in encounters_in(lineup) for each in battle for group in each.groups]


def kinds_in(lineup: Lineup) -> list[Member]:
    return list(dict.fromkeys(group.kind for group in groups_in(lineup)))


def number_of(kind: Member, lineup: Lineup) -> int:
    return sum(group.number for group in groups_in(lineup) if group.kind == kind.kind)


def member_of(role: str, character: Character, weapon: str = "") -> Member:
    """A group is as many as its row says, or else one."""
    game, armed = GAMES[character.game], character.with_weapon(weapon) if weapon else character
    sheet = {
        name: value
        for name, value in inputs_as(role, armed).items()
        if role == FOE or game.inputs[name].side is not Side.FOE
    }
    for name in game.sheet.counts:  # the group's number stands for them
        sheet.pop(name, None)
    number, gaps = number_in_its_row(character) if role == FOE else 0, gaps_of(role, armed)
    gaps = gaps and gaps.without(game.sheet.counts)
    return Member(character.name, Given(sheet), number=number or 1, weapon=weapon, gaps=gaps)


def named(game: Game, role: str, member: Member, *, is_known: bool = False) -> str:
    """Within a sentence: 'the Hobbit', 'two goblins', or once they are known, 'the two goblins'."""
    party_play, name, number = party_play_of(game), member.name, member.number
    if role == HERO:
        return f"the {name}" if name in party_play.take_an_article else name
    if name not in game.nouns:
        return numbered(name, number)
    one, several = game.nouns[name]
    if number == 1:
        return f"the {one.split(' ', 1)[1]}" if is_known else one
    return f"{'the ' * is_known}{spelled(number)} {several}"


def in_runs(groups: Iterable[Member]) -> list[Member]:
    """With neighbors of one kind as one group."""
    return [Member.gathered(run)[0] for _, run in groupby(groups, lambda group: group.kind)]


def foes_in_words(game: Game, groups: Iterable[Member]) -> str:
    names = [named(game, FOE, group) for group in in_runs(groups)]
    return listed(names) if names else "free to help"
