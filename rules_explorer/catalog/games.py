"""Every game and calculator, by name."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.house_rules import try_out, under
from rules_explorer.catalog.own_rules import (
    RULES_VARIABLE,
    OwnRules,
    game_of_its_own,
    of_rules_files,
)
from rules_explorer.errors import BadInput, RuleError, shown, unknown
from rules_explorer.question.calculator import AnyCalculator, Calculator
from rules_explorer.question.house import HouseRule

_WITH_CHARACTERS, _PLAIN_DICE = ("one_ring", "gurps", "kloane"), "dice"
_OURS = (*_WITH_CHARACTERS, _PLAIN_DICE)
_adopted: list[HouseRule] = []


@cache
def as_written(name: str) -> Game:
    """Loaded by name and when first needed, since a game imports `rules`, which imports this."""
    if name not in _OURS:
        raise KeyError(name)
    game: Game = import_module(f"rules_explorer.games.{name}").GAME
    return game


class _InForce(Mapping[str, Game]):
    def __getitem__(self, name: str) -> Game:
        if name not in self:
            raise KeyError(name)
        return under(as_written(name), tuple(each for each in house_rules() if each.game == name))

    def __contains__(self, name: object) -> bool:
        return name in _WITH_CHARACTERS

    def __iter__(self) -> Iterator[str]:
        return iter(_WITH_CHARACTERS)

    def __len__(self) -> int:
        return len(_WITH_CHARACTERS)


class _AsWritten(Mapping[str, AnyCalculator]):
    def __getitem__(self, name: str) -> AnyCalculator:
        return as_written(name.partition(".")[0]).questions[name]

    def __contains__(self, name: object) -> bool:
        game = str(name).partition(".")[0]
        return game in _OURS and name in as_written(game).questions

    def __iter__(self) -> Iterator[str]:
        return (name for game in _OURS for name in as_written(game).questions)

    def __len__(self) -> int:
        return sum(len(as_written(game).questions) for game in _OURS)


GAMES: Mapping[str, Game] = _InForce()
"""Those that have characters, under any house rules."""
CALCULATORS: Mapping[str, AnyCalculator] = _AsWritten()


def use_rules(paths: Sequence[Path]) -> None:
    for path in paths:
        if not path.is_file():
            raise BadInput(f"--rules {path} is not allowed: give a Python file that exists.")
    os.environ[RULES_VARIABLE] = os.pathsep.join(str(path.resolve()) for path in paths)
    _try_out(house_rules())


def adopt(*rules: HouseRule) -> None:
    """Play by these house rules from now on, in place of any that were adopted before."""
    if not all(isinstance(each, HouseRule) for each in rules):
        raise RuleError(f"adopt() takes HouseRules, not {shown(rules)}.")
    _try_out((*_of_the_files().house_rules, *rules))
    _adopted[:] = rules


def house_rules() -> tuple[HouseRule, ...]:
    return tuple(dict.fromkeys((*_of_the_files().house_rules, *_adopted)))


def _try_out(rules: Sequence[HouseRule]) -> None:
    for name in dict.fromkeys(rule.game for rule in rules):
        if name not in GAMES:
            raise RuleError(f"Unknown game {shown(name)}. Allowed: {', '.join(GAMES)}.")
        try_out(as_written(name), tuple(dict.fromkeys(each for each in rules if each.game == name)))


def _of_the_files() -> OwnRules:
    return of_rules_files(is_taken=_is_ours)


def _is_ours(name: str) -> bool:
    return name in CALCULATORS


def own_games() -> Mapping[str, Game]:
    return _of_the_files().games


def listed_games() -> Mapping[str, Game]:
    """All that a page offers, with the rules of any files that the command named."""
    return {**GAMES, _PLAIN_DICE: as_written(_PLAIN_DICE), **own_games()}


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
    """Whether it is one of a listed game's, and so has links."""
    return _listed_game_of(calculator.as_written) is not None


def game_of(calculator: AnyCalculator) -> Game:
    return _listed_game_of(calculator.as_written) or game_of_its_own(calculator)


def _listed_game_of(calculator: AnyCalculator) -> Game | None:
    """An answer keeps the house rules that it was asked under, whatever is adopted later."""
    games = [_game_that_asks(name := calculator.name)]
    if name in CALCULATORS and (ours := name.partition(".")[0]) in GAMES:
        games.append(under(as_written(ours), calculator.house))
    return next((game for game in games if game and game.questions[name] is calculator), None)


def _game_that_asks(name: str) -> Game | None:
    if name in CALCULATORS and (ours := name.partition(".")[0]) in GAMES:
        return GAMES[ours]
    return next((game for game in listed_games().values() if name in game.questions), None)
