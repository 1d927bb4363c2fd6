"""An encounter: how a fight began, and a list of what happened. Its state follows from those."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from typing import NamedTuple

from rules_explorer.battles.lineup import fight_of, party_play_of
from rules_explorer.catalog.game import Game
from rules_explorer.errors import BadInput
from rules_explorer.fight.model import Fight
from rules_explorer.fight.moment import Moment
from rules_explorer.fight.pools import Progress
from rules_explorer.fight.turns import FIRST_FOE, YOU, Whose
from rules_explorer.question.calculator import given_for, legal_values
from rules_explorer.question.combat import Combat, combat_of
from rules_explorer.question.inputs import Choice, Given, Input, Layer, Number, Value
from rules_explorer.question.marks import marks_in, marks_of
from rules_explorer.words import sentence_start

FOES_NAME = "foe"
"""An edit of this brings fresh foes."""
LEFT, NEAREST, STANDING, TURN = "now_left", "now_nearest", "now_standing", "now_turn"
_TURNS = {"yours": YOU, "theirs": FIRST_FOE}


class Event(NamedTuple):
    edits: Given = Given({})
    """Inputs that have changed since the last, and corrections by hand."""
    labels: tuple[str, ...] = ()
    """Then the branches and actions that were taken."""
    chance: float | None = None
    """To win, as it was shown just before."""


class Encounter(NamedTuple):
    start: Given
    """The inputs that are off their defaults, and the foe's name."""
    events: tuple[Event, ...] = ()

    def then(self, event: Event) -> Encounter:
        return self._replace(events=(*self.events, event))


class LogEntry(NamedTuple):
    title: str
    labels: tuple[str, ...]

    @property
    def told(self) -> str:
        return in_a_row(self.labels)


def in_a_row(labels: Sequence[str]) -> str:
    return ("; " if any("," in label for label in labels) else ", ").join(labels)


def combat_in(game: Game) -> type[Combat]:
    return party_play_of(game).combat


def facts_followed(game: Game, values: Mapping[str, Value], foe: str) -> dict[str, Value]:
    """Out of a game's values, every fact that an encounter goes by."""
    calculator = fight_of(game)
    given = given_for(calculator, legal_values(calculator, values)[0])
    inputs = (each.input for each in marks_of(combat_in(game).condition))
    marks = {each.name: each.default for each in inputs if each.name in game.inputs}
    return {**{n: values.get(n, v) for n, v in marks.items()}, **vars(given), FOES_NAME: foe}


@dataclass(frozen=True, eq=False)
class Position:
    """Where an encounter stands. Its fight is solved anew only after an edit."""

    game: Game
    moment: Moment
    facts: Mapping[str, Value]
    """With the hero's state as it is now."""
    log: tuple[LogEntry, ...] = ()

    @property
    def corrections(self) -> dict[Input, Value]:
        """All of the state that can be put right by hand, as it stands."""
        fight, state = self.moment.fight, self.moment.state
        foes, down = fight.foes, min(fight.foes.place(state.foes), len(fight.foes.fighters) - 1)
        low, foe = fight.you.below_zero, foes.fighters[down]
        pool = self.game.inputs.get(self.game.pool)
        most = pool.high if isinstance(pool, Number) else fight.you.points - low
        nearest = foes.nearest(state.foes) if state.foes else 1
        label, turns = (
            sentence_start(combat_of(fight).points),
            {"yours": "Yours", "theirs": "The foes'"},
        )
        found: dict[Input, Value] = {
            Number(LEFT, label, 1, 1 - low, most): max(1, state.you) - low,
            Number(
                NEAREST, "Nearest foe", 1, 1 - foe.below_zero, foe.points - foe.below_zero
            ): nearest - foe.below_zero,
            Number(STANDING, "Foes standing", 0, 0, len(foes.fighters)): foes.standing(state.foes),
            Choice(TURN, "Whose turn", "yours", turns): "theirs" if state.whose.is_foe else "yours",
        }
        return found | {each.input: each.value_in(state.condition) for each in marks_in(fight)}

    @property
    def heros_state(self) -> dict[str, Value]:
        """The part of the facts that the other questions read too."""
        harm = self.game.harmed
        kept = {each.name for each in self.corrections} | {*combat_in(self.game).counters}
        names = (n for n, e in self.game.inputs.items() if n in kept and e.layer is Layer.STATE)
        return {name: self.facts[name] for name in (*names, *([harm.name] if harm else []))}

    def edits_to(self, facts: Mapping[str, Value]) -> dict[str, Value]:
        return {name: value for name, value in facts.items() if self.facts.get(name) != value}

    def edited(self, edits: Mapping[str, Value]) -> Position:
        if not edits:
            return self
        before = self.moment
        facts = {**self.facts, **{n: v for n, v in edits.items() if n in self.facts}}
        if LEFT in edits:
            facts |= _harm(self.game, facts, int(edits[LEFT]) + before.fight.you.below_zero)
        fight = _fight(self.game, facts)
        is_fresh = FOES_NAME in edits
        condition = before.state.condition
        for each in marks_in(fight):
            if each.input.name in edits:
                condition = each.set_in(condition, edits[each.input.name])
        foes = _foes_left(before, fight, edits)
        if is_fresh or fight.foes.place(foes) != before.fight.foes.place(before.state.foes):
            condition = fight.next_foe(condition)
        later_fights, rounds = map(min, fight.start.ahead[:2], before.state.ahead[:2])
        if "hold_out" in edits or not rounds:
            rounds = fight.start.ahead.rounds
        state = fight.start._replace(
            condition=condition,
            ahead=Progress(later_fights, rounds if foes else 0, foes),
            whose=_within(fight, foes, _TURNS.get(str(edits.get(TURN)), before.state.whose)),
            you=fight.start.you if before.state.you or _heals(self.game, edits) else 0,
        )
        moment = Moment(replace(fight, joined_at=state), state)
        keeps_its_turn = not state.is_over and not is_fresh and TURN not in edits
        return replace(self, facts=facts).at(moment.on(before.path) if keeps_its_turn else moment)

    def at(self, moment: Moment) -> Position:
        """Past any turn that is over, or in which there is nothing to tell."""
        log = self.log
        for _ in range(_MOST_IDLE_TURNS):
            if moment.state.is_over or moment.halt.node:
                break
            log = (*log, LogEntry(sentence_start(moment.turn.title), moment.path))
            moment = moment.after_the_turn()
        position = replace(self, moment=moment, log=log)
        return replace(position, facts={**self.facts, **position._facts_of_the_state()})

    def _facts_of_the_state(self) -> dict[str, Value]:
        """Of one who is out, the pool stays as it was: the rules do not always empty it."""
        state = self.moment.state
        facts = {
            each.name: value
            for each, value in self.corrections.items()
            if each.name in self.facts and self.game.inputs[each.name].layer is Layer.STATE
        }
        facts |= dict(zip(combat_in(self.game).counters, state.counters, strict=False))
        return facts | _harm(self.game, self.facts, state.you) if state.you else facts


_MOST_IDLE_TURNS = 200


@lru_cache(maxsize=8)
def position_of(game: Game, encounter: Encounter) -> Position:
    return reduce(_after, encounter.events, _beginning(game, encounter.start))


@lru_cache(maxsize=8)
def _beginning(game: Game, start: Given) -> Position:
    inputs = {name: value for name, value in vars(start).items() if name != FOES_NAME}
    facts = facts_followed(game, inputs, str(vars(start).get(FOES_NAME, "")))
    fight = _fight(game, facts)
    condition = fight.start.condition
    for each in marks_in(fight):
        if value := facts.get(each.input.name):
            condition = each.set_in(condition, value)
    fight = fight.joined(condition=condition) if condition != fight.start.condition else fight
    moment = Moment(fight, fight.start)
    return Position(game, moment, facts).at(moment)


@lru_cache(maxsize=1024)
def _after(position: Position, event: Event) -> Position:
    position = position.edited(vars(event.edits))
    if position.moment.state.is_over or not event.labels:
        return position
    return position.at(position.moment.on(event.labels))


def _fight(game: Game, facts: Mapping[str, Value]) -> Fight:
    calculator = fight_of(game)
    given = given_for(calculator, facts)
    fight = calculator.option(party_play_of(game).ours(given)).rule(calculator.facts(given))
    if not isinstance(fight, Fight):
        raise BadInput("You are beaten already. Reset your state on the Sheet, or heal.")
    return fight


def _harm(game: Game, facts: Mapping[str, Value], left: int) -> dict[str, Value]:
    harm = game.harmed
    assert harm
    if harm.harm < 0:
        return {harm.name: left}
    unhurt = _fight(game, {**facts, harm.name: 0}).start.you  # less what else has cost him points
    return {harm.name: max(0, unhurt - left)}


def _heals(game: Game, edits: Mapping[str, Value]) -> bool:
    harm = game.harmed
    return LEFT in edits or (harm is not None and harm.name in edits)


def _foes_left(before: Moment, fight: Fight, edits: Mapping[str, Value]) -> int:
    """As many are down as before, and the nearest has lost as much, unless the edits say."""
    old, foes, points = before.fight.foes, fight.foes.fighters, before.state.foes
    down = old.place(points)
    lost = old.fighters[down].points - old.nearest(points) if points else 0
    if FOES_NAME in edits:
        down = lost = 0
    if STANDING in edits:
        down, lost = max(0, len(foes) - int(edits[STANDING])), 0
    if down >= len(foes):
        return 0
    nearest = foes[down].points - lost
    if NEAREST in edits:
        nearest = int(edits[NEAREST]) + foes[down].below_zero
    return min(max(nearest, 1), foes[down].points) + sum(foe.points for foe in foes[down + 1 :])


def _within(fight: Fight, foes: int, whose: Whose) -> Whose:
    """The turn of one who has left the fight passes to the next."""
    if not whose.is_foe and whose.place < fight.turns_of_your_side:
        return whose
    place = max(whose.place * whose.is_foe, fight.foes.place(foes))
    if place >= len(fight.foes.fighters):
        return YOU
    goes_on = place == whose.place and whose.step < fight.foes.fighters[place].steps
    return Whose(True, place, whose.step * goes_on)
