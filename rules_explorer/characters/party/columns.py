"""What the headings of a party file mean in each game."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules_explorer.errors import BadInput, nearest, shown, unknown
from rules_explorer.games.catalog import GAMES
from rules_explorer.games.game import Game
from rules_explorer.question.inputs import Input, Number, plain_name
from rules_explorer.words import listed

NAME, GAME = "name", "game"
HEADER_WITHIN = 100
_LONGEST_HEADING = 200


def spelling(heading: object) -> str:
    """The letters and digits alone, so that `Weapon Skill` and `weaponSkill` are the same."""
    return re.sub(r"[\W_]+", "", str(heading)[:_LONGEST_HEADING].casefold())


def header_marks(cells: Iterable[object]) -> set[str]:
    """Which of the two columns that every party file has are among `cells`."""
    return {NAME, GAME}.intersection(map(spelling, cells))


def game_named(text: str) -> Game:
    for game in GAMES.values():
        if spelling(text) in (spelling(game.name), spelling(game.title)):
            return game
    if not text:
        raise BadInput(f"the cell is empty. Give {listed(GAMES, 'or')}, or delete the row.")
    raise unknown("game", text, GAMES)


def meanings(heading: str) -> Mapping[str, Input]:
    """The input that a column holds, for each game that has it."""
    key = spelling(heading)
    found = {game: inputs[key] for game, inputs in _BY_SPELLING.items() if key in inputs}
    if not found:
        names = [NAME, GAME, *(name for game in GAMES.values() for name in game.inputs)]
        raise BadInput(
            f"no game has an input {shown(heading)}.{nearest(plain_name(heading[:80]), names)} The"
            " columns are name, game and inputs such as weapon_skill: rename or delete this one."
        )
    return found


def not_in_game(heading: str, value: object, game: Game) -> BadInput:
    labeled = [
        name for name, each in game.inputs.items() if spelling(each.label) == spelling(heading)
    ]
    return BadInput(
        f"{game.title} has no such input, so {shown(value)} is not allowed. Leave the cell empty"
        + (f", and use a column {labeled[0]!r}." if labeled else ".")
    )


def _widest(declared: Input, game: Game) -> Input:
    """A file may hold whatever one of the game's calculators takes."""
    if not isinstance(declared, Number):
        return declared
    alike = [
        other
        for calculator in game.calculators
        for other in calculator.inputs
        if other.name == declared.name and isinstance(other, Number)
    ]
    low, high = min(other.low for other in alike), max(other.high for other in alike)
    return replace(declared, low=low, high=high)


def _by_spelling(game: Game) -> dict[str, Input]:
    """A label is a heading too, unless it fits two inputs or is an input's name in any game."""
    taken = {spelling(name) for other in GAMES.values() for name in other.inputs}
    inputs = [_widest(declared, game) for declared in game.inputs.values()]
    uses = Counter(spelling(declared.label) for declared in inputs)
    return {spelling(declared.name): declared for declared in inputs} | {
        label: declared
        for declared in inputs
        if uses[label := spelling(declared.label)] == 1 and label not in taken
    }


_BY_SPELLING = {name: _by_spelling(game) for name, game in GAMES.items()}
