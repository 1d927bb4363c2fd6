"""The phone page's parts while it follows a fight."""

import json
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from markupsafe import Markup

from rules_explorer.battles.lineup import party_play_of
from rules_explorer.characters.character import FOE
from rules_explorer.fight.turns import YOU
from rules_explorer.page import seats
from rules_explorer.page.controls import Control, control_of
from rules_explorer.page.followed.deeds import LEFT, corrections
from rules_explorer.page.followed.position import HERO_NUMBER, in_a_row
from rules_explorer.page.html import render
from rules_explorer.page.state import PageState
from rules_explorer.play.cards import cards_html, weapons_of
from rules_explorer.play.following import encounter_in, full_score, position_in
from rules_explorer.play.layout import Chip, chip_of, chips_of, marked
from rules_explorer.play.prompt import Button, Prompt, chance_at, prompt_at
from rules_explorer.play.showings import counts_icons
from rules_explorer.question.combat import combat_of
from rules_explorer.question.fights import FIRST
from rules_explorer.question.inputs import Choice
from rules_explorer.question.marks import marks_in
from rules_explorer.question.verdict import better_weapon
from rules_explorer.rolls.tree import Roll
from rules_explorer.words import number, percent, sentence_start

QUESTION = "My fight, blow by blow"
_MOST_CHIPS_INSTEAD = 3


class Tap(NamedTuple):
    text: str
    value: str
    note: str
    is_advised: bool


class FightScreen:
    def __init__(self, state: PageState) -> None:
        self._state, self._before_it = state, party_play_of(state.game).before_it
        self._encounter, self._position = encounter_in(state), position_in(state)
        self._moment = self._position.moment
        self._combat = combat_of(self._moment.fight)

    def corrections(self) -> list[Control]:
        """For the Sheet, which has the inputs among them already."""
        if not self._encounter:
            return []
        asked = {each.name for each in self._state.setup.calculator.inputs}
        return [control for name, control in self._controls().items() if name not in (LEFT, *asked)]

    def cards(self) -> Markup:
        return cards_html(self._state, self._position) if self._encounter else Markup()

    def answer(self) -> dict[str, Markup]:
        """It may have to solve the fight."""
        prompt = prompt_at(self._position) if self._encounter else None
        chance = prompt.chance if prompt else chance_at(self._position)
        return {
            "advice": self._advice(prompt, chance),
            "trend": self._trend(chance),
            "controls": self._at_hand(prompt),
            "odds": render("play/log", log=self._position.log[::-1]),
        }

    def without_advice(self, notice: Markup) -> dict[str, Markup]:
        """For a fight that cannot be solved. He can still keep its count by hand."""
        log = render("play/log", log=self._position.log[::-1])
        return {"advice": notice, "trend": Markup(), "controls": self._at_hand(None), "odds": log}

    def chips(self) -> list[Chip]:
        """The hero's state as the fight has it, and then whatever else changes the advice."""
        state, now, marks = self._state, self._moment.state, marks_in(self._moment.fight)
        own = {each.input: each.value_in(now.condition) for each in marks if not each.is_foes}
        # A stance that is taken in your turn is in the state only once the turn is over.
        is_settled = self._encounter and (now.whose != YOU or not self._moment.path)
        chips = [
            Chip(f"{each.show(v)} {each.label.lower()}", "")
            if isinstance(each, Choice)
            else chip_of(each, v)
            for each, v in own.items()
            if (is_settled if isinstance(each, Choice) else v)
        ]
        if band := now.you and self._combat.bands[self._moment.fight.you.band_at(now.you)]:
            chips.append(Chip(band, ""))
        chips += [Chip(sentence_start(each), "") for each in self._moment.fight.remembered(now)]
        shown = {FIRST, *self._position.heros_state, *(each.name for each in own)}
        if self._encounter:
            calculator, given = state.setup.calculator, state.setup.given()
            uses = (each for each in calculator.inputs if each.name in self._combat.counters)
            chips += [chip_of(e, given[e.name]) for e in uses if given[e.name] or e.in_the_text]
        shown.update(self._combat.counters if self._encounter else self._before_it)
        return [*chips, *chips_of(state.setup, without=shown)]

    def _controls(self) -> dict[str, Control]:
        found = corrections(self._position, self._full)
        return {each.name: control_of(each, value) for each, value in found.items()}

    def _advice(self, prompt: Prompt | None, chance: Fraction | None) -> Markup:
        moment, setup, position = self._moment, self._state.setup, self._position
        if prompt:
            headline = prompt.headline
        elif self._encounter:
            headline = f"You are {position.out}." if position.out else "You have won."
        else:
            headline = "Who strikes first?"
        followed, caveats = position.heros_state, setup.asked.caveats
        left_out = tuple(each for each in caveats.left_out if each.name not in followed)
        standing, roll = position.standing, prompt and prompt.roll
        is_safe = bool(standing) and all(each.fighter.is_elsewhere for each in standing)
        return render(
            "play/fight_advice",
            headline=marked(headline),
            asked=self._asked(prompt),
            chance=None if moment.state.is_over or is_safe else chance,
            first=None
            if self._encounter
            else setup.calculator.input(FIRST).show(setup.given()[FIRST]),
            dice=self._working(roll) if roll else "",
            left="Nobody is attacking you." * is_safe if prompt else self._left(),
            better=""
            if self._encounter
            else better_weapon(setup.calculator, setup.given(), setup.weapons),
            idle=[each for each in self._just_now() if each not in headline],
            caveats=() if moment.state.is_over else caveats._replace(left_out=left_out).sentences(),
            asks=() if self._encounter else caveats.asks,
        )

    def _working(self, roll: Roll) -> str:
        sums = [f"{roll.source.throws.name} against {s}" for s in roll.source.scores if s.terms]
        aid = self._combat.counter_adds(roll) if any(self._moment.state.counters) else ""
        icons = "Each 6 is a T: one T is great, and two extraordinary" * counts_icons(roll)
        return " ".join(f"{each}." for each in (*sums[:1], aid, icons) if each)

    @property
    def _full(self) -> int:
        return full_score(self._state, self._position)

    def _left(self) -> str:
        """Before a fight, where no control shows it."""
        left, full = self._controls()[LEFT], self._full
        is_shown = self._encounter or left.value == full
        return "" if is_shown else f"{left.label}: {left.shown} of {full}."

    def _just_now(self) -> list[str]:
        """What the last turn did, and the turns that have passed since with nothing to tell."""
        position, log = self._position, self._position.log
        if not self._encounter or self._moment.path or position.rolled or position.by_hand:
            return []
        idle = list(takewhile(lambda entry: entry.is_idle, reversed(log)))[::-1]
        last = log[: len(log) - len(idle)][-1:]
        return [
            *(sentence_start(r) for entry in last for r in entry.results[-2:]),
            *(e.title for e in idle),
        ]

    def _asked(self, prompt: Prompt | None) -> str:
        """What the turn has shown so far."""
        path, position = self._moment.path, self._position
        if position.by_hand:
            on, amount, _ = position.by_hand
            who = "you" if on == HERO_NUMBER else position.name_of(position.foe(on))
            had = position.points if on == HERO_NUMBER else position.foe(on).points
            return f"{amount} damage leaves {who} at {number(had - amount)}, after this roll."
        if not prompt or not (path or position.rolled):
            return f"{position.title}." if prompt and prompt.is_advice else ""
        told = in_a_row([*path, *filter(None, [position.rolled])])
        caption = (
            self._combat.caption(self._moment.halt.seen)
            if len(path) == 1 and not position.rolled
            else ""
        )
        so_far = f"{told} {caption}".strip()
        return f"{position.title}: {so_far}." if prompt.is_advice else sentence_start(f"{so_far}.")

    def _trend(self, now: Fraction | None) -> Markup:
        events = self._encounter.events if self._encounter else ()
        chances = [float(each) for each in (*(e.chance for e in events), now) if each is not None]
        steps = max(len(chances) - 1, 12)
        points = [(100 * at / steps, 100 * (1 - chance)) for at, chance in enumerate(chances)]
        return (
            render(
                "play/trend", points=points, began=Fraction(chances[0]), now=Fraction(chances[-1])
            )
            if len(chances) > 1
            else Markup()
        )

    def _at_hand(self, prompt: Prompt | None) -> Markup:
        state, setup, controls = self._state, self._state.setup, self._controls()
        if not self._encounter:
            declared, given = map(setup.calculator.input, self._before_it), setup.given()
            return render(
                "play/before_a_fight",
                lists={**dict(list(seats.lists_of(state, FOE).items())[:1]), **weapons_of(state)},
                controls=[control_of(each, given[each.name], given) for each in declared],
                first=control_of(setup.calculator.input(FIRST), given[FIRST]),
            )
        position, full = self._position, self._full
        left = controls[LEFT]._replace(label=f"Your {self._combat.points}, of {full}")
        if prompt is None:
            return render(
                "play/after_a_fight",
                left=left,
                points=sentence_start(self._combat.points),
                low=max(position.points, 1 - position.model.you.below_zero),
                full=full,
                has_points=position.you > 0,
                can_go_on=bool(position.out and position.you > 0 and position.standing),
            )
        return render(
            "play/in_a_fight",
            left=left,
            instead=[self._tap(each, prompt) for each in prompt.instead],
            as_a_list=len(prompt.instead) > _MOST_CHIPS_INSTEAD,
            taps=[self._tap(each, prompt) for each in prompt.buttons],
            are_totals=prompt.roll is not None and prompt.roll.source.labels is None,
        )

    def _tap(self, button: Button, prompt: Prompt) -> Tap:
        assert self._encounter
        chance = None if prompt.chance is None else round(float(prompt.chance), 4)
        rolled = [{"rolled": button.rolled}] if button.rolled else []
        value = json.dumps([len(self._encounter.events), chance, *button.labels, *rolled])
        note = "" if button.chance is None else percent(button.chance)
        return Tap(button.text, value, note, button.is_advised)
