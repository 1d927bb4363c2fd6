"""Compare: pinned set-ups side by side."""

from fractions import Fraction

from rules_explorer.analysis.comparisons import (
    ComparisonRow,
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
    compared = side_by_side(calculator, setups, figure) if scene.pins else []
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
    )

    def sheet() -> Rows:
        yield "set-up", "option", "figure", "value"
        for option, values in compared:
            for name, value in zip((*(pin.name for pin in scene.pins), "Now"), values, strict=True):
                yield name, option.name, figure.name, cell(value)

    return Panel(None, notes, sheet)


def _figure_rows(
    figure: Figure, rows: list[ComparisonRow]
) -> list[tuple[str, list[tuple[str, str]]]]:
    """For each option: its figure in each set-up, and the gap from the first."""

    def entry(value: Fraction | None, gap: Fraction | None) -> tuple[str, str]:
        return shown_or_dash(figure, value), "" if gap is None else figure.show_gap(gap)

    return [(row.option.label, list(map(entry, row.values, row.gaps))) for row in rows]


TAB = Tab("compare", "Compare", draw, lambda c: (figure_setting(c),), wordy=True, has_chart=False)
