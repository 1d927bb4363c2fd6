"""Errors as a page tells them: in the inputs' labels, and not their code names."""

import re
from collections.abc import Iterable

from rules_explorer.errors import BadInput
from rules_explorer.question.inputs import Choice, Input

_NAMED = re.compile(
    r"(?:^|(?<=not allowed: ))(?P<given>\w+)=|(?:(?<=× )|(?<=less than ))(?P<cap>\w+)"
)


def in_labels(error: BadInput, inputs: Iterable[Input]) -> str:
    by_name, text = {each.name: each for each in inputs}, str(error)

    def labeled(match: re.Match[str]) -> str:
        declared = by_name.get(match["given"] or match["cap"])
        if declared is None:
            return match[0]
        return f"“{declared.label}”{' = ' if match['given'] else ''}"

    if isinstance(choice := by_name.get(error.name), Choice):
        text = text.replace(choice.allowed, f"one of {'; '.join(choice.choices.values())}")
        for name, label in choice.choices.items():
            text = text.replace(repr(name), f"“{label}”")
    return _NAMED.sub(labeled, text)


def set_aside(error: BadInput, inputs: Iterable[Input]) -> str:
    return f"{in_labels(error, inputs)} This question uses its default."
