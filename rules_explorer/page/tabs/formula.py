"""Formula: a figure in the sliders and in named chances, the break-evens, and the counts."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from rules_explorer.analysis.distributions import first_roll
from rules_explorer.analysis.samples import sample, spread
from rules_explorer.errors import BadInput
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import (
    AUTOMATIC,
    Panel,
    Rows,
    Scene,
    Tab,
    cell,
    figure_setting,
    if_allowed,
    option_setting,
)
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.inputs import Choice, Input, Number
from rules_explorer.rolls.tree import Node
from rules_explorer.words import brief

if TYPE_CHECKING:
    from rules_explorer.explain.formulas import Formula

NONE, MOST_OPERATIONS = "none", 300
_MOST_TRIED = 4


class Typeset(NamedTuple):
    math: Markup
    symbols: list[tuple[Markup, str, str]]
    """Each with its meaning and its value here."""


def settings(calculator: AnyCalculator) -> list[Input]:
    numbers = {each.name: each.label for each in calculator.inputs if isinstance(each, Number)}
    first = {AUTOMATIC: "those that matter", NONE: "no slider", **numbers}
    return [
        option_setting(calculator),
        figure_setting(calculator),
        Choice("in_terms_of", "In terms of", AUTOMATIC, first),
        Choice("and_of", "and", NONE, {NONE: "no slider", **numbers}),
    ]


@if_allowed
def draw(scene: Scene) -> Panel:
    from rules_explorer.explain import break_evens, counts, formulas  # sympy is slow to import
    from rules_explorer.explain.typesetting import mathml

    odds, figure, tree = scene.odds, scene.rolled_figure, scene.odds.prospects[scene.option.name]
    assert isinstance(tree, Node)
    in_chances, (in_sliders, why_not) = formulas.formula(tree, figure), _in_sliders(scene)
    roll = first_roll(tree)
    polynomial = counts.generating_polynomial(roll.source.throws) if roll else None
    parts = {} if polynomial is None else counts.multiplied_out(polynomial)
    notes = render(
        "formula",
        play=scene.play,
        figure=figure,
        value=figure.of(tree),
        in_sliders=in_sliders and _typeset(in_sliders),
        why_not=why_not,
        in_chances=_typeset(in_chances),
        break_evens=[
            break_evens.in_words(odds.calculator, rule, odds.given)
            for rule in odds.calculator.pictures.break_evens
        ],
        roll=roll,
        polynomial=parts and Markup(mathml(polynomial)),
        parts={title: Markup(mathml(part)) for title, part in parts.items()},
        counts=counts.counts_of(roll) if roll and parts else [],
    )

    def sheet() -> Rows:
        yield "symbol", "meaning", "value"
        for expression, values, meanings in filter(None, (in_chances, in_sliders)):
            yield str(expression), f"{scene.play}: {figure.label}", cell(figure.of(tree))
            yield from ((str(name), meanings[name], float(v)) for name, v in values.items())

    return Panel(None, notes, sheet)


def _in_sliders(scene: Scene) -> "tuple[Formula | None, str]":
    """Or the reason why there is none to show."""
    first, more = scene.settings.in_terms_of, {scene.settings.and_of} - {NONE}
    if first != AUTOMATIC:
        return _in_these(scene, [n for n in dict.fromkeys((first, *more)) if n != NONE])
    found: tuple[Formula | None, str] = None, "No slider changes this figure here."
    for names in islice(_sliders_that_matter(scene), _MOST_TRIED):
        if (found := _in_these(scene, list(dict.fromkeys((*names, *more)))))[0]:
            break
    return found


def _sliders_that_matter(scene: Scene) -> Iterator[Sequence[str]]:
    """The question's own pick, and then each that changes the figure, the main ones first."""
    calculator, given, option = scene.calculator, scene.odds.given, scene.option.name
    figure, pictures = scene.rolled_figure.name, calculator.pictures

    def matters(name: str) -> bool:
        if not isinstance(slider := calculator.input(name), Number) or slider.is_dial:
            return False
        points = (given | {name: value} for value in spread(slider, given, 6))
        found = {sample(calculator, at, (figure,), (option,)).of(option, figure) for at in points}
        return len(found - {None}) > 1

    if pictures.formula_in and all(map(matters, pictures.formula_in)):
        yield pictures.formula_in
    names = pictures.across, *calculator.main_inputs, *(each.name for each in calculator.inputs)
    yield from ([name] for name in dict.fromkeys(names) if name and matters(name))


def _in_these(scene: Scene, names: Sequence[str]) -> "tuple[Formula | None, str]":
    from rules_explorer.explain.sliders.formula import formula_in

    if not names:
        return None, ""
    try:
        found = formula_in(
            scene.calculator, scene.odds.given, scene.option.name, scene.rolled_figure.name, names
        )
    except BadInput as error:
        return None, str(error)
    if found.expression.count_ops() > MOST_OPERATIONS:
        return None, "In these sliders the formula is too long to read. Try a simpler figure."
    return found, ""


def _typeset(formula: "Formula") -> Typeset:
    from rules_explorer.explain.typesetting import in_lines, mathml

    values = {symbol: brief(Fraction(v.p, v.q)) for symbol, v in formula.values.items()}
    return Typeset(
        Markup(in_lines(formula.expression)),
        [
            (Markup(mathml(symbol)), meaning, values.get(symbol, ""))
            for symbol, meaning in formula.meanings.items()
            if formula.expression.has(symbol)
        ],
    )


TAB = Tab(
    "formula",
    "Formula",
    draw,
    settings,
    suits=lambda calculator: not isinstance(calculator, FightCalculator),
    wordy=True,
    has_chart=False,
)
