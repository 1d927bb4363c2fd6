"""Share: the house rule in plain words with its comparison, to take to the group."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from rules_explorer.analysis.rule_sets import rule_set_rows, rule_sets
from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import game_of
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import Panel, Scene, Tab
from rules_explorer.page.tabs.who_gains import causes, named, reversals, summaries
from rules_explorer.page.tabs.workshop import (
    benched,
    fights_in,
    lineup_settings,
    on_trial,
    played_with,
    trial_of,
)
from rules_explorer.question.calculator import as_dialed
from rules_explorer.question.inputs import Given, Side, Value
from rules_explorer.question.records import inputs_of, read
from rules_explorer.question.verdict import turned_in_words
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.words import mid_sentence, percent

_BASE, _THE_RULE = "From the base game", "The rule, with our rulings on it"
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~#]")


class PrintedRule(NamedTuple):
    title: str
    text: str
    is_changed: bool


class Proposal(NamedTuple):
    title: str
    changes: str
    rules: Mapping[str, list[PrintedRule]]
    """All that the table plays by, under their headings."""
    summaries: list[str]
    headings: list[str]
    rows: list[list[str]]
    credits: str

    def markdown(self, link: str) -> str:
        table = [self.headings, ["---"] * len(self.headings), *self.rows]
        paragraphs = [
            f"# {self.title}",
            f"Changed from the text. {self.changes}"
            if self.changes
            else "Nothing is changed: this is the text.",
            *self._rules_in_markdown(),
            "## Chance to win, with best play",
            "\n".join(f"| {' | '.join(map(_as_text, row))} |" for row in table),
            *map(_as_text, self.summaries),
            f"[Open this rule in Rules Explorer](<{link}>)" if link else "",
            self.credits,
        ]
        return "\n\n".join(filter(None, paragraphs)) + "\n"

    def _rules_in_markdown(self) -> Iterator[str]:
        for heading, rules in self.rules.items():
            yield f"## {heading}"
            for title, text, is_changed in rules:
                yield f"{'> ' * is_changed}**{title}{' (changed)' * is_changed}.** {text}"


def proposal(scene: Scene) -> Proposal:
    values = scene.rulings
    (calculator, trial), game = on_trial(scene), game_of(scene.calculator)
    contenders = rule_sets(calculator, scene.odds.given, calculator.table_inputs)
    rows = rule_set_rows(calculator, fights_in(scene), contenders)
    return Proposal(
        f"{game.title}: our house rule",
        turned_in_words(game.table_rulings, values),
        _whole_rule(game, values),
        [
            *(f"Played {mid_sentence(each.label)}." for each in played_with(scene)),
            *summaries(rows, trial),
            *reversals(scene, contenders[-1], contenders[0], named(contenders[-1].label)),
            *causes(scene),
            *filter(None, [benched(scene)]),
        ],
        ["Hero", "Against", *(contender.label for contender in contenders)],
        [
            [*pair, *("–" if row.win is None else percent(row.win) for row in together)]
            for pair, together in groupby(rows, lambda row: row.pair)
        ],
        f"Exact odds by Rules Explorer, an unofficial fan tool. {game.credits}",
    )


def _whole_rule(game: Game, values: Mapping[str, Value]) -> dict[str, list[PrintedRule]]:
    """Whether or not they come up for the character on screen."""
    text = Given({name: each.default for name, each in game.inputs.items()})
    given, uses = text | values, Counter(n for each in game.calculators for n in each.notes)
    own = [PrintedRule(rule.label, rule.text, True) for rule in game.house if given[rule.name]]
    sections: dict[str, list[PrintedRule]] = {_BASE: [], _THE_RULE: []}
    for note, _ in uses.most_common():  # what most questions need comes first
        if note.is_modeling or not _holds_at_the_table(note, given):
            continue
        worded = as_dialed(note, given)
        is_changed = worded.origin is Origin.DIALED or not _holds_at_the_table(note, text)
        rule = PrintedRule(note.title, worded.text, is_changed)
        if note.switch in game.inputs and given[note.switch] != text[note.switch]:
            rule = PrintedRule(note.title, note.otherwise, True)
        section = sections[_BASE if note.origin is Origin.BASE else _THE_RULE]
        section += [rule] * (rule not in section)
    sections[_THE_RULE] += own
    return {heading: rules for heading, rules in sections.items() if rules}


def _holds_at_the_table(note: Note, given: Given) -> bool:
    """Unless the table's own rulings shut it out."""
    if not note.when or any(each.side is not Side.TABLE for each in inputs_of(note.when.record)):
        return True
    return bool(note.when.holds(read(note.when.record, given)))


def _as_text(text: str) -> str:
    """So that a character's name is never read as markup."""
    return _MARKDOWN.sub(r"\\\g<0>", text)


def draw(scene: Scene) -> Panel:
    proposed = proposal(scene)
    return Panel(
        None, render("share", proposal=proposed), lambda: [proposed.headings, *proposed.rows]
    )


TAB = Tab(
    "share",
    "Share",
    draw,
    lineup_settings,
    suits=lambda calculator: trial_of(calculator) is not None,
    wordy=True,
    has_chart=False,
    is_workshop=True,
)
