"""Find the mistakes in a user's rule that would otherwise give a wrong figure in silence."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product
from traceback import FrameSummary
from weakref import WeakKeyDictionary

from rules_explorer.errors import Forbidden, RuleError, did_you_mean, shown, users_line_in
from rules_explorer.question.calculator import AnyCalculator, AnyOption, given_for
from rules_explorer.question.inputs import Given, Number, Value
from rules_explorer.rolls.cases import finished
from rules_explorer.rolls.tree import Node, Outcome
from rules_explorer.rolls.witness import Witness, watching

_MOST_CORNERS = 64
_ENDING = re.compile(r"(?<=\w{3})(?:e?s|e?d|ing|e)$")

_seen: WeakKeyDictionary[AnyCalculator, Witness] = WeakKeyDictionary()


def audit(calculator: AnyCalculator, given: Given) -> None:
    is_new = calculator not in _seen
    witness = _seen.get(calculator, Witness())
    for option in calculator.options:
        _run(option, calculator.facts(given), witness)
    for values in _trials(calculator, given) if is_new else ():
        for option in calculator.options:
            with suppress(Exception):  # a rule that fails only elsewhere still answers here
                _run(option, calculator.facts(given_for(calculator, values)), witness)
    _refuse_near_misses(calculator, witness)
    _refuse_unnamed_figures(calculator, witness)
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


def _run(option: AnyOption, facts: object, witness: Witness) -> None:
    try:
        with watching(witness):
            tree = _finished(option.rule(facts), option)
    except Forbidden:
        return
    except RecursionError as error:
        raise RuleError(
            f"The rule of {option.name!r} never ends. Give it a last roll, as after ten tries.",
            users_line_in(error),
        ) from None
    for node in tree.walk():
        if not all(isinstance(child, Node) for child in node.children):
            told = "Finish a roll with .otherwise(...) before adding it to anything."
            raise RuleError(told, _start_of(option))
        amounts = node.amounts if isinstance(node, Outcome) else {}
        if frozenset(amounts) not in witness.named:  # it was made before the rule ran
            witness.named[frozenset(amounts)] = _start_of(option)
        for name, amount in amounts.items():
            if not isinstance(amount, int):
                raise RuleError(
                    f"Outcome({name}={shown(amount)}) is not allowed:"
                    " give a whole number, True or False.",
                    _line_that_names(name, witness),
                )


def _finished(rule: object, option: AnyOption) -> Node:
    try:
        return finished(rule)
    except RuleError as error:
        raise RuleError(error.args[0], _start_of(option)) from None


def _refuse_near_misses(calculator: AnyCalculator, witness: Witness) -> None:
    """Another name is fine if a later step reads it, or if the figure is named beside it."""
    figures = [figure.name for figure in calculator.figures]
    for names, line in witness.named.items():
        missing = [figure for figure in figures if figure not in names]
        for name in sorted(names - witness.read - set(figures)):
            kin = [each for each in missing if _ENDING.sub("", each) == _ENDING.sub("", name)]
            if hint := did_you_mean(name, kin, 0) or did_you_mean(name, missing, likeness=0.8):
                raise RuleError(f"An Outcome names {name!r}, which is not a figure.{hint}", line)


def _refuse_unnamed_figures(calculator: AnyCalculator, witness: Witness) -> None:
    named = set[str]().union(*witness.named)
    for figure in calculator.figures:
        if figure.name not in named:
            raise RuleError(
                f"No Outcome names the figure {figure.name!r}, so it would always be 0."
                f" The outcomes name: {', '.join(sorted(named)) or 'nothing'}.",
                _start_of(calculator.options[0]),
            )


def _line_that_names(name: str, witness: Witness) -> FrameSummary | None:
    return next((line for names, line in witness.named.items() if name in names), None)


def _start_of(option: AnyOption) -> FrameSummary | None:
    rule = option.rule
    while isinstance(rule, partial):
        rule = rule.func
    code = getattr(rule, "__code__", None)
    return FrameSummary(code.co_filename, code.co_firstlineno, "") if code else None
