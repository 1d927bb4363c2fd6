"""One of our games, under a user's house rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from rules_explorer.catalog.game import Game
from rules_explorer.errors import RuleError, nearest, users_line_in
from rules_explorer.question.calculator import AnyCalculator, given_for
from rules_explorer.question.house import HouseRule
from rules_explorer.question.odds import problems_of
from rules_explorer.rolls.vetting import names_in_the_code


class _Adopting(Mapping[str, AnyCalculator]):
    def __init__(self, questions: Mapping[str, AnyCalculator], rules: Sequence[HouseRule]) -> None:
        self._questions, self._rules, self._made = questions, rules, dict[str, AnyCalculator]()

    def __getitem__(self, name: str) -> AnyCalculator:
        if name not in self._made:
            self._made.setdefault(name, self._questions[name].adopting(self._rules))
        return self._made[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._questions)

    def __len__(self) -> int:
        return len(self._questions)


@lru_cache(maxsize=256)
def under(game: Game, rules: tuple[HouseRule, ...]) -> Game:
    return replace(game, questions=_Adopting(game.questions, rules), house=rules) if rules else game


def try_out(game: Game, rules: tuple[HouseRule, ...]) -> None:
    """Raises RuleError now, and not in the middle of some page."""
    from rules_explorer.fight.engine import seconds_for

    taken = {*game.inputs, *(o.name for each in game.calculators for o in each.options), "usual"}
    for rule in rules:
        for name in rule.replaces.keys() - set(game.replaceable):
            raise RuleError(
                f"{rule.name}: {game.title} has no rule {name!r} to replace."
                f"{nearest(name, game.replaceable)} It has: {', '.join(game.replaceable)}.",
                rule.line,
            )
        if rule.options and not any(each.option_for for each in game.calculators):
            raise RuleError(
                f"{rule.name}: {game.title} takes no new options. Put a choice in a rule.",
                rule.line,
            )
        names = [*(each.name for each in rule.inputs), *(each.name for each in rule.kept)]
        for name in {*names, *(option.name for option in rule.options)}:
            if name in taken or names.count(name) > 1:
                raise RuleError(
                    f"{rule.name}: the name {name!r} is taken in {game.title}.", rule.line
                )
        taken.update(names, (option.name for option in rule.options))
    try:
        for calculator in under(game, rules).calculators:
            facts = calculator.facts(given_for(calculator, {}))
            if problems := problems_of(calculator.options, facts):
                seconds_for(problems, exact=False)
    except RuleError:
        raise
    except Exception as error:  # a user's own code can raise anything
        raise RuleError(f"{type(error).__name__}: {error}", users_line_in(error)) from error
    _refuse_what_nothing_reads(rules)


def _refuse_what_nothing_reads(rules: Sequence[HouseRule]) -> None:
    """Some are read only in other fights than the usual one, so the code is searched too."""
    read = names_in_the_code(each for rule in rules for each in rule.rules.values())
    read = read.union(*(rule.names_read for rule in rules))
    for rule in rules:
        kinds = {**{e.name: "dial" for e in rule.dials}, **{e.name: "count" for e in rule.kept}}
        for name in (each for each in kinds if each not in read):
            told = f"Nothing reads given.{name}, so that {kinds[name]} changes nothing."
            raise RuleError(f"{rule.name}: {told}", rule.line)
