"""House rule: the rule sets side by side over many situations, to see who gains and who loses."""

from fractions import Fraction

from markupsafe import Markup

from rules_explorer import progress
from rules_explorer.analysis.what_if import sample
from rules_explorer.charts import palette
from rules_explorer.charts.chart import Key
from rules_explorer.charts.grid import grid
from rules_explorer.page.html import paragraph
from rules_explorer.page.tabs.tab import Panel, Scene, Tab, cells_as_table
from rules_explorer.page.tabs.tiles import value_cell
from rules_explorer.question.inputs import Given, Side
from rules_explorer.words import points


def draw(scene: Scene) -> Panel:
    calculator, figure, trial = scene.calculator, scene.figure, scene.calculator.trial
    assert trial
    options = [calculator.option(name) for name in trial.options]
    setups = _setups(scene)
    samples = progress.in_stages(
        lambda given: sample(calculator, given, (figure.name,), trial.options),
        list(setups.values()),
    )
    solved = {
        name: found.values for name, found in zip(setups, samples, strict=True) if found.values
    }
    gains = {
        option: {
            name: row[option.name][figure.name] - row[trial.options[0]][figure.name]
            for name, row in solved.items()
        }
        for option in options
    }
    largest = max((abs(gain) for row in gains.values() for gain in row.values()), default=0) or 1
    cells = []
    for name, found in zip(setups, samples, strict=True):
        for option in options:
            value = found.of(option.name, figure.name)
            cell = value_cell(
                option.label.removeprefix("Best play: "), name, figure, value, Fraction(1)
            )
            if value is not None:
                gain = gains[option][name]
                told = f"{cell.text} ({figure.show_gap(gain)})" if gain else cell.text
                color = palette.shade(float(gain / largest))
                cell = cell._replace(color=color, text=told, short=cell.text, meaning=told)
            cells.append(cell)
    baseline = options[0].label
    legend = [Key(f"Better than “{baseline}”", palette.shade(1)), Key("Worse", palette.shade(-1))]
    chart = grid(cells, f"Chance to {scene.aim.label}", "", legend, trial.heading)
    notes = [paragraph(_summary(o.label, baseline, gains[o])) for o in options[1:] if solved]
    gaps = "" if len(solved) == len(setups) else "A dash marks a fight that is too large to solve."
    return Panel(
        chart,
        Markup().join(notes) + paragraph(gaps, "rx-aside") + cells_as_table(cells, trial.heading),
    )


def _setups(scene: Scene) -> dict[str, Given]:
    """Whole presets start from the defaults; the table's rulings always stay as they are."""
    calculator, given, trial = scene.calculator, scene.odds.given, scene.calculator.trial
    assert trial
    defaults = {each.name: each.default for each in calculator.inputs if each.side != Side.TABLE}
    start = given | defaults if trial.from_defaults else given
    return {
        name: start | {key: value for key, value in changes.items() if key in defaults}
        for name, changes in trial.situations.items()
    }


def _summary(label: str, baseline: str, gains: dict[str, Fraction]) -> str:
    helped, hurt = (sum(sign * gain > 0 for gain in gains.values()) for sign in (1, -1))
    most, least = max(gains, key=gains.__getitem__), min(gains, key=gains.__getitem__)
    text = f"Against “{baseline}”, “{label}” helps in {helped} of these {len(gains)} fights"
    text += f" and hurts in {hurt}."
    text += f" Largest gain: {most}, {points(gains[most])}." if helped else ""
    return text + (f" Largest loss: {least}, {points(gains[least])}." if hurt else "")


TAB = Tab("house_rule", "House rule", draw, suits=lambda c: c.trial is not None, wordy=True)
