"""A user's own rules, from the files that `--rules` names. Nothing else can name one."""

import os
import runpy
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from traceback import FrameSummary
from typing import NamedTuple

from rules_explorer.catalog.game import Game
from rules_explorer.errors import BadInput, RuleError, users_line_in
from rules_explorer.question.audit import audit
from rules_explorer.question.calculator import AnyCalculator, Calculator, given_for
from rules_explorer.question.house import HouseRule

RULES_VARIABLE = "RULES_EXPLORER_RULES"
"""How the command tells its kernels."""

_being_read: set[str] = set()


def game_of_its_own(calculator: AnyCalculator) -> Game:
    """So that two calculators may give one name to different inputs."""
    questions = {calculator.name: calculator}
    return Game(f"own.{calculator.name}", "Your own rule", "", questions, heroes={}, foes={})


class OwnRules(NamedTuple):
    games: Mapping[str, Game] = {}
    """Whole games, with characters."""
    questions: Mapping[str, Game] = {}
    """A game of its own for each lone calculator."""
    house_rules: tuple[HouseRule, ...] = ()


_NONE = OwnRules()


def of_rules_files(is_taken: Callable[[str], bool]) -> OwnRules:
    paths = os.environ.get(RULES_VARIABLE, "")
    if not paths or paths in _being_read:  # a file may try its own rule with `calculate`
        return _NONE
    _being_read.add(paths)
    try:
        return _rules_in(paths, is_taken)
    finally:
        _being_read.discard(paths)


@lru_cache(maxsize=1)
def _rules_in(paths: str, is_taken: Callable[[str], bool]) -> OwnRules:
    paths_once = dict.fromkeys(filter(None, paths.split(os.pathsep)))
    games, found, house_rules = dict[str, Game](), dict[str, AnyCalculator](), list[HouseRule]()
    for path, each in ((p, named) for p in paths_once for named in _named_in(p)):
        if isinstance(each, HouseRule):
            defaults = [(declared.name, declared.default) for declared in each.inputs]
            house_rules.append(replace(each, adoption=repr(defaults)))
        elif isinstance(each, Game) and each.name in games:
            raise RuleError(
                f"{Path(path).name}: an earlier file has the game {each.name!r}. A house rule"
                " names its game, and need not import it."
            )
        elif each.name in (*found, *games) or is_taken(each.name):
            raise RuleError(f"{Path(path).name}: the name {each.name!r} is taken.")
        elif isinstance(each, Game):
            games[each.name] = each
        else:
            found[each.name] = each
    questions = {game.name: game for game in map(game_of_its_own, found.values())}
    return OwnRules(games, questions, tuple(house_rules))


def _named_in(path: str) -> list[AnyCalculator | HouseRule | Game]:
    try:
        names = runpy.run_path(path).values()
        found = list(
            dict.fromkeys(e for e in names if isinstance(e, Calculator | HouseRule | Game))
        )
        for each in found:  # a fight is audited by the command, since a site has no NumPy yet
            if isinstance(each, Calculator) and not each.solves_fights:
                audit(each, given_for(each, {}))
    except RuleError:
        raise
    except SyntaxError as error:
        raise RuleError(
            f"SyntaxError: {error.msg}.", FrameSummary(path, error.lineno, "")
        ) from None
    except Exception as error:  # a user's own code can raise anything
        raise RuleError(
            f"{type(error).__name__}: {str(error).rstrip('.')}.", users_line_in(error)
        ) from error
    if not found:
        raise BadInput(
            f"{Path(path).name} has no calculator, no house rule and no game. Name one:"
            " mine = Calculator(...), fight(...), HouseRule(...) or game(...)."
        )
    return found
