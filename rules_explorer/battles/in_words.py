"""A lineup as a person types it: `Dwarf: orc captain, 2 goblins; Elf: a goblin; Hobbit`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from unicodedata import combining, normalize

from rules_explorer.battles.lineup import (
    MOST_GROUPS,
    Lineup,
    Member,
    Post,
    member_of,
    most_in_a_group,
    muster_of,
)  # fmt: skip
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.roles import examples, examples_for
from rules_explorer.errors import BadInput, shown, unknown
from rules_explorer.games.catalog import GAMES
from rules_explorer.games.game import Game
from rules_explorer.words import listed, spelled

_LONGEST = 5_000
_NUMBERS = {"a": 1, "an": 1, **{spelled(number): number for number in range(1, 11)}}
_AGAINST = re.compile(r":|\s(?:vs\.?|versus|against|fights|takes)\s", re.IGNORECASE)
_AND = re.compile(r",(?:\s*and\s)?|\+|&|\s(?:and|then)\s", re.IGNORECASE)
_COUNT_FIRST = re.compile(rf"(?:(\d{{1,4}})\s*[x×]?|({'|'.join(_NUMBERS)}))\s+(.+)")
_COUNT_LAST = re.compile(r"(.+?)\s*\(?[x×*]\s*(\d{1,4})\)?")
_NOBODY = ("", "nobody", "none", "free", "free to help", "-")


def lineup_in_words(game: Game, text: str, party: Sequence[Character]) -> Lineup:
    if len(text) > _LONGEST:
        raise BadInput(
            f"A lineup of {len(text):,} characters is not allowed: give up to {_LONGEST:,}."
        )
    heroes, foes, posts = Known(game, HERO, party), Known(game, FOE, party), []
    for line in filter(str.strip, re.split(r"[;\n]", text)):
        hero, *rest = heroes.split(line, _AGAINST)
        if len(rest) > 1:
            raise BadInput(f"{shown(line.strip())} is not allowed: put a ; before each hero.")
        typed = [each for each in foes.split("".join(rest), _AND) if _plain(each) not in _NOBODY]
        if len(typed) > MOST_GROUPS:
            raise BadInput(f"Over {MOST_GROUPS} groups on one hero are not allowed.")
        posts.append(Post(heroes.member(hero), tuple(map(foes.group, typed))))
    return tuple(posts)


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

    def group(self, typed: str) -> Member:
        """A whole name brings its own number, and so does a plural. Otherwise it is one."""
        text, most = _plain(typed), most_in_a_group(self._game)
        if text in self._whole:
            return self.member(text)
        if found := _COUNT_FIRST.fullmatch(text):
            text, number = found[3], int(found[1] or _NUMBERS[found[2]])
        elif found := _COUNT_LAST.fullmatch(text):
            text, number = found[1], int(found[2])
        else:
            number = self.member(text).number if _stems(text) != _words(text) else 1
        if not 1 <= number <= most:
            raise BadInput(
                f"{shown(typed.strip())} is not allowed: a group has 1 to {most}. List more as a"
                " second group."
            )
        return self.member(text)._replace(number=number)

    def character(self, typed: str) -> Character:
        if (text := _plain(typed)) in self._whole:
            return self._whole[text]
        for rank in self._ranks:
            if len(found := self._matches(text, rank)) > 1:
                names = listed(map(repr, found), "or")
                raise BadInput(f"{shown(typed.strip())} could be {names}. Say which.")
            if found:
                return rank[found[0]]
        raise self._unknown(typed.strip())

    def _fits_one_of_ours(self, example: str) -> bool:
        """As Troll fits a Cave troll, and Two goblins a Goblin archer."""
        counted = _COUNT_FIRST.fullmatch(_plain(example))
        return any(self._matches(counted[3] if counted else example, r) for r in self._ours)

    def _matches(self, text: str, rank: Mapping[str, Character]) -> list[str]:
        """Those that it names in full, or else in part."""
        nouns, wanted = muster_of(self._game).nouns, _stems(text)
        spellings = {name: [_stems(s) for s in (name, *nouns.get(name, ()))] for name in rank}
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


def _plain(text: str) -> str:
    return " ".join(text.casefold().split()).strip(".")


def _words(text: str) -> frozenset[str]:
    """Without their accents, so that `Boin` finds Bóin."""
    bare = "".join(each for each in normalize("NFKD", text.casefold()) if not combining(each))
    return frozenset(re.findall(r"\w+", bare)) - {"the", "a", "an"}


def _stems(text: str) -> frozenset[str]:
    """So that `wolves` finds a wolf, and `spearmen` a spearman."""
    plurals = ("ves", "f"), ("ies", "y"), ("men", "man"), ("ss", "ss"), ("s", "")
    return frozenset(
        next((word.removesuffix(old) + new for old, new in plurals if word.endswith(old)), word)
        for word in _words(text)
    )
