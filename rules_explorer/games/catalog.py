"""Every game and calculator, by name."""

from collections.abc import Mapping
from types import MappingProxyType

from rules_explorer.errors import unknown
from rules_explorer.games.game import Game
from rules_explorer.games.gurps import GURPS
from rules_explorer.games.kloane import KLOANE
from rules_explorer.games.one_ring import ONE_RING
from rules_explorer.question.calculator import AnyCalculator, Calculator

GAMES: Mapping[str, Game] = {game.name: game for game in (ONE_RING, GURPS, KLOANE)}
CALCULATORS: Mapping[str, AnyCalculator] = MappingProxyType(
    {calculator.name: calculator for game in GAMES.values() for calculator in game.calculators}
)


def calculator_named(name: str | AnyCalculator) -> AnyCalculator:
    if isinstance(name, Calculator):
        return name
    if not isinstance(name, str) or name not in CALCULATORS:
        raise unknown("calculator", name, CALCULATORS)
    return CALCULATORS[name]


def game_of(calculator: AnyCalculator) -> Game:
    """A calculator that a user wrote is a game of its own."""
    for game in GAMES.values():
        if calculator in game.calculators:
            return game
    return Game(calculator.name, "Your own rule", "", (calculator,), heroes={}, foes={})
