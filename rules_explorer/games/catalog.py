"""Every game and calculator, by name."""

from collections.abc import Mapping

from rules_explorer.errors import unknown
from rules_explorer.games import gurps, kloane, one_ring
from rules_explorer.games.game import Game, Questions
from rules_explorer.question.calculator import AnyCalculator, Calculator

GAMES: Mapping[str, Game] = {
    game.name: game for game in (one_ring.ONE_RING, gurps.GURPS, kloane.KLOANE)
}
CALCULATORS = Questions(
    {**one_ring.QUESTIONS.modules, **gurps.QUESTIONS.modules, **kloane.QUESTIONS.modules}
)


def calculator_named(name: str | AnyCalculator) -> AnyCalculator:
    if isinstance(name, Calculator):
        return name
    if not isinstance(name, str) or name not in CALCULATORS:
        raise unknown("calculator", name, CALCULATORS)
    return CALCULATORS[name]


def is_built_in(calculator: AnyCalculator) -> bool:
    return CALCULATORS.get(calculator.name) is calculator.as_written


def game_of(calculator: AnyCalculator) -> Game:
    """A calculator that a user wrote is a game of its own."""
    if is_built_in(calculator):
        return GAMES[calculator.name.partition(".")[0]]
    return Game(
        calculator.name, "Your own rule", "", {calculator.name: calculator}, heroes={}, foes={}
    )
