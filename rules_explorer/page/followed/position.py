"""Where an encounter stands, as the table has it: everyone's true points and condition.

The solver is given a *model* of that. It knows the points of every foe, but the condition only of
the one whom the hero faces.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from rules_explorer.battles.lineup import fight_of, party_play_of
from rules_explorer.catalog.game import Game
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.errors import BadInput
from rules_explorer.fight.model import Fight, State, Transition
from rules_explorer.fight.moment import Moment
from rules_explorer.fight.pools import EVERYTHING, AnyFighter, Pool
from rules_explorer.fight.turns import FIRST_FOE, YOU, Whose
from rules_explorer.page.followed.encounter import combat_in, owners_in
from rules_explorer.question.calculator import given_for
from rules_explorer.question.combat import combat_of
from rules_explorer.question.inputs import Given, Layer, Value
from rules_explorer.question.marks import marks_in
from rules_explorer.rolls.tree import Outcome
from rules_explorer.words import number, sentence_start

HERO_NUMBER = 0
"""The foes are numbered from 1, in the order that they came."""
DOWN, GONE = "down", "gone"
_MOST_IDLE_TURNS = 200


class TableFoe(NamedTuple):
    number: int
    kind: str
    """His character's name, which may be none."""
    inputs: Given
    fighter: AnyFighter
    """With his condition, and all the points that he has lost."""
    out: str = ""
    """What has put him out of the fight, if anything has."""

    @property
    def points(self) -> int:
        """As his sheet counts them."""
        return self.fighter.left - self.fighter.below_zero

    def having(self, **changes: Any) -> TableFoe:
        return self._replace(fighter=self.fighter._replace(**changes))


class Friend(NamedTuple):
    name: str
    inputs: Given
    is_helping: bool


class LogEntry(NamedTuple):
    title: str
    labels: tuple[str, ...] = ()
    results: tuple[str, ...] = ()

    @property
    def is_idle(self) -> bool:
        return not (self.labels or self.results)

    @property
    def told(self) -> str:
        return ". ".join(map(sentence_start, filter(None, (in_a_row(self.labels), *self.results))))


def in_a_row(labels: Sequence[str]) -> str:
    return ("; " if any("," in label for label in labels) else ", ").join(labels)


class BlowByHand(NamedTuple):
    """Damage that was entered by hand, while a roll that it calls for is still to be told."""

    on: int
    amount: int
    moment: Moment


@dataclass(frozen=True, eq=False)
class Position:
    game: Game
    facts: Mapping[str, Value]
    """All but the foes', with the hero's state as it is now."""
    foes: tuple[TableFoe, ...]
    """By their numbers."""
    you: int
    """His true points, as the engine counts them."""
    model: Fight
    line: tuple[int, ...]
    """The number of the foe at each place in the model."""
    moment: Moment
    """In the table's own fight, which is laid out as the model is."""
    out: str = ""
    wanted: int = 0
    """The foe whom he will turn to, once the foes' turn is over."""
    friends: tuple[Friend, ...] = ()
    rolled: str = ""
    """What the dice of this roll showed, while he has yet to say if he spends Hope on it."""
    by_hand: BlowByHand | None = None
    log: tuple[LogEntry, ...] = ()

    def foe(self, number: int) -> TableFoe:
        return self.foes[range(1, len(self.foes) + 1).index(number)]

    @property
    def standing(self) -> list[TableFoe]:
        """In line, with the one whom he faces first."""
        line = self.line[self.model.foes.place(self.moment.state.foes) :]
        joined = (each.number for each in self.foes if each.number not in line)
        return [each for each in map(self.foe, (*line, *joined)) if not each.out]

    @property
    def target(self) -> TableFoe:
        """With nobody standing, the last to have come."""
        wanted = [each for each in self.standing if each.number == self.wanted]
        return next(iter((*wanted, *self.standing)), self.foes[-1])

    @property
    def points(self) -> int:
        """The hero's, as his sheet counts them."""
        below_zero = self.model.you.below_zero
        return self.you - below_zero if below_zero else max(0, self.you)

    @property
    def acting_foe(self) -> TableFoe | None:
        is_foe, place, _ = self.moment.state.whose
        return self.foe(self.line[place]) if is_foe and place < len(self.line) else None

    def name_of(self, foe: TableFoe) -> str:
        """Those of one kind are numbered."""
        nouns, alike = self.game.nouns, [e.number for e in self.foes if e.kind == foe.kind]
        name = nouns[foe.kind][0].split(" ", 1)[1] if foe.kind in nouns else foe.kind or "foe"
        name = name if foe.kind and foe.kind not in nouns else sentence_start(name)
        return f"{name} {alike.index(foe.number) + 1}" if len(alike) > 1 else name

    @property
    def title(self) -> str:
        """Of the turn."""
        (is_foe, place, step), turn = self.moment.state.whose, self.moment.turn
        if (foe := self.acting_foe) and turn.covers == 1:
            return f"{self.name_of(foe)} {turn.does}{' again' * (step > 0)}"
        helping = [each.name for each in self.friends if each.is_helping]
        if not is_foe and (nth := place - self.model.turns_of_your_side) >= -len(helping):
            return f"{helping[nth]} {turn.does}"
        return sentence_start(turn.title)

    @property
    def heros_state(self) -> dict[str, Value]:
        """The part of the facts that the other questions read too."""
        harm = self.game.harmed
        kept = {each.input.name for each in marks_in(self.model)} | {*combat_in(self.game).counters}
        names = (n for n, e in self.game.inputs.items() if n in kept and e.layer is Layer.STATE)
        return {name: self.facts[name] for name in (*names, *([harm.name] if harm else []))}

    @property
    def facts_if_up(self) -> dict[str, Value]:
        """With at least a point left, since a beaten hero has no fight to lay out."""
        return {**self.facts, **harm_for(self.game, self.facts, max(1, self.you))}

    def with_foe(self, foe: TableFoe) -> Position:
        return replace(self, foes=(*self.foes[: foe.number - 1], foe, *self.foes[foe.number :]))

    def logging(self, title: str, *results: str, labels: tuple[str, ...] = ()) -> Position:
        return replace(self, log=(*self.log, LogEntry(title, labels, results)))

    def losses_since(self, before: Position) -> Iterable[str]:
        """In words."""
        points = combat_of(self.model).points
        if lost := before.points - self.points:
            change = f"you {'lose' if lost > 0 else 'regain'} {abs(lost)} {points}"
            yield f"{change}, and have {number(self.points)}"
        if self.out and not before.out:
            yield f"you are {self.out}"
        for was, now in zip(before.foes, self.foes, strict=False):
            lost, name = was.points - now.points, self.name_of(now)
            if now.out and not was.out:
                yield f"{name} is {now.out}"
            elif lost > 0:
                yield f"{name} loses {lost}, and has {number(now.points)}"

    # Turns

    def at(self, moment: Moment) -> Position:
        """Past any turn that is over, or in which there is nothing to tell."""
        position = replace(self, moment=moment, rolled="")
        for _ in range(_MOST_IDLE_TURNS):
            if position.moment.state.is_over or position.moment.halt.node:
                break
            position = position._after_the_turn()
        return replace(position, facts={**position.facts, **position._facts_of_the_state()})

    def state_after(self, transition: Transition) -> State:
        """In the model, where only the foe whom he faces can be hurt."""
        if self._other_foe_acting:
            transition = transition._replace(shift=transition.shift._replace(dealt=0))
        return self.model.after(self.moment.state, self.moment.turn.covers, transition)

    @property
    def _other_foe_acting(self) -> TableFoe | None:
        foe = self.acting_foe
        return foe if foe and self.standing and foe.number != self.standing[0].number else None

    def _after_the_turn(self) -> Position:
        moment, outcome = self.moment, self.moment.halt.seen
        transition = moment.table.outline.transition(outcome)
        state, (taken, dealt, reach, *_) = self.state_after(transition), transition.shift
        position = self.hurt(taken, outcome)
        if other := self._other_foe_acting:
            you = moment.state.condition.you
            own = moment.turn.change.change(outcome, other.fighter.condition, you)
            position = position.with_foe(self.struck(other, own.by, own.taken, outcome))
        elif state.ahead.later_fights < moment.state.ahead.later_fights:
            for foe, fresh in zip(map(self.foe, self.line), self.model.foes.fighters, strict=False):
                position = position.with_foe(foe._replace(fighter=fresh, out=""))
        elif moment.state.foes:
            pool, standing = self.model.foes, self.standing
            left = pool.after(moment.state.foes, dealt, reach)
            felled = pool.place(left) - pool.place(moment.state.foes)
            for foe in standing[:felled]:
                fallen = self.struck(foe, foe.fighter.condition, dealt, outcome)
                position = position.with_foe(fallen._replace(out=fallen.out or DOWN))
            for foe in standing[felled : felled + 1]:
                condition = foe.fighter.condition if felled else transition.condition.foe
                lost = foe.fighter.points - pool.nearest(left)
                position = position.with_foe(foe.having(condition=condition, lost=lost))
        # Of the turns with no roll, only those of the hero and his own foes are news.
        is_news = not self.acting_foe.fighter.is_elsewhere if self.acting_foe else False
        if moment.path or is_news or moment.state.whose == YOU or position.you != self.you:
            position = position.logging(
                self.title, *position.losses_since(self), labels=moment.path
            )
        return position.laid_out(self.model, state)

    def hurt(self, taken: int, outcome: Outcome) -> Position:
        """The hero. A blow that puts him out still takes only its own points."""
        is_out, points = divmod(taken, EVERYTHING) if taken > 0 else (0, taken)
        you = min(self.you - points, max(self.you, self.model.you.points))
        out = (
            combat_of(self.model).why_out(outcome, has_points=you > 0) if is_out or you < 1 else ""
        )
        return replace(self, you=you, out=self.out or out)

    def struck(self, foe: TableFoe, condition: Any, loss: int, outcome: Outcome) -> TableFoe:
        is_out, points = divmod(loss, EVERYTHING)
        foe = foe.having(
            condition=condition, lost=min(foe.fighter.points, foe.fighter.lost + points)
        )
        if not foe.fighter.left:
            return foe._replace(out=DOWN)
        why = combat_of(self.model).why_out(outcome, has_points=True)
        return foe._replace(out=why) if is_out else foe

    def _facts_of_the_state(self) -> dict[str, Value]:
        state, inputs = self.moment.state, self.game.inputs
        facts = {
            name: each.value_in(state.condition)
            for each in marks_in(self.model)
            if (name := each.input.name) in self.facts and inputs[name].layer is Layer.STATE
        }
        facts |= dict(zip(combat_in(self.game).counters, state.counters, strict=False))
        return facts | harm_for(self.game, self.facts, self.you)

    # The model

    def rebuilt(self, state: State) -> Position:
        """After a change to the facts or to his friends. Of `state` it keeps the turn, the
        conditions and the rounds."""
        game, alive = self.game, self.facts_if_up
        position = self
        for foe in self.foes:
            fresh = fight_in(game, alive, foe.inputs).foes.fighters[0]
            _, condition, *_ = old = foe.fighter
            lost = min(old.lost, fresh.points - (not foe.out))
            own = fresh._replace(condition=condition, lost=lost, is_elsewhere=old.is_elsewhere)
            position = position.with_foe(foe._replace(fighter=own))
        fight = fight_in(game, alive, self.target.inputs)
        helpers = (self._as_an_ally(each) for each in self.friends if each.is_helping)
        fight = replace(fight, allies=(*fight.allies, *helpers), foes=self.model.foes)
        later_fights, rounds = map(min, fight.start.ahead[:2], state.ahead[:2])
        ahead = state.ahead._replace(later_fights=later_fights, rounds=rounds)
        return position.laid_out(fight, state._replace(ahead=ahead, counters=fight.start.counters))

    def _as_an_ally(self, friend: Friend) -> AnyFighter | None:
        rulings = {n: v for n, v in self.facts.items() if self.game.inputs[n].layer is Layer.TABLE}
        fight = fight_in(self.game, {**rulings, **vars(friend.inputs)}, self.target.inputs)
        you, left = fight.you, fight.start.you
        if fight.rules.finds_thresholds:
            you = you._replace(thresholds=(left - 1, left))
        return fight.rules.as_an_ally(you._replace(band=you.band_at(left)))

    def laid_out(self, fight: Fight, state: State) -> Position:
        """With the model and the moment as the table has them now. `state` is in the old line."""
        standing, whose = self._in_order(state), state.whose
        fresh = self.model.foes.fighters[0].condition
        line, pool = self._pool([each.having(condition=fresh) for each in standing])
        first = len(line) - len(standing)
        if whose.is_foe and standing:
            to_act = [n for n in self.line[whose.place :] if not self.foe(n).out]
            is_the_same = to_act[:1] == list(self.line[whose.place : whose.place + 1])
            whose = Whose(True, line.index(to_act[0]), whose.step * is_the_same) if to_act else YOU
            whose = FIRST_FOE._replace(place=first) if self._none_has_acted(state) else whose
        elif not whose.is_foe and whose.place >= fight.turns_of_your_side:
            whose = FIRST_FOE._replace(place=first)
        places = {old: line.index(n) for old, n in enumerate(self.line) if n in line}
        memory = tuple(
            sorted(
                (name, places.get(at, at), n)
                for name, at, n in state.condition.memory
                if at < 0 or at in places
            )
        )
        condition = state.condition._replace(
            foe=standing[0].fighter.condition if standing else fresh, memory=memory
        )
        points = sum(each.fighter.left for each in standing) * (state.ahead.rounds > 0)
        ahead = state.ahead._replace(rounds=state.ahead.rounds * (points > 0), foes=points)
        state = State(condition, 0 if self.out else self.you, ahead, whose, state.counters)
        model = fight if pool is fight.foes else replace(fight, foes=pool)
        as_they_are = (
            own._replace(condition=foe.fighter.condition, band=own.band_at(own.left))
            for own, foe in zip(pool.fighters[first + 1 :], standing[1:], strict=False)
        )
        theirs = Pool((*pool.fighters[: first + 1], *as_they_are))
        moment = Moment(replace(model, foes=theirs, at_the_table=True, joined_at=state), state)
        wanted = self.wanted * (self.target not in standing[:1])
        return replace(self, model=model, line=line, moment=moment, wanted=wanted)

    def _none_has_acted(self, state: State) -> bool:
        first = self.model.foes.place(self.moment.state.foes)
        before = map(self.foe, self.line[first : state.whose.place])
        return not state.whose.step and all(each.out for each in before)

    def _in_order(self, state: State) -> list[TableFoe]:
        """He turns to another foe at once, unless that would undo the order of their attacks."""
        standing = self.standing
        if not state.whose.is_foe or self._none_has_acted(state):
            standing.sort(key=lambda each: each.number != self.wanted)
        if self.model.rules.like_foes_join:
            kinds = [each.fighter.kind for each in standing]
            standing.sort(key=lambda each: kinds.index(each.fighter.kind))
        return standing

    def _pool(self, standing: list[TableFoe]) -> tuple[tuple[int, ...], Pool]:
        """The model's own, as long as it still holds, so that the fight need not be solved anew."""
        old, numbers = self.model.foes.fighters, tuple(each.number for each in standing)
        if not standing:
            return self.line, self.model.foes
        nearest, *others = (each.fighter for each in standing)
        first = len(self.line) - len(standing)
        is_in_line = first >= 0 and (self.line[first:], old[first + 1 :]) == (numbers, (*others,))
        if is_in_line and old[first].kind == nearest.kind and nearest.lost >= old[first].lost:
            return self.line, self.model.foes
        return numbers, Pool((nearest._replace(lost=0), *others))


def fight_in(game: Game, facts: Mapping[str, Value], foe: Given) -> Fight:
    """Against one foe with these inputs."""
    own = {name: v for name, v in facts.items() if name not in owners_in(game).foe}
    return _fight(game, Given({**game.off_default(own), **vars(foe), COUNT: 1}))


@lru_cache(maxsize=64)
def _fight(game: Game, facts: Given) -> Fight:
    calculator = fight_of(game)
    given = given_for(calculator, vars(facts))
    fight = calculator.option(party_play_of(game).ours(given)).rule(calculator.facts(given))
    if not isinstance(fight, Fight):
        raise BadInput("You are beaten already. Reset your state on the Sheet, or heal.")
    return combat_of(fight).as_followed(fight)


def _unhurt(game: Game, facts: Mapping[str, Value]) -> int:
    """Where the points lost are counted: his points with none, less any that tiredness took."""
    assert game.harmed
    return fight_in(game, {**facts, game.harmed.name: 0}, Given({})).start.you


def points_in(game: Game, facts: Mapping[str, Value]) -> int:
    """As the engine counts them."""
    harm = game.harmed
    assert harm
    return int(facts[harm.name]) if harm.harm < 0 else _unhurt(game, facts) - int(facts[harm.name])


def harm_for(game: Game, facts: Mapping[str, Value], you: int) -> dict[str, Value]:
    """The fact that says so, as nearly as its range allows."""
    harm = game.harmed
    assert harm
    value = you if harm.harm < 0 else _unhurt(game, facts) - you
    return {harm.name: int(min(max(value, harm.low), harm.highest(Given(facts))))}
