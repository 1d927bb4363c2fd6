"""A lineup as a person types it: `Dwarf: orc captain, 2 goblins; Elf: a goblin; Hobbit`.

A later encounter begins with `then`. A hero may have inputs: `Hobbit (hope_points=3)`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from rules_explorer.battles.lineup import (
    GUARDS,
    MOST_GROUPS,
    MOST_LATER,
    Assignment,
    Lineup,
    Member,
    fight_of,
    inputs_for,
    member_of,
    most_in_a_group,
    party_play_of,
)
from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.counts import count_in, is_plural, stems
from rules_explorer.characters.party.guessing import with_inputs
from rules_explorer.characters.roles import examples, examples_for
from rules_explorer.errors import BadInput, shown, unknown
from rules_explorer.question.checking import find
from rules_explorer.question.inputs import Value
from rules_explorer.words import listed

_LONGEST = 5_000
_AGAINST = re.compile(r":|\s(?:vs\.?|versus|against|fights|takes)\s", re.IGNORECASE)
_AND = re.compile(r",(?:\s*and\s)?|(?<!d\d)(?<!d\d\d)\+|&|\s(?:and|then)\s", re.IGNORECASE)
_THEN = re.compile(r"(?:[;\n]|\.\s)\s*then\b:?", re.IGNORECASE)
_INPUTS = re.compile(r"\(([^()=]*=[^()]*)\)")
_AN_INPUT = re.compile(r"(\w+)\s*=\s*(.*?)\s*(?=[,\s]+\w+\s*=|$)")
_NOBODY = ("", "nobody", "none", "free", "free to help", "-")


def lineup_in_words(game: Game, text: str, party: Sequence[Character]) -> Lineup:
    heroes, (first, *later) = Known(game, HERO, party), _THEN.split(_if_not_too_long(text))
    typed = list(_clauses(game, first, party))
    lineup = tuple(Assignment(heroes.member(_INPUTS.sub("", h)), groups) for h, groups in typed)
    lineup = tuple(
        each._replace(hero=each.hero.changed(_inputs_in(game, hero, lineup)))
        for each, (hero, _) in zip(lineup, typed, strict=True)
    )
    if len(later) > MOST_LATER:
        raise BadInput(f"Over {MOST_LATER} later encounters are not allowed.")
    for encounter in later:
        lineup = followed_in_words(game, lineup, encounter, party)
    return lineup


def followed_in_words(game: Game, lineup: Lineup, text: str, party: Sequence[Character]) -> Lineup:
    """By one more encounter. A hero whom it does not name has no foes in it."""
    foes: dict[int, tuple[Member, ...]] = {}
    for hero, groups in _clauses(game, _if_not_too_long(text), party):
        if _INPUTS.search(hero):
            raise BadInput(
                f"{shown(hero.strip())} is not allowed after “then”: a hero's inputs hold for the"
                " whole day, so give them in the first encounter."
            )
        places = _places_of(game, hero, lineup)
        if (place := next((each for each in places if each not in foes), None)) is None:
            raise BadInput(f"{shown(hero.strip())} is named twice in one encounter.")
        foes[place] = groups
    return tuple(e._replace(later=(*e.later, foes.get(at, ()))) for at, e in enumerate(lineup))


def _if_not_too_long(text: str) -> str:
    if len(text) > _LONGEST:
        raise BadInput(
            f"A lineup of {len(text):,} characters is not allowed: give up to {_LONGEST:,}."
        )
    return text


def _clauses(
    game: Game, text: str, party: Sequence[Character]
) -> Iterator[tuple[str, tuple[Member, ...]]]:
    """Each hero as he is typed, with his groups."""
    heroes, foes = Known(game, HERO, party), Known(game, FOE, party)
    for line in filter(str.strip, re.split(r"[;\n]", text)):
        hero, *rest = heroes.split(line, _AGAINST)
        if len(rest) > 1:
            where = "“then”" if "then" in line.lower().split() else "each hero"
            raise BadInput(f"{shown(line.strip())} is not allowed: put a ; before {where}.")
        typed = [each for each in foes.split("".join(rest), _AND) if _plain(each) not in _NOBODY]
        groups = tuple(group for each in typed[: MOST_GROUPS + 1] for group in foes.groups(each))
        if len(groups) > MOST_GROUPS:
            raise BadInput(f"Over {MOST_GROUPS} groups on one hero are not allowed.")
        yield hero, groups


def _places_of(game: Game, typed: str, lineup: Lineup) -> list[int]:
    names = [each.hero.name for each in lineup]
    cast = [Character(name, game.name, {}) for name in dict.fromkeys(names)]
    with suppress(BadInput):
        if (name := Known(game, HERO, cast).character(typed).name) in names:
            return [place for place, each in enumerate(names) if each == name]
    raise BadInput(
        f"{shown(typed.strip())} is not one hero of this battle. Its heroes are {listed(names)}."
    )


def _inputs_in(game: Game, typed: str, lineup: Lineup) -> dict[str, Value]:
    """The friend whom he guards may go by name."""
    found: dict[str, Value] = {}
    for name, text in _AN_INPUT.findall(" ".join(_INPUTS.findall(typed))):
        declared = find(inputs_for(game, HERO), name, text)
        if declared is GUARDS and not text.isdigit():
            text = str(_places_of(game, text, lineup)[0] + 1)
        found[name] = declared.read(text)
    guarding = party_play_of(game).guarding
    if guarding and guarding.choice in found and GUARDS.name not in found:
        raise BadInput(f"{shown(typed.strip())} guards nobody: name his friend with guards=NAME.")
    return found


class Known:
    """Those who can take one side. A few words of a name will do, and the party comes first."""

    def __init__(self, game: Game, role: str, party: Sequence[Character]) -> None:
        self._game, self._role, self._party = game, role, party
        ours = [each for each in party if each.game == game.name]
        self._ours = [
            {each.name: each for each in ours if each.role == role},
            {e.name: e for e in ours if e.role != role and (e.weapons or game.either_side)},
        ]
        self._ranks = [*self._ours, examples(game, role), examples_for(game, role)]
        self._whole = {
            _plain(name): each
            for name, each in examples_for(game, role).items()
            if not self._fits_one_of_ours(name)
        } | {_plain(name): each for rank in reversed(self._ours) for name, each in rank.items()}

    def split(self, text: str, separator: re.Pattern[str]) -> list[str]:
        """But not within a name."""
        folded, parts, start = text.lower(), list[str](), 0
        names = [m.span() for n in self._names() for m in re.finditer(re.escape(n.lower()), folded)]
        for found in separator.finditer(text):
            if not any(first <= found.start() and found.end() <= last for first, last in names):
                parts, start = [*parts, text[start : found.start()]], found.end()
        return [*parts, text[start:]]

    def member(self, typed: str) -> Member:
        return member_of(self._role, self.character(typed))

    def groups(self, typed: str) -> tuple[Member, ...]:
        """A whole name brings its own number, and so does a plural. Otherwise it is one."""
        text, most = _plain(typed), most_in_a_group(self._game)
        if text in self._whole:
            return self.member(text).in_groups(self._game)
        if (count := count_in(text)) is None:
            member = self.member(text)
            return member.in_groups(self._game) if is_plural(text) else (member.kind,)
        if not 1 <= count.number <= most:
            raise BadInput(
                f"{shown(typed.strip())} is not allowed: a group has 1 to {most}. List more as a"
                " second group."
            )
        return (self.member(count.name)._replace(number=count.number),)

    def character(self, typed: str) -> Character:
        if (text := _plain(typed)) in self._whole:
            return self._whole[text]
        if found := self._first_in(self._ours, typed):
            return found
        example = self._first_in(self._ranks, typed)
        if example and (alike := self._holding(text)):
            raise _unclear(typed, [*alike, example.name])
        if example is None:
            raise self._unknown(typed.strip())
        return example

    def of_the_party(self, typed: str) -> Character | None:
        """As many of a foe as any count says."""
        if found := self._first_in(self._ours, typed):
            return found
        count = count_in(typed)
        found = count and self._first_in(self._ours, count.name)
        if count and found and found.role == FOE:
            number = fight_of(self._game).input(COUNT).check(count.number)
            return with_inputs(found, {COUNT: number})
        return None

    def _first_in(self, ranks: Sequence[Mapping[str, Character]], typed: str) -> Character | None:
        for rank in ranks:
            if len(found := self._matches(_plain(typed), rank)) > 1:
                raise _unclear(typed, found)
            if found:
                return rank[found[0]]
        return None

    def _holding(self, text: str) -> list[str]:
        """The party's whose names have these words within their own, as Halfogre has ogre."""
        names = (name for rank in self._ours for name in rank)
        return [name for name in names if all(word in name.casefold() for word in stems(text))]

    def _fits_one_of_ours(self, example: str) -> bool:
        """As Troll fits a Cave troll, and Two goblins a Goblin archer."""
        count = count_in(example)
        name = count.name if count else example
        return any(self._matches(name, rank) for rank in self._ours) or bool(self._holding(name))

    def _matches(self, text: str, rank: Mapping[str, Character]) -> list[str]:
        """Those that it names in full, or else in part."""
        nouns, wanted = self._game.nouns, stems(text)
        spellings = {name: [stems(s) for s in (name, *nouns.get(name, ()))] for name in rank}
        in_full = [name for name, each in spellings.items() if wanted in each]
        return in_full or [
            n for n, each in spellings.items() if wanted and any(map(wanted.issubset, each))
        ]

    def _names(self) -> Iterator[str]:
        return iter(dict.fromkeys(name for rank in self._ranks for name in rank))

    def _unknown(self, typed: str) -> BadInput:
        everyone = (
            *self._party,
            *(c for g in GAMES.values() for c in examples(g, self._role).values()),
        )
        for each in everyone:
            if _plain(each.name) == _plain(typed) and each.game != self._game.name:
                title = GAMES[each.game].title
                return BadInput(
                    f"{each.name} is from {title}, and this battle is in {self._game.title}."
                )
        names = list(self._names())
        return unknown(self._role, typed, names)


def _unclear(typed: str, names: Sequence[str]) -> BadInput:
    return BadInput(f"{shown(typed.strip())} could be {listed(map(repr, names), 'or')}. Say which.")


def _plain(text: str) -> str:
    return " ".join(text.casefold().split()).strip(".")
