"""A character: a name, a game and the inputs that a file gave."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules_explorer.catalog.games import GAMES
from rules_explorer.errors import unknown
from rules_explorer.question.inputs import Choice, Value
from rules_explorer.words import LONGEST_NAME, letters_of, listed

HERO, FOE = "hero", "foe"
_A_NUMBER = re.compile(r"[-+−–]?[0-9]|d[0-9]")


@dataclass(frozen=True)
class Report:
    """What became of a file, in short sentences for a player."""

    read: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()

    @property
    def caveats(self) -> tuple[str, ...]:
        return *self.assumed, *(f"Left out: {line}" for line in self.ignored)


@dataclass(frozen=True)
class Character:
    name: str
    game: str
    inputs: Mapping[str, Value]
    """Only legal values, named as in its role. The rest keep their defaults."""
    report: Report = Report()
    weapons: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    """The inputs that each weapon sets. The first is the default, and is already in `inputs`."""
    role: str = HERO
    notes: Mapping[str, str] = field(default_factory=dict)
    """The cells of a party file that are no input, by heading. A download keeps them."""
    is_sheet: bool = False
    """Whether it was read from a GCS sheet, so that its report tells of itself alone."""
    lacks: Mapping[str, Value] = field(default_factory=dict)
    """What one may be without and its file does not give, such as a shield: each as absent."""

    @property
    def score_to_spend(self) -> int:
        """What is left of a hero's Hope, or the like, by his notes."""
        scores = (re.match(r"[0-9]{1,2}\b", self.notes[each]) for each in self._of_his_score)
        return min((int(score[0]) for score in scores if score), default=0)

    @property
    def _of_his_score(self) -> list[str]:
        score, _ = GAMES[self.game].sheet.to_spend
        headings = (letters_of(score), letters_of(f"current {score}")) if score else ()
        return [each for each in self.notes if self.role == HERO and letters_of(each) in headings]

    @property
    def unmodeled(self) -> dict[str, list[str]]:
        """By heading: what a foe's notes say of it that the rules leave out."""
        game = GAMES[self.game]
        used = {"", *(h for line in game.lines if line.foe in self.inputs for h in line.headings)}
        found = {
            heading: [
                each[:LONGEST_NAME]
                for each in game.sheet.unmodeled(letters_of(heading), text)
                if letters_of(each) not in used
            ]
            for heading, text in self.notes.items()
            if self.role == FOE and text.strip("-–—0 ")
        }
        return {heading: each for heading, each in found.items() if each}

    @property
    def unread(self) -> list[str]:
        """The headings of its numbers that no answer uses or names."""
        named, game = (*self._of_his_score, *self.unmodeled), GAMES[self.game]
        of_numbers = {
            heading
            for line in game.lines
            if (name := line.input_for(is_foe=self.role == FOE))
            if line.adds or not (name in self.inputs or isinstance(game.inputs[name], Choice))
            for heading in line.headings
        }
        return [
            heading
            for heading, text in self.notes.items()
            if _A_NUMBER.match(text) or (letters_of(heading) in of_numbers and text not in "-–—")
            if heading not in named
        ]

    def for_players(self) -> Character:
        """With no note but a hero's own Hope, and without a file's report, which names them."""
        report = self.report if self.is_sheet else Report()
        heading, score = GAMES[self.game].sheet.to_spend[0], self.score_to_spend
        return replace(self, notes={heading: str(score)} if score else {}, report=report)

    def caveats(self, weapon: str = "") -> list[str]:
        """Without those about a weapon that is not in hand, and with one for all of its notes."""
        held = weapon or next(iter(self.weapons), "")
        items = {label.partition(" (")[0] for label in self.weapons} - {held.partition(" (")[0]}
        sheathed = tuple(f"{item}{then}" for item in items for then in (":", " is ", " parries "))
        passed_over = *sheathed, *(f"{heading}: " for heading in self.notes)
        told = [
            line
            for line in self.report.caveats
            if not line.removeprefix("Left out: ").startswith(passed_over)
        ]
        return [unread_told(self.unread), *told] if self.unread else told

    def with_weapon(self, label: str) -> Character:
        if label not in self.weapons:
            raise unknown("weapon", label, self.weapons)
        of_weapons = {name for inputs in self.weapons.values() for name in inputs}
        unarmed = {name: value for name, value in self.inputs.items() if name not in of_weapons}
        return replace(self, inputs={**unarmed, **self.weapons[label]})


def unread_told(headings: Sequence[str]) -> str:
    return f"Columns of numbers that were not read: {listed(repr(h[:40]) for h in headings)}."
