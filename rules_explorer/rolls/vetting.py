"""Runs a user's rule inside a fight or one of our own rules, and names its mistakes."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from traceback import FrameSummary
from typing import Any

from rules_explorer.errors import RuleError, did_you_mean, shown, users_line_in
from rules_explorer.rolls.cases import finished
from rules_explorer.rolls.tree import Node, Outcome
from rules_explorer.rolls.witness import Witness, watching

Rule = Callable[[Any], Any]


class Vetter:
    def __init__(self) -> None:
        self._witness = Witness()

    def tree(self, rule: Rule, given: object, read: Collection[str]) -> Node:
        """Every name in its outcomes must be among those that are `read`, or be read by itself.

        A name that is no identifier is one of our own.
        """
        try:
            tree, names = run(rule, given, self._witness)
        except (AttributeError, TypeError, NameError) as error:
            raise RuleError(f"{type(error).__name__}: {error}", users_line_in(error)) from error
        known = {*read, *names}.union(*self._witness.named)
        for name, line in self._witness.asked_for.items():
            if line and name not in known:
                raise RuleError(
                    f"No Outcome names {name!r}, so it would always read 0."
                    f"{did_you_mean(name, known)} Here they name: {', '.join(read)}.",
                    line,
                )
        for name in sorted(n for n in names - {*read, *self._witness.read} if n.isidentifier()):
            raise RuleError(
                f"An Outcome names {name!r}, which nothing reads.{did_you_mean(name, read)}"
                f" Here it may name: {', '.join(read)}.",
                self.line_of(name),
            )
        return tree

    def line_of(self, name: str) -> FrameSummary | None:
        return self._witness.line_that_names(name)


def run(rule: Rule, given: object, witness: Witness) -> tuple[Node, set[str]]:
    """Its tree, and all the names in the outcomes."""
    names: set[str] = set()
    try:
        with watching(witness):
            tree = _finished(rule(given), rule)
            nodes = list(_walked(tree, rule))  # a choice builds its actions only now
    except RecursionError as error:
        raise RuleError(
            f"The rule {getattr(rule, '__name__', '')!r} never ends. Give it a last roll, as after"
            " ten tries.",
            users_line_in(error),
        ) from None
    for amounts in (node.amounts for node in nodes if isinstance(node, Outcome)):
        if not witness.named.get(frozenset(amounts)):  # it was made before the rule ran
            witness.named[frozenset(amounts)] = start_of(rule)
        names.update(amounts)
        for name, amount in amounts.items():
            if not isinstance(amount, int):
                raise RuleError(
                    f"Outcome({name}={shown(amount)}) is not allowed:"
                    " give a whole number, True or False.",
                    witness.line_that_names(name),
                )
    return tree, names


def _walked(tree: Node, rule: Rule) -> Iterator[Node]:
    for node in tree.walk():
        if not all(isinstance(child, Node) for child in node.children):
            told = "Finish a roll with .otherwise(...) before adding it to anything."
            raise RuleError(told, start_of(rule))
        yield node


def _finished(tree: object, rule: Rule) -> Node:
    try:
        return finished(tree)
    except RuleError as error:
        raise RuleError(error.args[0], start_of(rule)) from None


def start_of(rule: Rule) -> FrameSummary | None:
    while isinstance(rule, partial):
        rule = rule.func
    code = getattr(rule, "__code__", None)
    return FrameSummary(code.co_filename, code.co_firstlineno, "") if code else None


def require_names(**lists: object) -> None:
    for argument, names in lists.items():
        is_a_list = isinstance(names, Collection) and not isinstance(names, str)
        if not (is_a_list and all(isinstance(n, str) and n.isidentifier() for n in names)):  # type: ignore[attr-defined]
            raise RuleError(f'{argument}={shown(names)} is not allowed: give names, as ["dazed"].')
