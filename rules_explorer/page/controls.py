"""The inputs as every page shows them: their controls and folds, and errors in their labels."""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, NamedTuple

from rules_explorer.errors import BadInput
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Choice, Given, Input, Number, Side, Switch, Value
from rules_explorer.question.naming import ALLIES


class Control(NamedTuple):
    """The explorer draws it as a widget, and the phone page as HTML."""

    kind: Literal["number", "switch", "choice", "text"]
    name: str
    label: str
    value: Value
    shown: str = ""
    span: tuple[float, float, float] = (0, 0, 0)
    """A number's lowest value, highest value and step."""
    choices: Mapping[str, str] = {}
    note: str = ""
    is_refused: bool = False


def control_of(declared: Input, value: Value, given: Given | None = None) -> Control:
    """With `given`, a number ends where the other inputs allow."""
    text = Control("text", declared.name, declared.label, value)
    if isinstance(declared, Number) and not declared.between_steps:  # a slider would round it
        span = declared.low, declared.highest(given) if given else declared.high, declared.step
        return text._replace(kind="number", shown=declared.show(value), span=span)
    if isinstance(declared, Choice):
        return text._replace(kind="choice", choices=declared.choices)
    return text._replace(kind="switch") if isinstance(declared, Switch) else text


class Fold(NamedTuple):
    title: str
    inputs: list[Input]

    @property
    def has_dials(self) -> bool:
        return self.inputs[0].is_dial

    @property
    def has_allies(self) -> bool:
        return any(each.name == ALLIES for each in self.inputs)

    def heading(self, given: Given) -> str:
        changed = sum(given[each.name] != each.default for each in self.inputs)
        return f"{self.title} ({changed} set)" if changed else self.title


class Section(NamedTuple):
    """One side's inputs: the main ones in view, and the rest by topic."""

    side: Side
    main: list[Input]
    folds: list[Fold]


def sections_of(calculator: AnyCalculator, without: Collection[Input | None] = ()) -> list[Section]:
    main, sections = [calculator.input(name) for name in calculator.main_inputs], []
    for side in Side:
        if inputs := [e for e in calculator.inputs if e.side is side and e not in without]:
            folds = _folds_of(each for each in inputs if each not in main)
            sections.append(Section(side, [each for each in main if each in inputs], folds))
    return sections


def _folds_of(inputs: Iterable[Input]) -> list[Fold]:
    by_topic: dict[str, list[Input]] = {}
    for each in inputs:
        topic = "House-rule dials" if each.is_dial else each.fold
        by_topic.setdefault(topic, []).append(each)
    return [Fold(_title(topic, held), held) for topic, held in by_topic.items()]


def _title(topic: str, inputs: list[Input]) -> str:
    if inputs[0].is_dial or (topic and len(inputs) > 1):
        return topic
    return ", ".join(each.label for each in inputs)


def in_labels(error: BadInput, inputs: Iterable[Input]) -> str:
    by_name, text = {each.name: each for each in inputs}, str(error)
    if (at_fault := by_name.get(error.name)) is None:
        return text
    if isinstance(at_fault, Choice):
        text = text.replace(at_fault.allowed, f"one of {'; '.join(at_fault.choices.values())}")
        for name, label in at_fault.choices.items():
            text = text.replace(repr(name), f"“{label}”")
    if isinstance(at_fault, Number) and (cap := by_name.get(at_fault.capped_by)):
        text = text.replace(at_fault.allowed, at_fault.allowed.replace(cap.name, f"“{cap.label}”"))
    for each in at_fault, *(e for e in by_name.values() if at_fault.name in e.may_set):
        text = text.replace(f"{each.name}=", f"“{each.label}” = ", 1)
    return text


def set_aside(error: BadInput, inputs: Iterable[Input]) -> str:
    return f"{in_labels(error, inputs)} This question uses its default."
