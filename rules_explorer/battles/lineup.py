"""Who is in a battle: the heroes in the order that they are helped in, each with his foes."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES
from rules_explorer.catalog.sheet import COUNT, Gaps
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.roles import gaps_of, inputs_as, number_of
from rules_explorer.question.checking import overlaid
from rules_explorer.question.fights import FightCalculator, PartyPlay
from rules_explorer.question.inputs import Given, Number, Side, Value
from rules_explorer.question.naming import numbered
from rules_explorer.words import listed, spelled

MOST_HEROES, MOST_GROUPS = 6, 8
FIRST = "first"
"""An input that every game's fight has, as it has COUNT."""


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


def most_handed_out(game: Game) -> int:
    """To one hero, by a search."""
    return int(fight_of(game).input(COUNT).values(Given({}))[-1])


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

    @property
    def foes(self) -> int:
        return sum(group.number for group in self.groups)

    def how_many(self, kind: Member) -> int:
        return sum(group.number for group in self.groups if group.kind == kind.kind)

    def without(self, place: int, number: int) -> "Assignment":
        left = self.groups[place]._replace(number=self.groups[place].number - number)
        before, after = self.groups[:place], self.groups[place + 1 :]
        return self._replace(groups=(*before, *[left] * (left.number > 0), *after))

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


def reordered(lineup: Lineup, hero: int, place: int) -> Lineup:
    others = lineup[:hero] + lineup[hero + 1 :]
    return *others[:place], lineup[hero], *others[place:]


def kinds_in(lineup: Lineup) -> list[Member]:
    return list(dict.fromkeys(group.kind for assignment in lineup for group in assignment.groups))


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
    number, gaps = number_of(character) if role == FOE else 0, gaps_of(role, armed)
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


def foes_in_words(game: Game, groups: Iterable[Member]) -> str:
    names = [named(game, FOE, group) for group in groups]
    return listed(names) if names else "free to help"
