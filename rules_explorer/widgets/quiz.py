"""A lesson's live part: a guess, then the answer with a chart and a slider or two."""

from rules_explorer.lessons.lesson import Lesson
from rules_explorer.lessons.showing import frame_of
from rules_explorer.page.html import render
from rules_explorer.question.inputs import Choice, Value
from rules_explorer.widgets.controls import Controls
from rules_explorer.widgets.live_answer import LiveAnswer
from rules_explorer.widgets.parts import box, html
from rules_explorer.widgets.root import Root
from rules_explorer.widgets.runner import Publish, Runner


class Quiz(Root):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self._lesson, self._sliders, self._plot = lesson, lesson.start, lesson.plots[0]
        self._question = html("rx-guess", render("guess", lesson=lesson, guess=None))
        self._answer = LiveAnswer()
        self._runner = Runner(lambda share: setattr(self._answer, "progress", share))
        inputs = list(lesson.sliders)
        if lesson.plots[1:]:
            names = {str(place): plot.up for place, plot in enumerate(lesson.plots)}
            inputs.append(Choice("chart", "Chart", "0", names))
        controls = box("rx-settings", *Controls(self._change).row(inputs, {}))
        self.children = [self._bridge, self._question, box("rx-answer", controls, self._answer)]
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

    def _change(self, name: str, value: Value) -> None:
        if name == "chart":
            self._plot = self._lesson.plots[int(value)]
        else:
            self._sliders |= {name: value}
        self._draw()

    def _draw(self) -> None:
        plot, sliders = self._plot, self._sliders

        def work(publish: Publish) -> None:
            frame = frame_of(self._lesson, plot, sliders)
            publish(lambda: self._answer.show(frame))

        self._runner.cancel()
        if plot.slow:
            self._answer.wait("stale")
        self._runner.submit(work, in_background=plot.slow)
