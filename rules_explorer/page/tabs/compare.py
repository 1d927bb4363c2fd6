"""Compare: pinned set-ups side by side, and what one more point in each skill would buy."""

from fractions import Fraction

from rules_explorer import progress
from rules_explorer.analysis.comparisons import (
    ComparisonRow,
    PurchaseRow,
    one_more_point,
    side_by_side,
)
from rules_explorer.page.controls import set_aside
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import (
    Panel,
    Rows,
    Scene,
    Tab,
    cell,
    figure_setting,
    shown_or_dash,
)
from rules_explorer.question.calculator import given_for, legal_values
from rules_explorer.question.figures import Figure


def draw(scene: Scene) -> Panel:
    calculator, figure = scene.calculator, scene.figure
    setups, problems = [], []
    for pin in scene.pins:
        values, dropped = legal_values(calculator, pin.values)
        setups.append(given_for(calculator, values))
        problems += [f"{pin.name}: {set_aside(error, calculator.inputs)}" for error in dropped]
    setups.append(scene.odds.given)
    with progress.stage(0, 0.5):
        compared = side_by_side(calculator, setups, figure) if scene.pins else []
    with progress.stage(0.5, 1):
        purchases = one_more_point(calculator, scene.odds.given, figure)
    notes = render(
        "compare",
        pins=scene.pins,
        problems=problems,
        figure=figure,
        differences=[
            (each.label, [each.show(setup[each.name]) for setup in setups])
            for each in calculator.inputs
            if len({setup[each.name] for setup in setups}) > 1
        ],
        figures=_figure_rows(figure, compared),
        purchases=_purchase_rows(scene, purchases),
    )

    def sheet() -> Rows:
        yield "set-up", "option", "figure", "value"
        for option, values in compared:
            for name, value in zip((*(pin.name for pin in scene.pins), "Now"), values, strict=True):
                yield name, option.name, figure.name, cell(value)
        for row in purchases:
            yield f"Now, with one more point of {row.skill.label}", "", figure.name, cell(row.value)

    return Panel(None, notes, sheet)


def _figure_rows(
    figure: Figure, rows: list[ComparisonRow]
) -> list[tuple[str, list[tuple[str, str]]]]:
    """For each option: its figure in each set-up, and the gap from the first."""

    def entry(value: Fraction | None, gap: Fraction | None) -> tuple[str, str]:
        return shown_or_dash(figure, value), "" if gap is None else figure.show_gap(gap)

    return [(row.option.label, list(map(entry, row.values, row.gaps))) for row in rows]


def _purchase_rows(scene: Scene, rows: list[PurchaseRow]) -> list[tuple[str, str, str, float]]:
    """Each skill's step, the figure after it, the gap, and that gap's share of the largest."""
    given, figure = scene.odds.given, scene.figure
    return [
        (
            f"{skill.label} {skill.show(given[skill.name])} → {skill.show(given[skill.name] + 1)}",
            figure.show(value),
            figure.show_gap(gap),
            float(gain / rows[0].gain) if gain > 0 else 0.0,
        )
        for skill, value, gap, gain in rows
    ]


TAB = Tab("compare", "Compare", draw, lambda c: (figure_setting(c),), wordy=True, has_chart=False)
