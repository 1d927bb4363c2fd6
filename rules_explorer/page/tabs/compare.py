"""Compare: pinned set-ups side by side, and what one more point in each skill would buy."""

from fractions import Fraction

from rules_explorer import progress
from rules_explorer.analysis.comparisons import one_more_point, side_by_side
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import Panel, Scene, Tab, figure_setting, shown_or_dash
from rules_explorer.question.inputs import Given
from rules_explorer.question.legal import given_for, legal_values


def draw(scene: Scene) -> Panel:
    calculator, figure = scene.calculator, scene.figure
    setups, problems = [], []
    for pin in scene.pins:
        values, dropped = legal_values(calculator, pin.values)
        setups.append(given_for(calculator, values))
        problems += [f"{pin.name}: {problem}" for problem in dropped]
    setups.append(scene.odds.given)
    with progress.stage(0, 0.5):
        figures = _figure_rows(scene, setups) if scene.pins else []
    with progress.stage(0.5, 1):
        purchases = _one_more_point(scene)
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
        figures=figures,
        purchases=purchases,
    )
    return Panel(None, notes)


def _figure_rows(scene: Scene, setups: list[Given]) -> list[tuple[str, list[tuple[str, str]]]]:
    """For each option: its figure in each set-up, and the gap from the first."""
    figure = scene.figure

    def entry(value: Fraction | None, gap: Fraction | None) -> tuple[str, str]:
        return shown_or_dash(figure, value), "" if gap is None else figure.show_gap(gap)

    rows = side_by_side(scene.calculator, setups, figure)
    return [(row.option.label, list(map(entry, row.values, row.gaps))) for row in rows]


def _one_more_point(scene: Scene) -> list[tuple[str, str, str, float]]:
    """Each skill's step, the figure after it, the gap, and that gap's share of the largest."""
    given, figure = scene.odds.given, scene.figure
    rows = one_more_point(scene.calculator, given, figure)
    return [
        (
            f"{skill.label} {skill.show(given[skill.name])} → {skill.show(given[skill.name] + 1)}",
            figure.show(value),
            figure.show_gap(gap),
            float(gain / rows[0].gain) if gain > 0 else 0.0,
        )
        for skill, value, gap, gain in rows
    ]


TAB = Tab("compare", "Compare", draw, lambda c: (figure_setting(c),), wordy=True)
