"""Share: the house rule in plain words with its comparison, to take to the group."""

import re
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from rules_explorer.analysis.rule_sets import rule_set_rows, rule_sets
from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import game_of
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import Panel, Scene, Tab
from rules_explorer.page.tabs.who_gains import causes, summaries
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

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~#]")


class Proposal(NamedTuple):
    title: str
    changes: str
    rules: list[tuple[str, str]]
    """Each rule that is changed: its title, and all of its words."""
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
            *(f"**{title}.** {text}" for title, text in self.rules),
            "## Chance to win, with best play",
            "\n".join(f"| {' | '.join(map(_as_text, row))} |" for row in table),
            *map(_as_text, self.summaries),
            f"[Open this rule in Rules Explorer](<{link}>)" if link else "",
            self.credits,
        ]
        return "\n\n".join(filter(None, paragraphs)) + "\n"


def proposal(scene: Scene) -> Proposal:
    values = scene.rulings
    (calculator, trial), game = on_trial(scene), game_of(scene.calculator)
    contenders = rule_sets(calculator, scene.odds.given, calculator.table_inputs)
    rows = rule_set_rows(calculator, fights_in(scene), contenders)
    return Proposal(
        f"{game.title}: our house rule",
        turned_in_words(game.table_rulings, values),
        _changed_rules(game, values),
        [
            *(f"Played {mid_sentence(each.label)}." for each in played_with(scene)),
            *summaries(rows, trial),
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


def _changed_rules(game: Game, values: Mapping[str, Value]) -> list[tuple[str, str]]:
    """Whether or not they come up for the character on screen."""
    text = Given({name: each.default for name, each in game.inputs.items()})
    given, rules = text | values, {}
    for note in dict.fromkeys(n for calculator in game.calculators for n in calculator.notes):
        holds, held = (_holds_at_the_table(note, each) for each in (given, text))
        if not holds:
            continue
        if note.switch in game.inputs and given[note.switch] != text[note.switch]:
            rules[note.title] = note.otherwise
        elif (worded := as_dialed(note, given)).origin is Origin.DIALED or not held:
            rules[note.title] = worded.text
    return [*((rule.label, rule.text) for rule in game.house if given[rule.name]), *rules.items()]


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
