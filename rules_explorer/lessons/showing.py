"""A lesson's chart at its sliders' values, with the figures in words and the way to go on."""

from fractions import Fraction

from rules_explorer import progress
from rules_explorer.charts.lines import ChartLine, lines
from rules_explorer.lessons.lesson import Example, Lesson, Plot
from rules_explorer.page import links
from rules_explorer.page.frame import Frame
from rules_explorer.page.html import render
from rules_explorer.page.setup import Setup
from rules_explorer.page.tabs.tab import as_table
from rules_explorer.question.inputs import Given
from rules_explorer.words import number, percent


def frame_of(lesson: Lesson, plot: Plot, sliders: Given) -> Frame:
    across, labels = lesson.sliders[0], [curve.label for curve in plot.curves]
    now, values = sliders[across.name], across.values(sliders)
    columns = progress.in_stages(lambda x: plot.at(sliders | {across.name: x}), values)
    heights = dict(zip(values, columns, strict=True))
    curves = [
        ChartLine(
            curve.label, curve.hue, {float(x): _drawn(ys[place]) for x, ys in heights.items()}
        )
        for place, curve in enumerate(plot.curves)
    ]
    texts = {x: [_written(plot, y) for y in ys] for x, ys in heights.items()}
    gaps = {y: x for x, ys in reversed(heights.items()) for y in ys if isinstance(y, str)}
    readout = render(
        "lesson_readout",
        figures=zip(labels, texts[now], strict=True),
        reasons=dict.fromkeys(y for y in heights[now] if isinstance(y, str)),
    )
    notes = render(
        "lesson_notes",
        across=across,
        gaps={reason: x for reason, x in gaps.items() if reason not in heights[now]},
        question=lesson.example.calculator.question,
        query=own_numbers_query(lesson.example, sliders),
    )
    table = as_table([across.label, *labels], ([across.show(x), *ys] for x, ys in texts.items()))
    chart = lines(curves, across.label, plot.up, chances=plot.chances, now=now)
    return Frame(readout, chart, notes + table)


def own_numbers_query(example: Example, sliders: Given) -> str:
    given, calculator = example.given(sliders), example.calculator
    values = {e.name: given[e.name] for e in calculator.inputs if given[e.name] != e.default}
    return links.to_query(Setup(calculator, values))


def _drawn(height: Fraction | str) -> Fraction | None:
    return None if isinstance(height, str) else height


def _written(plot: Plot, height: Fraction | str) -> str:
    if isinstance(height, str):
        return "not allowed"
    return percent(height) if plot.chances else number(height)
