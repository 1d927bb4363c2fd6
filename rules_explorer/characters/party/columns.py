"""What the headings of a party file mean in each game."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from rules_explorer.characters.character import FOE, HERO
from rules_explorer.errors import BadInput, unknown
from rules_explorer.games.catalog import GAMES
from rules_explorer.games.game import Game
from rules_explorer.question.inputs import Input, Number, Side
from rules_explorer.words import listed

NAME, GAME, ROLE, WEAPON_LABEL = OUR_HEADINGS = "name", "game", "role", "weapon_label"
WEAPON = "weapon"
"""The role of a row that is one weapon of the character that it names."""
NOTE_MARK = " (note)"
"""Ends the heading of a note that would otherwise be read as something else."""
NAME_HEADINGS = (NAME, "charactername", "character")
"""The first of these that a table has is its column of names."""
ROLE_HEADINGS = (ROLE, "side", "type", "kind", "team")
_ROLE_WORDS = {
    HERO: "hero heroes pc pcs player players playercharacter playercharacters party fellowship"
    " companion companions ally allies",
    FOE: "foe foes enemy enemies monster monsters villain villains adversary adversaries boss"
    " bosses minion minions mook mooks opponent opponents creature creatures hostile hostiles",
}
ROLES = {word: role for role, words in _ROLE_WORDS.items() for word in words.split()}
UNSURE_ROLES = ("npc", "npcs")
SOMETHING_ELSE_ON_A_SHEET = {"hope": "a score", "height": "a stature", "save": "a hero's own save"}
"""Inputs whose name, as a heading, more often means this. Their labels are sure."""
_OTHER_WORDS = {
    **dict.fromkeys(("count", "number", "quantity", "qty", "howmany"), "foes"),
    "skill": "weapon_skill",
    "db": "shield_db",
    "combatreflexes": "bonus",
}
"""Headings that often mean an input, but too seldom to be read as it."""
HEADER_WITHIN = 100

_LONGEST_HEADING = 200
_SHORTEST_HINTED = 4
_BRITISH = {"armour": "armor", "defence": "defense", "favour": "favor"}


_THINGS = re.compile("weapons|armors?|equipment|gear|loot|items|treasure|spells|inventory")
_NUMERAL = re.compile(r"[-+−]?[0-9.,]+d?")
_POOL = re.compile(
    r"(?P<before>max|maximum|full|total|current|cur|now)?"
    r"(?P<pool>hp|hitpoints|fp|fatiguepoints|endurance)"
    r"(?P<after>max|maximum|full|total|current|cur|now|left)?"
)


@lru_cache(maxsize=4096, typed=True)
def spelling(heading: object) -> str:
    """The letters and digits alone, so that `Weapon Skill` and `weaponSkill` are the same."""
    letters = re.sub(r"[\W_]+", "", str(heading)[:_LONGEST_HEADING].casefold())
    for british, american in _BRITISH.items():
        letters = letters.replace(british, american)
    return letters


def words_of(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text[:_LONGEST_HEADING].casefold()))


def header_strength(cells: Iterable[object]) -> tuple[bool, bool, int]:
    """Whether the cells head a column of names and one of games, and how many head inputs."""
    spellings = set(map(spelling, cells))
    named = not spellings.isdisjoint(NAME_HEADINGS)
    inputs = max(_inputs_among(spellings, game) for game in GAMES.values())
    return named, GAME in spellings, inputs


def _inputs_among(spellings: Iterable[str], game: Game) -> int:
    return sum(meaning_of(each, game) is not None for each in spellings)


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


def role_in_title(title: str, *, loosely: bool) -> str:
    """'Foes' says it. 'Foes of the marsh' may be a party's name, unless other tables stand by."""
    if spelling(title) in ROLES or not loosely:
        return ROLES.get(spelling(title), "")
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
    """Those that know the most of these headings."""
    spellings = set(map(spelling, headings))
    known = {game: _inputs_among(spellings, game) for game in GAMES.values()}
    return [game for game in known if known[game] == max(known.values())]


def perhaps_meant(heading: str, game: Game) -> Input | None:
    return game.inputs.get(_OTHER_WORDS.get(spelling(heading), ""))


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
    return replace(declared, low=low, high=high)


@cache
def inputs_by_spelling(game: Game) -> Mapping[str, Input]:
    """A label is a heading too, unless it fits two inputs or is another's name."""
    inputs = [_widest(declared, game) for declared in game.inputs.values()]
    uses = Counter(spelling(declared.label) for declared in inputs)
    labels = {spelling(each.label): each for each in inputs if uses[spelling(each.label)] == 1}
    return labels | {spelling(declared.name): declared for declared in inputs}


@cache
def inputs_by_name(game: Game) -> Mapping[str, Input]:
    return {declared.name: declared for declared in inputs_by_spelling(game).values()}
