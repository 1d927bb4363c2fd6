"""What the headings of a party file mean in each game."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from rules_explorer.characters.character import FOE, HERO
from rules_explorer.errors import BadInput, unknown
from rules_explorer.games.catalog import GAMES
from rules_explorer.games.game import Game
from rules_explorer.question.inputs import Input, Number, Side
from rules_explorer.words import listed

NAME, GAME, ROLE = "name", "game", "role"
NAME_HEADINGS = (NAME, "charactername", "character")
"""The first of these that a file has is its column of names."""
ROLES = {
    **dict.fromkeys((HERO, "heroes", "pc", "pcs", "player", "players", "playercharacter"), HERO),
    **dict.fromkeys((FOE, "foes", "enemy", "enemies", "monster", "monsters", "villain"), FOE),
}
HEADER_WITHIN = 100

_LONGEST_HEADING = 200
_SHORTEST_HINTED, _SHORTEST_TYPO = 4, 5
_BRITISH = {"armour": "armor", "defence": "defense", "favour": "favor"}


def spelling(heading: object) -> str:
    """The letters and digits alone, so that `Weapon Skill` and `weaponSkill` are the same."""
    letters = re.sub(r"[\W_]+", "", str(heading)[:_LONGEST_HEADING].casefold())
    for british, american in _BRITISH.items():
        letters = letters.replace(british, american)
    return letters


def header_strength(cells: Iterable[object]) -> tuple[bool, bool, int]:
    """Whether the cells head a column of names and one of games, and how many head inputs."""
    spellings = set(map(spelling, cells))
    named = not spellings.isdisjoint(NAME_HEADINGS)
    inputs = max(len(spellings & inputs_by_spelling(game).keys()) for game in GAMES.values())
    return named, GAME in spellings, inputs


def game_named(text: str) -> Game:
    for game in GAMES.values():
        if spelling(text) in (spelling(game.name), spelling(game.title)):
            return game
    if not text:
        raise BadInput(f"the cell is empty. Give {listed(GAMES, 'or')}, or delete the row.")
    raise unknown("game", text, GAMES)


def games_that_fit(headings: Iterable[str]) -> list[Game]:
    """Those that know the most of these headings."""
    spellings = set(map(spelling, headings))
    known = {game: len(spellings & inputs_by_spelling(game).keys()) for game in GAMES.values()}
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


def is_long_enough_to_be_a_typo(heading: str) -> bool:
    return len(spelling(heading)) >= _SHORTEST_TYPO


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
    alike = [declared] + [
        other
        for calculator in game.calculators
        for other in calculator.inputs
        if other.name == declared.name and isinstance(other, Number)
    ]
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
