"""Formula: a figure in named chances, the break-evens, and why convolution works."""

from fractions import Fraction

from markupsafe import Markup

from rules_explorer.analysis.distributions import first_roll
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import (
    Panel,
    Rows,
    Scene,
    Tab,
    cell,
    figure_setting,
    if_allowed,
    option_setting,
)
from rules_explorer.question.fights import FightCalculator
from rules_explorer.rolls.tree import Node


@if_allowed
def draw(scene: Scene) -> Panel:
    from rules_explorer.explain import break_evens, formulas  # sympy takes a second to import

    odds, figure, tree = scene.odds, scene.figure, scene.odds.prospects[scene.option.name]
    assert isinstance(tree, Node)
    expression, values, meanings = formulas.formula(tree, figure)
    roll = first_roll(tree)
    polynomial = formulas.generating_polynomial(roll.source.throws) if roll else None
    notes = render(
        "formula",
        option=scene.option,
        figure=figure,
        value=figure.of(tree),
        formula=Markup(formulas.mathml(expression)),
        symbols=[
            (Markup(formulas.mathml(symbol)), meanings[symbol], Fraction(value.p, value.q))
            for symbol, value in values.items()
        ],
        break_evens=[
            break_evens.in_words(odds.calculator, rule, odds.given)
            for rule in odds.calculator.pictures.break_evens
        ],
        throws=roll and roll.source.throws,
        polynomial=[Markup(formulas.mathml(side)) for side in polynomial or ()],
    )

    def sheet() -> Rows:
        yield "symbol", "meaning", "value"
        yield str(expression), f"{scene.option.label}: {figure.label}", cell(figure.of(tree))
        yield from ((str(name), meanings[name], float(value)) for name, value in values.items())

    return Panel(None, notes, sheet)


TAB = Tab(
    "formula",
    "Formula",
    draw,
    lambda calculator: (option_setting(calculator), figure_setting(calculator)),
    suits=lambda calculator: not isinstance(calculator, FightCalculator),
    wordy=True,
)
