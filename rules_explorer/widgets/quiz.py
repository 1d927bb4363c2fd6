"""A lesson's live part: a guess, then the answer with a chart and a slider or two."""

from markupsafe import Markup

from rules_explorer import progress
from rules_explorer.charts.lines import Line, lines
from rules_explorer.lessons.lesson import Lesson
from rules_explorer.page.frame import Frame
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import as_table
from rules_explorer.question.inputs import Given, Value
from rules_explorer.widgets.controls import Controls
from rules_explorer.widgets.live_answer import LiveAnswer
from rules_explorer.widgets.parts import box, html
from rules_explorer.widgets.root import Root
from rules_explorer.widgets.runner import Publish, Runner
from rules_explorer.words import number, percent


class Quiz(Root):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self._lesson = lesson
        self._given = Given({each.name: each.default for each in lesson.sliders})
        self._question = html("rx-guess", render("guess", lesson=lesson, guess=None))
        self._answer = LiveAnswer()
        self._runner = Runner(lambda share: setattr(self._answer, "progress", share))
        sliders = box("rx-settings", *Controls(self._slide).row(lesson.sliders, {}))
        self.children = [self._bridge, self._question, box("rx-answer", sliders, self._answer)]
        self.add_class("rx-lesson").add_class("rx-unanswered")
        self._draw()

    def close(self) -> None:
        if runner := getattr(self, "_runner", None):
            runner.cancel()
        super().close()

    def _asked(self, request: str, value: str, content: bytes) -> None:
        if request == "resend":
            self._runner.resend(self._answer)
        if request == "guess":
            self._question.value = render("guess", lesson=self._lesson, guess=value)
            self.remove_class("rx-unanswered")

    def _slide(self, name: str, value: Value) -> None:
        self._given |= {name: value}
        self._draw()

    def _draw(self) -> None:
        lesson, given = self._lesson, self._given
        across, show = lesson.sliders[0], percent if lesson.chances else number

        def work(publish: Publish) -> None:
            values = across.values(given)
            columns = progress.in_stages(lambda x: lesson.at(given | {across.name: x}), values)
            heights = dict(zip(values, columns, strict=True))
            curves = [
                Line(curve.label, curve.hue, {float(x): ys[place] for x, ys in heights.items()})
                for place, curve in enumerate(lesson.curves)
            ]
            chart = lines(
                curves, across.label, lesson.up, chances=lesson.chances, now=given[across.name]
            )
            texts = {
                x: ["not allowed" if y is None else show(y) for y in ys]
                for x, ys in heights.items()
            }
            labels = [curve.label for curve in lesson.curves]
            readout = Markup(" · ").join(
                Markup("{}: <b>{}</b>").format(*pair)
                for pair in zip(labels, texts[given[across.name]], strict=True)
            )
            table = as_table(
                [across.label, *labels], ([across.show(x), *ys] for x, ys in texts.items())
            )
            publish(lambda: self._answer.show(Frame(readout, chart, table)))

        self._runner.cancel()
        if lesson.slow:
            self._answer.wait("busy")
        self._runner.submit(work, in_background=lesson.slow)
