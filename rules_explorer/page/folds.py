"""The inputs that are not a question's main ones, by topic."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules_explorer.question.inputs import Given, Input

DIALS = "House-rule dials"


class Fold(NamedTuple):
    title: str
    inputs: list[Input]

    def heading(self, given: Given) -> str:
        changed = sum(given[each.name] != each.default for each in self.inputs)
        return f"{self.title} ({changed} set)" if changed else self.title


def folds_of(inputs: Iterable[Input], topics: Mapping[str, str]) -> list[Fold]:
    by_topic: dict[str, list[Input]] = {}
    for each in inputs:
        by_topic.setdefault(DIALS if each.is_dial else topics.get(each.name, ""), []).append(each)
    return [Fold(_title(topic, held), held) for topic, held in by_topic.items()]


def _title(topic: str, inputs: list[Input]) -> str:
    if topic == DIALS or (topic and len(inputs) > 1):
        return topic
    return ", ".join(each.label for each in inputs)
