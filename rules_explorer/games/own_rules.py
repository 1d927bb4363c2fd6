"""A user's own calculators, from the files that `--rules` names. Nothing else can name one."""

import os
import runpy
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from traceback import FrameSummary

from rules_explorer.errors import BadInput, RuleError, users_line_in
from rules_explorer.games.game import Game
from rules_explorer.question.audit import audit
from rules_explorer.question.calculator import AnyCalculator, Calculator, given_for

RULES_VARIABLE = "RULES_EXPLORER_RULES"
"""How the command tells its kernels."""

_being_read: set[str] = set()


def game_of_its_own(calculator: AnyCalculator) -> Game:
    """So that two calculators may give one name to different inputs."""
    questions = {calculator.name: calculator}
    return Game(f"own.{calculator.name}", "Your own rule", "", questions, heroes={}, foes={})


def games_of_rules_files(taken: frozenset[str]) -> Mapping[str, Game]:
    paths = os.environ.get(RULES_VARIABLE, "")
    if paths in _being_read:  # a file may try its own rule with `calculate`
        return {}
    _being_read.add(paths)
    try:
        return _games_in(paths, taken)
    finally:
        _being_read.discard(paths)


@lru_cache(maxsize=1)
def _games_in(paths: str, taken: frozenset[str]) -> Mapping[str, Game]:
    found: dict[str, AnyCalculator] = {}
    for path in dict.fromkeys(filter(None, paths.split(os.pathsep))):
        for calculator in _calculators_in(path):
            if calculator.name in found or calculator.name in taken:
                raise RuleError(f"{Path(path).name}: the name {calculator.name!r} is taken.")
            found[calculator.name] = calculator
    return {game.name: game for game in map(game_of_its_own, found.values())}


def _calculators_in(path: str) -> list[AnyCalculator]:
    try:
        names = runpy.run_path(path)
        found = list(dict.fromkeys(c for c in names.values() if isinstance(c, Calculator)))
        for calculator in found:
            audit(calculator, given_for(calculator, {}))
    except RuleError:
        raise
    except SyntaxError as error:
        raise RuleError(
            f"SyntaxError: {error.msg}.", FrameSummary(path, error.lineno, "")
        ) from None
    except Exception as error:  # a user's own code can raise anything
        raise RuleError(f"{type(error).__name__}: {error}.", users_line_in(error)) from error
    if not found:
        raise BadInput(f"{Path(path).name} has no calculator. Name one: mine = Calculator(...).")
    return found
