"""The phone page's parts while it follows a fight."""

import json
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from rules_explorer.battles.lineup import FIRST, party_play_of
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.fight.turns import YOU
from rules_explorer.page import seats
from rules_explorer.page.controls import Control, control_of
from rules_explorer.page.encounter import LEFT, NEAREST, STANDING, in_a_row
from rules_explorer.page.html import render
from rules_explorer.page.state import PageState
from rules_explorer.play.following import encounter_in, position_in
from rules_explorer.play.layout import Chip, chip_of, chips_of, marked
from rules_explorer.play.prompt import Button, Prompt, chance_at, headline_of, prompt_at
from rules_explorer.question.combat import combat_of
from rules_explorer.question.inputs import Choice
from rules_explorer.question.marks import marks_in
from rules_explorer.rolls.tree import Roll
from rules_explorer.words import percent, sentence_start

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
        return [control for name, control in self._controls().items() if name not in asked]

    def answer(self) -> dict[str, Markup]:
        """It may have to solve the fight."""
        is_on = self._encounter is not None and not self._moment.state.is_over
        prompt = prompt_at(self._moment) if is_on else None
        chance = prompt.chance if prompt else chance_at(self._moment)
        return {
            "advice": self._advice(prompt, chance),
            "trend": self._trend(chance),
            "controls": self._at_hand(prompt),
            "odds": render("play/log", log=self._position.log[::-1], chance=chance),
        }

    def chips(self) -> list[Chip]:
        """The hero's state as the fight has it, and then whatever else changes the advice."""
        state, now = self._state, self._moment.state
        own = {each.input: each.value_in(now.condition) for each in marks_in(self._moment.fight)}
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
        return {e.name: control_of(e, v) for e, v in self._position.corrections.items()}

    def _advice(self, prompt: Prompt | None, chance: Fraction) -> Markup:
        moment, setup = self._moment, self._state.setup
        if prompt:
            headline = headline_of(moment, prompt, self._title())
        elif self._encounter:
            headline = "You have won." if chance else "You are out of the fight."
        else:
            headline = "Who strikes first?"
        followed, caveats = self._position.heros_state, setup.asked.caveats
        left_out = tuple(each for each in caveats.left_out if each.name not in followed)
        since = self._position.log[len(self._position.log) - self._idle_turns() :]
        return render(
            "play/fight_advice",
            headline=marked(headline),
            asked=self._asked(prompt),
            chance=None if moment.state.is_over else chance,
            first=None
            if self._encounter
            else setup.calculator.input(FIRST).show(setup.given()[FIRST]),
            dice=self._working(prompt.roll) if prompt and prompt.roll else "",
            left="" if prompt else self._left(),
            idle=[entry.title for entry in since] if self._encounter else [],
            caveats=() if moment.state.is_over else caveats._replace(left_out=left_out).sentences(),
            asks=() if self._encounter else caveats.asks,
        )

    def _working(self, roll: Roll) -> str:
        sums = [f"{roll.source.throws.name} against {s}" for s in roll.source.scores if s.terms]
        aid = self._combat.counter_adds(roll) if any(self._moment.state.counters) else ""
        return ". ".join(filter(None, (*sums[:1], aid)))

    @property
    def _full(self) -> int:
        return self._state.numbers.seats[HERO].full or int(self._controls()[LEFT].span[1])

    def _left(self) -> str:
        """Between fights, where no control shows it."""
        left, full = self._controls()[LEFT], self._full
        is_hurt = self._moment.state.you and left.value != full
        return f"{left.label}: {left.shown} of {full}." if is_hurt else ""

    def _idle_turns(self) -> int:
        """How many have just passed with nothing to tell."""
        log = self._position.log
        told = next((back for back, entry in enumerate(reversed(log)) if entry.labels), len(log))
        return 0 if self._moment.path else told

    def _title(self) -> str:
        moment, nouns = self._moment, self._state.game.nouns
        title, (is_foe, place, step) = sentence_start(moment.turn.title), moment.state.whose
        foes, name = moment.fight.foes, self._state.numbers.seats[FOE].name
        if not is_foe or moment.turn.covers > 1:
            return title
        who = sentence_start(nouns[name][0].split(" ", 1)[1]) if name in nouns else name or "Foe"
        down, standing = foes.place(moment.state.foes), foes.standing(moment.state.foes)
        number = f" {place - down + 1} of {standing}" if standing > 1 else ""
        return f"{who}{number} {moment.turn.does}{' again' * (step > 0)}"

    def _asked(self, prompt: Prompt | None) -> str:
        """What the turn has shown so far."""
        if not (prompt and (self._moment.path or prompt.advised)):
            return ""
        told = in_a_row(self._moment.path)
        caption = (
            self._combat.caption(self._moment.halt.seen) if len(self._moment.path) == 1 else ""
        )
        so_far = f"{told} {caption}".strip()
        return (
            f"{self._title()}: {so_far}."
            if prompt.advised and so_far
            else sentence_start(so_far and f"{so_far}.")
        )

    def _trend(self, now: Fraction) -> Markup:
        events = self._encounter.events if self._encounter else ()
        chances = [*(each.chance for each in events if each.chance is not None), float(now)]
        steps = max(len(chances) - 1, 12)
        points = [(100 * at / steps, 100 * (1 - chance)) for at, chance in enumerate(chances)]
        return (
            render("play/trend", points=points, began=Fraction(chances[0]), now=now)
            if events
            else Markup()
        )

    def _at_hand(self, prompt: Prompt | None) -> Markup:
        state, setup, controls = self._state, self._state.setup, self._controls()
        if not self._encounter:
            declared, given = map(setup.calculator.input, self._before_it), setup.given()
            return render(
                "play/before_a_fight",
                lists=dict(list(seats.lists_of(state, FOE).items())[:1]),
                controls=[control_of(each, given[each.name], given) for each in declared],
                first=control_of(setup.calculator.input(FIRST), given[FIRST]),
            )
        full = self._full
        if prompt is None:
            left = controls[LEFT]
            is_up = self._moment.state.you > 0
            return render(
                "play/after_a_fight",
                left=left,
                low=left.value if is_up else 1,
                full=full,
                is_up=is_up,
            )
        standing = controls[STANDING].value
        nearest = "The foe" if standing == 1 else f"Nearest of {standing} foes"
        roll = prompt.roll
        return render(
            "play/in_a_fight",
            pools=[
                controls[LEFT]._replace(label=f"Your {self._combat.points}, of {full}"),
                controls[NEAREST]._replace(label=nearest),
            ],
            instead=[self._tap(each, prompt) for each in prompt.instead],
            as_a_list=len(prompt.instead) > _MOST_CHIPS_INSTEAD,
            taps=[self._tap(each, prompt) for each in prompt.buttons],
            are_totals=roll is not None and roll.source.labels is None,
        )

    def _tap(self, button: Button, prompt: Prompt) -> Tap:
        assert self._encounter
        value = json.dumps(
            [len(self._encounter.events), round(float(prompt.chance), 4), *button.labels]
        )
        note = "" if button.chance is None else percent(button.chance)
        return Tap(button.text, value, note, button.is_advised)
