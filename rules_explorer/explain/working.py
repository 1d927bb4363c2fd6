"""The working of one option: a tree of rolls with its sums, or the sheets of a fight."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from rules_explorer.explain.steps import Layout, Step, gains
from rules_explorer.explain.sums import sum_lines
from rules_explorer.fight.model import State
from rules_explorer.fight.solution import Solution
from rules_explorer.question.figures import Figure, Outlook
from rules_explorer.question.odds import Odds
from rules_explorer.words import about, brief, exact

if TYPE_CHECKING:
    from rules_explorer.explain.fights.sheet import Sheet


class Working(NamedTuple):
    preface: str
    steps: list[Step]
    sums: list[str]
    sheets: "Sequence[Sheet]" = ()
    """From the first position of a fight to the one that was opened."""


def working(
    odds: Odds,
    option: str,
    figures: Sequence[Figure],
    path: Sequence[int] = (),
    *,
    in_full: bool = False,
) -> Working:
    """`path` opens one next position after another. `in_full` spares no digit of a fight."""
    prospect, in_full = odds.prospects[option], in_full and odds.exact
    if isinstance(prospect, Solution):
        sums = [_fight_sum(figure, figure.of(prospect), in_full=in_full) for figure in figures]
        return Working("", [], sums, _sheets(prospect, prospect.fight.start, (), path))
    layout = Layout(prospect, partial(gains, figures=odds.calculator.rolled_figures), exact=in_full)
    if path and path[0] < len(layout.onward):
        return Working("", [], [], _sheets(*layout.onward[path[0]], (path[0],), path[1:]))
    certain = f"Whatever the dice: {layout.certain}." if layout.certain else ""
    preface = certain if layout.steps else f"Nothing is rolled. {certain}".strip()
    sums = []
    for figure in figures:
        if isinstance(figure, Outlook):
            value = odds.value(option, figure)
            sums.append(f"From the whole fight. {_fight_sum(figure, value, in_full=in_full)}")
        else:
            sums += [*sum_lines(layout, figure), *_saving(odds, option, figure)]
    return Working(preface, layout.steps, sums)


def _saving(odds: Odds, option: str, figure: Figure) -> Iterator[str]:
    calculator = odds.calculator
    plain = calculator.voice.saves_over
    if plain not in ("", option) and figure.name == calculator.aim().figures[0]:
        whole, part = (odds.value(name, figure) for name in (plain, option))
        gap = f"{brief(whole)} − {brief(part)} = {figure.show(whole - part)}"
        yield f"Saved, next to “{calculator.option(plain).label}”: {gap}"


def _sheets(
    solution: Solution, first: State, so_far: tuple[int, ...], path: Sequence[int]
) -> "list[Sheet]":
    """Only the rounded pass keeps the value of every state."""
    from rules_explorer.explain.fights.sheet import Sheet, sheets_along  # it needs sympy
    from rules_explorer.fight.engine import solve_rounded

    (rounded,) = solve_rounded(solution.fight)
    return sheets_along(Sheet(rounded, first, so_far), path)


def _fight_sum(figure: Figure, value: Fraction, *, in_full: bool) -> str:
    return f"{figure.label}: {exact(value) if in_full else about(value)} = {figure.show(value)}"
