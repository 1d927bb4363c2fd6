"""Find the mistakes in a user's rule that would otherwise give a wrong figure in silence."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from weakref import WeakKeyDictionary

from rules_explorer.errors import Forbidden, RuleError, did_you_mean
from rules_explorer.question.calculator import AnyCalculator, AnyOption, given_for
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.inputs import Given, Number, Value
from rules_explorer.question.own_turns import refuse_a_stalemate
from rules_explorer.rolls.tree import Decision
from rules_explorer.rolls.vetting import require_the_same_again, run, start_of
from rules_explorer.rolls.witness import Witness

_MOST_CORNERS = 64
_OUR_OWN = ("hope_spent",)
"""What the games' dice add by themselves."""
_ENDING = re.compile(r"(?<=\w{3})(?:e?s|e?d|ing|e)$")

_seen: WeakKeyDictionary[AnyCalculator, Witness] = WeakKeyDictionary()


def audit(calculator: AnyCalculator, given: Given) -> None:
    if isinstance(calculator, FightCalculator):  # its turns are vetted as they are tabled
        refuse_a_stalemate(calculator, given)
        return
    is_new = calculator not in _seen
    witness = _seen.get(calculator, Witness())
    for option in calculator.options:
        _run(option, calculator.facts(given), witness, is_checked=is_new)
    for values in _trials(calculator, given) if is_new else ():
        for option in calculator.options:
            with suppress(Exception):  # a rule that fails only elsewhere still answers here
                _run(option, calculator.facts(given_for(calculator, values)), witness)
    _refuse_near_misses(calculator, witness)
    _refuse_unnamed_figures(calculator, witness)
    _refuse_unread_outcomes(calculator, witness)
    _seen[calculator] = witness
    for case, line in witness.written.items() if is_new else ():
        if case not in witness.taken:
            told = f"In the roll {case.roll!r}, earlier cases take every throw of {case.label!r}."
            warnings.warn_explicit(told, UserWarning, line.filename, line.lineno or 0)


def _trials(calculator: AnyCalculator, given: Given) -> Iterator[dict[str, Value]]:
    """The defaults, each input's ends on them and on the given inputs, and some ends together."""
    defaults = {each.name: each.default for each in calculator.inputs}
    ends: dict[str, Sequence[Value]] = {
        each.name: (each.low, each.high) if isinstance(each, Number) else each.values(given)
        for each in calculator.inputs
    }
    ends = {name: values or [given[name]] for name, values in ends.items()}
    yield defaults
    for start in (defaults, vars(given)) if defaults != vars(given) else (defaults,):
        yield from ({**start, name: value} for name, values in ends.items() for value in values)
    yield {name: values[-1] for name, values in ends.items()}
    for corner in islice(product(*ends.values()), _MOST_CORNERS):
        yield dict(zip(ends, corner, strict=True))


def _run(option: AnyOption, facts: object, witness: Witness, *, is_checked: bool = False) -> None:
    with suppress(Forbidden):
        tree, _ = run(option.rule, facts, witness)
        if is_checked:
            require_the_same_again(option.rule, facts, tree)
        for each in (node for node in tree.walk() if isinstance(node, Decision)):
            told = f"“{each.question}” has no odds until it is decided, as a fight does."
            raise RuleError(told, start_of(option.rule))


def _refuse_near_misses(calculator: AnyCalculator, witness: Witness) -> None:
    """Another name is fine if a later step reads it, or if the figure is named beside it."""
    figures = [figure.name for figure in calculator.figures]
    for names, line in witness.named.items():
        missing = [figure for figure in figures if figure not in names]
        for name in sorted(names - witness.read - set(figures)):
            kin = [each for each in missing if _ENDING.sub("", each) == _ENDING.sub("", name)]
            if hint := did_you_mean(name, kin, 0) or did_you_mean(name, missing, likeness=0.8):
                raise RuleError(f"An Outcome names {name!r}, which is not a figure.{hint}", line)


def _refuse_unread_outcomes(calculator: AnyCalculator, witness: Witness) -> None:
    figures = [figure.name for figure in calculator.figures]
    for names, line in witness.named.items():
        if names and names.isdisjoint({*figures, *witness.read, *_OUR_OWN}):
            raise RuleError(
                f"An Outcome names only {', '.join(map(repr, sorted(names)))}, which no figure and"
                f" no later step reads. The figures are: {', '.join(figures)}.",
                line,
            )


def _refuse_unnamed_figures(calculator: AnyCalculator, witness: Witness) -> None:
    named = set[str]().union(*witness.named)
    for figure in calculator.figures:
        if figure.name not in named:
            raise RuleError(
                f"No Outcome names the figure {figure.name!r}, so it would always be 0."
                f" The outcomes name: {', '.join(sorted(named)) or 'nothing'}.",
                start_of(calculator.options[0].rule),
            )
