"""Every game and calculator, by name."""

import os
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from uuid import uuid4

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.house_rules import try_out, under
from rules_explorer.catalog.own_rules import (
    RULES_VARIABLE,
    OwnRules,
    game_of_its_own,
    of_rules_files,
)
from rules_explorer.errors import BadInput, RuleError, shown, unknown
from rules_explorer.question.audit import audit
from rules_explorer.question.calculator import AnyCalculator, Calculator, given_for
from rules_explorer.question.house import HouseRule

_WITH_CHARACTERS, _PLAIN_DICE = ("one_ring", "gurps", "kloane"), "dice"
_OURS = (*_WITH_CHARACTERS, _PLAIN_DICE)
_adopted = [OwnRules()]
"""In a list, so that it can be replaced."""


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
        return under(_without_house_rules(name), tuple(e for e in house_rules() if e.game == name))

    def __contains__(self, name: object) -> bool:
        return name in _WITH_CHARACTERS or name in _users_games()

    def __iter__(self) -> Iterator[str]:
        return iter((*_WITH_CHARACTERS, *_users_games()))

    def __len__(self) -> int:
        return len(_WITH_CHARACTERS) + len(_users_games())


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
"""Those that have characters, ours first, under any house rules."""
CALCULATORS: Mapping[str, AnyCalculator] = _AsWritten()


def use_rules(paths: Sequence[Path]) -> None:
    for path in paths:
        if not path.is_file():
            raise BadInput(f"--rules {path} is not allowed: give a Python file that exists.")
    os.environ[RULES_VARIABLE] = os.pathsep.join(str(path.resolve()) for path in paths)
    _try_out(_of_the_files(), _adopted[0])


def adopt(*rules: HouseRule | Game) -> None:
    """Play these games and house rules from now on, in place of any that were adopted before.

    Each starts afresh: switched on, with its dials at their defaults, and with no figure kept.
    """
    if not all(isinstance(each, HouseRule) or getattr(each, "afresh", None) for each in rules):
        raise RuleError(f"adopt() takes HouseRules and games of your own, not {shown(rules)}.")
    games = {each.name: each.afresh() for each in rules if isinstance(each, Game) and each.afresh}
    for name in filter(_is_ours, games):
        raise RuleError(f"The name {name!r} is taken by one of our games.")
    once = dict.fromkeys(each for each in rules if isinstance(each, HouseRule))
    fresh = OwnRules(games, {}, tuple(replace(each, adoption=uuid4().hex) for each in once))
    _try_out(_of_the_files(), fresh)
    _adopted[0] = fresh


def house_rules() -> tuple[HouseRule, ...]:
    return *_of_the_files().house_rules, *_adopted[0].house_rules


def _try_out(*owns: OwnRules) -> None:
    games = {name: game for own in owns for name, game in own.games.items()}
    for game in (*games.values(), *(each for own in owns for each in own.questions.values())):
        for calculator in (each for each in game.calculators if each.solves_fights):
            audit(calculator, given_for(calculator, {}))
    rules = [rule for own in owns for rule in own.house_rules]
    for name, rule in {rule.game: rule for rule in rules}.items():
        if name not in (known := (*_WITH_CHARACTERS, *games)):
            raise RuleError(f"Unknown game {shown(name)}. Allowed: {', '.join(known)}.", rule.line)
        try_out(games.get(name) or as_written(name), tuple(e for e in rules if e.game == name))


def _of_the_files() -> OwnRules:
    return of_rules_files(is_taken=_is_ours)


def _is_ours(name: str) -> bool:
    return name in CALCULATORS or name in _OURS


def _users_games() -> Mapping[str, Game]:
    return {**_of_the_files().games, **_adopted[0].games}


def _without_house_rules(name: str) -> Game:
    return as_written(name) if name in _OURS else _users_games()[name]


def own_games() -> Mapping[str, Game]:
    return {**{name: GAMES[name] for name in _users_games()}, **_of_the_files().questions}


def rules_in_force() -> Hashable:
    """It is another once anything else has been adopted."""
    return house_rules(), tuple(_users_games().values())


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
    if (prefix := name.partition(".")[0]) in GAMES and name in GAMES[prefix].questions:
        games.append(under(_without_house_rules(prefix), calculator.house))
    return next((game for game in games if game and game.questions[name] is calculator), None)


def _game_that_asks(name: str) -> Game | None:
    if (prefix := name.partition(".")[0]) in GAMES and name in GAMES[prefix].questions:
        return GAMES[prefix]
    return next((game for game in listed_games().values() if name in game.questions), None)
