"""What the headings of a party file mean in each game."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES
from rules_explorer.catalog.sheet import MOST_OF_A_KIND, Clue
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.errors import BadInput, unknown
from rules_explorer.question.inputs import Input, Number, Side
from rules_explorer.question.line import Line
from rules_explorer.words import letters_of, listed

NAME, GAME, ROLE, WEAPON_LABEL = OUR_HEADINGS = "name", "game", "role", "weapon_label"
FORMAT, NEWEST_FORMAT = "format", 4
"""A download's last column, and what each of its rows has there."""
UNKNOWN = "?"
"""A cell for something that the character has, with no number."""
WEAPON = "weapon"
"""The role of a row that is one weapon of the character that it names."""
NOTE_MARK = " (note)"
"""Ends the heading of a note that would otherwise be read as something else."""
NAME_HEADINGS = ("charactername", NAME, "character")
"""The first of these that a table has is its column of names."""
ROLE_HEADINGS = (ROLE, "side", "type", "kind", "team", "pcnpc")
_ROLE_WORDS = {
    HERO: "hero heroes pc pcs player players playercharacter playercharacters party fellowship"
    " companion companions ally allies",
    FOE: "foe foes enemy enemies monster monsters villain villains adversary adversaries boss"
    " bosses minion minions mook mooks opponent opponents creature creatures hostile hostiles"
    " opposition badguy badguys baddie baddies adv",
}
ROLES = {word: role for role, words in _ROLE_WORDS.items() for word in words.split()}
UNSURE_ROLES = ("npc", "npcs")
SOMETHING_ELSE_ON_A_SHEET = {"hope": "a score", "height": "a stature", "save": "a hero's own save"}
"""Inputs whose name, as a heading, more often means this. Their labels are sure."""
HEADER_WITHIN = 100

_LONGEST_HEADING = 200
_SHORTEST_HINTED = 4

_THINGS = re.compile("weapons?|armors?|equipment|gear|loot|items?|treasure|spells|inventory")
_NUMERAL = re.compile(r"[-+−]?[0-9.,]+d?")
_POOL = re.compile(
    r"(?P<before>max|maximum|full|total|current|cur|now)?"
    r"(?P<pool>hp|hitpoints|fp|fatiguepoints|endurance)"
    r"(?P<after>max|maximum|full|total|current|cur|now|left)?"
)


@lru_cache(maxsize=4096, typed=True)
def spelling(heading: object) -> str:
    return letters_of(str(heading)[:_LONGEST_HEADING])


def words_of(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text[:_LONGEST_HEADING].casefold()))


def header_strength(cells: Iterable[object]) -> tuple[bool, bool, int]:
    """Whether the cells head a column of names and one of games, and how many head inputs."""
    spellings = set(map(spelling, cells))
    named = not spellings.isdisjoint(NAME_HEADINGS)
    inputs = max(_inputs_among(spellings, game) for game in GAMES.values())
    return named, GAME in spellings, inputs


def other_words_among(cells: Iterable[object]) -> int:
    """How many are a sheet's other words for its inputs, in the game that has the most."""
    spellings = set(map(spelling, cells))
    return max(_lines_among(spellings, game) for game in GAMES.values())


def _inputs_among(spellings: Iterable[str], game: Game) -> int:
    return sum(meaning_of(each, game) is not None for each in spellings)


def _lines_among(spellings: Iterable[str], game: Game) -> int:
    return sum(bool(lines_headed(each, game)) and not meaning_of(each, game) for each in spellings)


def lines_headed(heading: str, game: Game) -> list[Line]:
    """Those of the game's sheet that go by this heading."""
    return _lines_by_spelling(game).get(spelling(heading), [])


@cache
def _lines_by_spelling(game: Game) -> Mapping[str, list[Line]]:
    lines: dict[str, list[Line]] = {}
    for line in game.lines:
        for heading in line.headings:
            lines.setdefault(heading, []).append(line)
    return lines


@cache
def clues_by_spelling(game: Game) -> Mapping[str, Clue]:
    clues = game.sheet.clues.items()
    return {spelling(each): clue for headings, clue in clues for each in headings.split(",")}


def name_column(cells: Mapping[int, object]) -> int | None:
    """Under Name, or else under a word such as Monster. A Player is not a character."""
    columns = {spelling(cell): column for column, cell in reversed(list(cells.items()))}
    if named := [columns[heading] for heading in NAME_HEADINGS if heading in columns]:
        return named[0]
    if "foes" in columns and columns["foes"] != min(cells):  # it counts them
        del columns["foes"]
    by_role = (c for word, c in columns.items() if word in ROLES and word.rstrip("s") != "player")
    return min(by_role, default=None)


def is_a_value(cell: object) -> bool:
    """Whether it is a number or a game, and so no heading."""
    return bool(_NUMERAL.fullmatch(str(cell).strip().lower()) or _game_spelled(cell))


def role_in(text: str) -> str:
    """Of a cell that says nothing else, such as `Foes` or `NPC enemy`."""
    roles = {ROLES.get(word, "") for word in words_of(text) - {*UNSURE_ROLES, "the"}}
    return ROLES.get(spelling(text)) or (roles.pop() if len(roles) == 1 else "")


def is_collective(role_word: str) -> bool:
    return bool(re.search(r"([^s]s|party|fellowship|opposition)$", spelling(role_word)))


def role_in_title(title: str, *, loosely: bool) -> str:
    """'Foes' says it. 'Foes of the marsh' may be a party's name, unless other tables stand by."""
    lines = (role_in(re.split(r"\s[-–—]\s|[:(]", line)[0]) for line in title.splitlines())
    if (role := next(filter(None, reversed(list(lines))), "")) or not loosely:
        return role
    roles = {ROLES[word] for word in words_of(title) if word in ROLES and word.endswith("s")}
    return roles.pop() if len(roles) == 1 else ""


def is_about_things(title: str) -> bool:
    return any(_THINGS.fullmatch(spelling(word)) for word in words_of(title))


class Meaning(NamedTuple):
    declared: Input
    part: str = ""
    """Of a pool such as Hit Points: `full` or `now`, where the heading says which."""


def meaning_of(heading: str, game: Game) -> Meaning | None:
    inputs, key = inputs_by_spelling(game), spelling(heading)
    if key in inputs:
        return Meaning(inputs[key])
    pool = _POOL.fullmatch(key)
    if not pool or pool["pool"] not in inputs:
        return None
    is_now = (pool["before"] or pool["after"]) in ("current", "cur", "now", "left")
    return Meaning(inputs[pool["pool"]], "now" if is_now else "full")


def input_headed(heading: str) -> Input | None:
    """In any game."""
    meanings = (meaning_of(heading, game) for game in GAMES.values())
    return next((meaning.declared for meaning in meanings if meaning), None)


def _game_spelled(text: object) -> Game | None:
    key = spelling(text)
    return next((g for g in GAMES.values() if key in (spelling(g.name), spelling(g.title))), None)


def game_named(text: str) -> Game:
    if game := _game_spelled(text):
        return game
    if not text:
        raise BadInput(f"the cell is empty. Give {listed(GAMES, 'or')}, or delete the row.")
    raise unknown("game", text, GAMES)


def games_that_fit(headings: Iterable[str]) -> list[Game]:
    """Those that know the most of these headings: as their inputs', and then by other names."""
    spellings = set(map(spelling, headings))
    known = {g: (_inputs_among(spellings, g), _lines_among(spellings, g)) for g in GAMES.values()}
    most_of_ours = max(sum(counts) for game, counts in known.items() if not game.afresh)
    # A user's own game takes a file from ours only if it knows more of it.
    users = {
        game: counts for game, counts in known.items() if game.afresh and sum(counts) > most_of_ours
    }
    known = users or {game: counts for game, counts in known.items() if not game.afresh}
    return [game for game in known if known[game] == max(known.values())]


def near_miss(heading: str, game: Game) -> Input | None:
    """The character's own input that a heading is one edit from."""
    typed = spelling(heading)
    for known, declared in inputs_by_spelling(game).items():
        is_own = declared.side is Side.YOU or declared.name in game.as_foe.values()
        if (
            is_own
            and min(len(known), len(typed)) >= _SHORTEST_HINTED
            and _one_edit_apart(typed, known)
        ):
            return declared
    return None


def _one_edit_apart(first: str, second: str) -> bool:
    """A letter added, dropped or changed, or two swapped."""
    while first and second and first[0] == second[0]:
        first, second = first[1:], second[1:]
    while first and second and first[-1] == second[-1]:
        first, second = first[:-1], second[:-1]
    return max(len(first), len(second)) == 1 or (len(first) == 2 and first == second[::-1])


def _widest(declared: Input, game: Game) -> Input:
    """A file may hold whatever one of the game's calculators takes."""
    if not isinstance(declared, Number):
        return declared
    alike = [e for e in game.every_declaration if e.name == declared.name and isinstance(e, Number)]
    low, high = min(other.low for other in alike), max(other.high for other in alike)
    return replace(
        declared, low=low, high=MOST_OF_A_KIND if declared.name in game.sheet.counts else high
    )


@cache
def inputs_by_spelling(game: Game) -> Mapping[str, Input]:
    """A label is a heading too, unless it fits two inputs or is another's name."""
    inputs = [_widest(declared, game) for declared in game.inputs.values()]
    uses = Counter(spelling(declared.label) for declared in inputs)
    labels = {spelling(each.label): each for each in inputs if uses[spelling(each.label)] == 1}
    parts = {line.kept_in for line in game.sheet.parts.values()}  # such a column adds to its sum
    return labels | {spelling(each.name): each for each in inputs if each.name not in parts}


@cache
def inputs_by_name(game: Game) -> Mapping[str, Input]:
    return {declared.name: declared for declared in inputs_by_spelling(game).values()}
