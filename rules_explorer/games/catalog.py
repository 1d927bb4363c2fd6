"""Every game and calculator, by name."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from rules_explorer.errors import BadInput, unknown
from rules_explorer.games import dice, gurps, kloane, one_ring
from rules_explorer.games.game import Game, Questions
from rules_explorer.games.own_rules import RULES_VARIABLE, game_of_its_own, games_of_rules_files
from rules_explorer.question.calculator import AnyCalculator, Calculator

GAMES: Mapping[str, Game] = {
    game.name: game for game in (one_ring.ONE_RING, gurps.GURPS, kloane.KLOANE)
}
"""Those that have characters."""
CALCULATORS = Questions(
    {
        name: module
        for game in (one_ring, gurps, kloane, dice)
        for name, module in game.QUESTIONS.modules.items()
    }
)


def use_rules(paths: Sequence[Path]) -> None:
    for path in paths:
        if not path.is_file():
            raise BadInput(f"--rules {path} is not allowed: give a Python file that exists.")
    os.environ[RULES_VARIABLE] = os.pathsep.join(str(path.resolve()) for path in paths)
    own_games()


def own_games() -> Mapping[str, Game]:
    return games_of_rules_files(taken=frozenset(CALCULATORS))


def listed_games() -> Mapping[str, Game]:
    """All that a page offers, with the rules of any files that the command named."""
    return {**GAMES, dice.PLAIN_DICE.name: dice.PLAIN_DICE, **own_games()}


def listed_calculators() -> dict[str, AnyCalculator]:
    return {name: c for game in listed_games().values() for name, c in game.questions.items()}


def calculator_named(name: str | AnyCalculator) -> AnyCalculator:
    if isinstance(name, Calculator):
        return name
    if not isinstance(name, str) or not (game := _game_that_asks(name)):
        names = [name for game in listed_games().values() for name in game.questions]
        raise unknown("calculator", name, names)
    return game.questions[name]


def is_listed(calculator: AnyCalculator) -> bool:
    """Whether its name leads back to it, as a link needs."""
    game = _game_that_asks(calculator.name)
    return game is not None and game.questions[calculator.name] is calculator.as_written


def game_of(calculator: AnyCalculator) -> Game:
    game = _game_that_asks(calculator.name) if is_listed(calculator) else None
    return game or game_of_its_own(calculator)


def _game_that_asks(name: str) -> Game | None:
    games = GAMES if name.partition(".")[0] in GAMES and name in CALCULATORS else listed_games()
    return next((game for game in games.values() if name in game.questions), None)
