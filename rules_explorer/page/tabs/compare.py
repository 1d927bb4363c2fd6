"""Compare: pinned set-ups side by side, and what one more point in each skill would buy."""

from fractions import Fraction

from rules_explorer import progress
from rules_explorer.analysis.what_if import headline_value, sample
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import Panel, Scene, Tab, figure_setting, shown_or_dash
from rules_explorer.question.inputs import Given, Number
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
    samples = progress.in_stages(lambda s: sample(scene.calculator, s, (figure.name,)), setups)
    rows = []
    for option in scene.calculator.options:
        first, *others = (found.of(option.name, figure.name) for found in samples)
        gaps = ["" if first is None or v is None else figure.show_gap(v - first) for v in others]
        if any(value is not None for value in (first, *others)):
            shown = [shown_or_dash(figure, value) for value in (first, *others)]
            rows.append((option.label, list(zip(shown, ["", *gaps], strict=True))))
    return rows


def _one_more_point(scene: Scene) -> list[tuple[str, str, str, float]]:
    """Each skill's step, the figure after it, the gap, and that gap's share of the largest."""
    calculator, given, figure = scene.calculator, scene.odds.given, scene.figure
    now = headline_value(calculator, given, figure.name)
    skills = [
        each
        for each in calculator.inputs
        if isinstance(each, Number) and each.skill and given[each.name] + 1 <= each.high
    ]
    if now is None:
        return []
    after = progress.in_stages(
        lambda s: headline_value(calculator, given | {s.name: given[s.name] + 1}, figure.name),
        skills,
    )
    gains = {
        s: (v - now) * (figure.sign or 1)
        for s, v in zip(skills, after, strict=True)
        if v is not None
    }
    largest = max([*gains.values(), Fraction(0)]) or 1
    return [
        (
            f"{skill.label} {skill.show(given[skill.name])} → {skill.show(given[skill.name] + 1)}",
            figure.show(now + gain * (figure.sign or 1)),
            figure.show_gap(gain * (figure.sign or 1)),
            max(0.0, float(gain / largest)),
        )
        for skill, gain in sorted(gains.items(), key=lambda item: -item[1])
    ]


TAB = Tab("compare", "Compare", draw, lambda c: (figure_setting(c),), wordy=True)
