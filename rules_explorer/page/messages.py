"""Errors as a page tells them: in the inputs' labels, and not their code names."""

from collections.abc import Iterable

from rules_explorer.errors import BadInput
from rules_explorer.question.inputs import Choice, Input, Number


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
