"""The working of one option, for a tree of rolls or for a fight, and the same as text."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules_explorer.explain.equations import METHOD, equations
from rules_explorer.explain.steps import Layout, Step
from rules_explorer.explain.sums import sum_lines
from rules_explorer.fight.solution import Solution
from rules_explorer.question.figures import Figure
from rules_explorer.question.odds import Odds
from rules_explorer.words import brief, exact, percent


class Working(NamedTuple):
    preface: str
    steps: list[Step]
    sums: list[str]


def working(odds: Odds, option: str, figures: Sequence[Figure]) -> Working:
    prospect = odds.prospects[option]
    if isinstance(prospect, Solution):
        sums = [_fight_sum(figure, figure.of(prospect), is_exact=odds.exact) for figure in figures]
        return Working(METHOD, equations(prospect), sums)
    layout = Layout(prospect, odds.calculator.figures, exact=odds.exact)
    certain = f"Whatever the dice: {layout.certain}." if layout.certain else ""
    preface = certain if layout.steps else f"Nothing is rolled. {certain}".strip()
    return Working(preface, layout.steps, [s for f in figures for s in sum_lines(layout, f)])


def _fight_sum(figure: Figure, value: Fraction, *, is_exact: bool) -> str:
    if is_exact:
        return f"{figure.label}: {exact(value)} = {figure.show(value)}"
    return f"{figure.label}: about {float(value):.10g}, or {figure.show(value)}"


def as_text(odds: Odds) -> str:
    """The working of every option that is allowed, and the reason for each that is not."""
    calculator, lines = odds.calculator, []
    for option in calculator.options:
        if option.name in odds.unavailable:
            lines += [f"{option.label} ({option.name}): {odds.unavailable[option.name]}", ""]
            continue
        preface, steps, sums = working(odds, option.name, calculator.figures)
        body = [*filter(None, [preface]), *_indented(steps), *sums]
        aside = "" if option.in_play(odds.facts) else ", under another rule set"
        lines += [f"{option.label} ({option.name}){aside}", *(f"  {line}" for line in body), ""]
    return "\n".join(lines).rstrip()


def _indented(steps: list[Step]) -> Iterator[str]:
    for step in steps:
        if step.chance is None:
            yield f"{step.title}{', ' if step.detail else ''}{step.detail}"
        else:
            leads_to = f" -> {step.detail}" if step.detail else ""
            count = f"{step.throws}, so " if step.throws else ""
            yield f"- {step.title}: {count}{brief(step.chance)} ({percent(step.chance)}){leads_to}"
        yield from (f"    {line}" for line in _indented(step.steps))
