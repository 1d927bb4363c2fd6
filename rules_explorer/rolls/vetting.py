"""Runs a user's rule inside a fight or one of our own rules, and names its mistakes."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from traceback import FrameSummary
from types import CodeType, FunctionType
from typing import Any

from rules_explorer.errors import BadInput, Forbidden, RuleError, did_you_mean, shown, users_line_in
from rules_explorer.progress import Superseded
from rules_explorer.rolls.cases import finished
from rules_explorer.rolls.tree import Decision, Node, Outcome, Repeat, Roll
from rules_explorer.rolls.witness import Witness, watching

Rule = Callable[[Any], Any]


_RUNS_CHECKED, _TIMES_AGAIN = 4, 3


class Vetter:
    def __init__(self) -> None:
        self._witness, self._runs = Witness(), 0
        self.questions: dict[Rule, dict[str, None]] = {}
        """The choices that each rule has been seen to offer."""

    def tree(self, rule: Rule, given: object, read: Collection[str]) -> Node:
        """Every name in its outcomes must be among those that are `read`, or be read by itself.

        A name that is no identifier is one of our own.
        """
        self._runs += 1
        try:
            tree, names = run(rule, given, self._witness)
            if self._runs <= _RUNS_CHECKED:
                require_the_same_again(rule, given, tree)
        except (RuleError, BadInput, Forbidden, Superseded):
            raise
        except Exception as error:  # a user's own code can raise anything
            line = users_line_in(error) or start_of(rule)
            raise RuleError(f"{type(error).__name__}: {error}", line) from error
        if tree.decides:
            asked = (each.question for each in tree.walk() if isinstance(each, Decision))
            self.questions.setdefault(rule, {}).update(dict.fromkeys(asked))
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
            f"The rule {getattr(_users(rule), '__name__', '')!r} never ends. Give it a last roll,"
            " as after ten tries.",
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


def require_the_same_again(rule: Rule, given: object, tree: Node) -> None:
    """Trees are kept, so a rule that throws its own dice would be stuck with one throw."""
    shape = _shape(tree, {})
    if any(_shape(run(rule, given, Witness())[0], {}) != shape for _ in range(_TIMES_AGAIN)):
        raise RuleError(
            "This rule gives different trees for the same inputs. Leave all chance to roll() and"
            " amount(), and keep no count of your own between calls.",
            start_of(rule),
        )


def _shape(node: Node, known: dict[Node, int]) -> int:
    if node not in known:
        own: object = node if isinstance(node, Outcome) else None
        if isinstance(node, Roll):
            own = tuple(branch[:2] for branch in node.branches)
        elif isinstance(node, Decision | Repeat):
            own = tuple(node.actions) if isinstance(node, Decision) else node.count
        known[node] = hash((own, *(_shape(child, known) for child in node.children)))
    return known[node]


def names_in_the_code(rules: Iterable[Rule]) -> set[str]:
    """Every attribute and text in these rules, and in the user's functions that they name."""
    found, seen, waiting = set[str](), set[int](), list[Any](rules)
    while waiting:
        if id(each := waiting.pop()) in seen:
            continue
        seen.add(id(each))
        if isinstance(each, partial):
            waiting += (each.func, *each.args, *each.keywords.values())
        elif isinstance(each, FunctionType) and not _is_ours(each):
            names = set(_names_in(each.__code__))
            found |= names
            waiting += (each.__globals__.get(name) for name in names)
            waiting += (cell.cell_contents for cell in each.__closure__ or ())
        elif hasattr(each, "__wrapped__"):
            waiting.append(each.__wrapped__)
    return found


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for each in code.co_consts:
        yield from _names_in(each) if isinstance(each, CodeType) else [each] * isinstance(each, str)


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


def _is_ours(function: object) -> bool:
    return str(getattr(function, "__module__", "")).startswith("rules_explorer.")


def _users(rule: Rule) -> Any:
    """The user's own function. One of ours that runs it has it as its first argument."""
    while isinstance(rule, partial):
        rule = rule.args[0] if _is_ours(rule.func) and rule.args else rule.func
    return getattr(rule, "__wrapped__", rule)


def start_of(rule: Rule) -> FrameSummary | None:
    code = getattr(_users(rule), "__code__", None)
    return FrameSummary(code.co_filename, code.co_firstlineno, "") if code else None


def require_names(**lists: object) -> None:
    for argument, names in lists.items():
        is_a_list = isinstance(names, Collection) and not isinstance(names, str)
        if not (is_a_list and all(isinstance(n, str) and n.isidentifier() for n in names)):  # type: ignore[attr-defined]
            raise RuleError(f'{argument}={shown(names)} is not allowed: give names, as ["dazed"].')
