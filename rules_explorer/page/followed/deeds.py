"""What each event does to a position: rolls, edits, corrections, and foes who come and go."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.errors import BadInput
from rules_explorer.fight.model import Conditions, State
from rules_explorer.fight.moment import Moment
from rules_explorer.fight.pools import Pool, Reach
from rules_explorer.fight.turns import FIRST_FOE, YOU, Call
from rules_explorer.page.followed.encounter import (
    FOES_NAME,
    Encounter,
    Event,
    facts_followed,
    owners_in,
)
from rules_explorer.page.followed.position import (
    DOWN,
    GONE,
    HERO_NUMBER,
    BlowByHand,
    Friend,
    Position,
    TableFoe,
    fight_in,
    harm_for,
    points_in,
)
from rules_explorer.question.combat import combat_of
from rules_explorer.question.inputs import Choice, Given, Input, Number, Value
from rules_explorer.question.marks import marks_in
from rules_explorer.rolls.tree import NOTHING
from rules_explorer.words import number, sentence_start

LEFT, TURN = "now_left", "now_turn"
_TURNS = {"yours": YOU, "theirs": FIRST_FOE}
_NEAREST, _STANDING = "now_nearest", "now_standing"
"""These, and an edit of the foe's name, are only in fights stored beside party file 3."""
MOST_STANDING, MOST_FRIENDS = 30, 5


@lru_cache(maxsize=8)
def position_of(game: Game, encounter: Encounter) -> Position:
    return reduce(_after, encounter.events, _beginning(game, encounter.start))


@lru_cache(maxsize=8)
def _beginning(game: Game, start: Given) -> Position:
    facts = facts_followed(game, {n: v for n, v in vars(start).items() if n != FOES_NAME})
    inputs, kind = _of_a_foe(game, vars(start)), str(vars(start).get(FOES_NAME, ""))
    fight = fight_in(game, facts, inputs)
    (fighter,), numbers = fight.foes.fighters, tuple(range(1, int(facts[COUNT]) + 1))
    foes = tuple(TableFoe(each, kind, inputs, fighter) for each in numbers)
    condition = fight.start.condition
    for each in marks_in(fight):
        if value := facts.get(each.input.name):
            condition = each.set_in(condition, value)
    model = replace(fight, foes=Pool((fighter,) * len(foes)))
    state = model.state(condition=condition, foes=model.foes.total)
    own = {name: value for name, value in facts.items() if name not in owners_in(game).foe}
    position = Position(game, own, foes, state.you, model, numbers, Moment(model, state))
    position = position.laid_out(model, state)
    return position.at(position.moment)


def _of_a_foe(game: Game, values: Mapping[str, Value]) -> Given:
    return Given(game.off_default({n: v for n, v in values.items() if n in owners_in(game).foe}))


@lru_cache(maxsize=1024)
def _after(position: Position, event: Event) -> Position:
    position = _told(_edited(position, vars(event.edits)), event.labels)
    if not event.deed:
        return position
    verb, *told = event.deed
    return _DEEDS[str(verb)](position, *told, *([event.newcomer] * (verb in _OF_A_NEWCOMER)))


def _told(position: Position, labels: tuple[str, ...]) -> Position:
    if labels and position.by_hand:
        return _landed(
            position, position.by_hand._replace(moment=position.by_hand.moment.on(labels))
        )
    while labels and not position.moment.state.is_over:
        node, moment = position.moment.halt.node, position.moment
        if not isinstance(node, Call) or labels[0] in node.actions:
            return position.at(moment.on(labels))
        position = position.at(moment.on([node.assumed]))  # it was stored before this was asked
    return position


def _settled(
    before: Position, position: Position, state: State | None = None, *, anew: bool = False
) -> Position:
    """With a model for it. The turn goes on from where it was, if it is between the same two."""
    state = state or before.moment.state
    position = position.rebuilt(state) if anew else position.laid_out(position.model, state)

    def turn_of(each: Position) -> object:
        whose, foe = each.moment.state.whose, each.acting_foe or next(iter(each.standing), None)
        return foe and foe.number, whose._replace(place=0) if whose.is_foe else whose

    if position.moment.state.is_over or turn_of(position) != turn_of(before):
        return position.at(position.moment)
    return replace(position.at(position.moment.on(before.moment.path)), rolled=before.rolled)


# Edits and corrections


def corrections(position: Position, full: int) -> dict[Input, Value]:
    """The hero's points, the turn, and the marks on him and on the foe whom he faces."""
    fight, state = position.model, position.moment.state
    label, low = (
        sentence_start(combat_of(fight).points),
        min(-fight.you.below_zero, position.points),
    )
    turns = {"yours": "Yours", "theirs": "The foes'"}
    found: dict[Input, Value] = {
        Number(LEFT, label, full, low, max(full, position.points)): position.points,
        Choice(TURN, "Whose turn", "yours", turns): "theirs" if state.whose.is_foe else "yours",
    }
    now = state.condition._replace(foe=position.target.fighter.condition)
    return found | {each.input: each.value_in(now) for each in marks_in(fight)}


def _edited(before: Position, edits: Mapping[str, Value]) -> Position:
    if not edits:
        return before
    game, state = before.game, before.moment.state
    facts = {**before.facts, **{name: v for name, v in edits.items() if name in before.facts}}
    position = _with_foes_edited(replace(before, facts=facts), edits)
    if LEFT in edits:
        you = int(edits[LEFT]) + before.model.you.below_zero
    else:
        you = before.you + points_in(game, facts) - points_in(game, before.facts)
        you = points_in(game, facts) if game.harmed and game.harmed.name in edits else you
    # One who was out only for want of points is back once he has some.
    out = (
        before.out * (before.you > 0)
        if you > 0
        else combat_of(before.model).why_out(NOTHING, has_points=False)
    )
    position = replace(position, you=you, out=out, facts=facts | harm_for(game, facts, you))
    now = Conditions(state.condition.you, position.target.fighter.condition, state.condition.memory)
    for each in marks_in(before.model):
        if each.input.name in edits:
            now = each.set_in(now, edits[each.input.name])
    position = position.with_foe(position.target.having(condition=now.foe))
    is_afresh = "hold_out" in edits or FOES_NAME in edits or _STANDING in edits or COUNT in edits
    state = state._replace(condition=now, whose=_TURNS.get(str(edits.get(TURN)), state.whose))
    position = position.logging("By hand", *_edits_told(before, edits))
    if TURN in edits:
        before = replace(before, moment=replace(before.moment, path=()), rolled="")
    return _settled(
        before,
        position,
        _with_rounds_left(state, afresh="hold_out" in edits) if is_afresh else state,
        anew=True,
    )


def _with_rounds_left(state: State, *, afresh: bool = False) -> State:
    """For a fight that may have been won. A fight's own rounds are the most that it then has."""
    rounds = state.ahead.rounds * (not afresh) or _MANY_ROUNDS
    return state._replace(ahead=state.ahead._replace(rounds=rounds))


_MANY_ROUNDS = 10**6


def _edits_told(before: Position, edits: Mapping[str, Value]) -> list[str]:
    known = {**before.game.inputs, **{each.name: each for each in corrections(before, 0)}}
    return [f"{known[n].label}: {known[n].show(v)}" for n, v in edits.items() if n in known] or [
        "the foes"
    ]


def _with_foes_edited(position: Position, edits: Mapping[str, Value]) -> Position:
    """An edit to a foe's numbers holds for all who are of his kind."""
    game, target = position.game, position.target
    inputs = _of_a_foe(game, {**vars(target.inputs), **edits})
    count = int(vars(inputs).get(COUNT, game.inputs[COUNT].default))
    if FOES_NAME in edits:
        everyone = tuple(each._replace(out=GONE) for each in position.foes)
        return _joined(replace(position, foes=everyone), str(edits[FOES_NAME]), count, inputs)
    alike = [each for each in position.foes if each[1:3] == target[1:3] and each.out != GONE]
    for nth, foe in enumerate(alike):
        foe = foe._replace(inputs=inputs, out=GONE if COUNT in edits and nth >= count else foe.out)
        if _STANDING in edits:
            is_down = nth < len(alike) - int(edits[_STANDING])
            foe = foe.having(lost=0)._replace(out=DOWN * is_down)
        position = position.with_foe(foe)
    if COUNT in edits:
        position = _joined(position, target.kind, count - len(alike), inputs)
    if _NEAREST in edits:
        position = position.with_foe(_with_points(position.target, int(edits[_NEAREST])))
    return position


def _joined(position: Position, kind: str, count: int, inputs: Given) -> Position:
    if len(position.standing) + count > MOST_STANDING:
        raise BadInput(f"A fight has up to {MOST_STANDING} foes standing. Take some away first.")
    alive = position.facts_if_up
    (fighter,), first = fight_in(position.game, alive, inputs).foes.fighters, len(position.foes) + 1
    more = (TableFoe(each, kind, inputs, fighter) for each in range(first, first + count))
    return replace(position, foes=(*position.foes, *more))


def _with_points(foe: TableFoe, points: int) -> TableFoe:
    most = foe.fighter.points
    lost = min(max(0, most - foe.fighter.below_zero - points), most)
    return foe.having(lost=lost)._replace(out=DOWN * (lost == most))


# Deeds


def _join(before: Position, kind: str, count: int, newcomer: Given) -> Position:
    position = _joined(before, kind, count, _of_a_foe(before.game, vars(newcomer)))
    names = (position.name_of(each) for each in position.foes[len(before.foes) :])
    return _with_more_foes(before, position.logging("By hand", *(f"{n} joins" for n in names)))


def _with_more_foes(before: Position, position: Position) -> Position:
    state = before.moment.state
    if state.ahead.foes:
        return _settled(before, position)
    return _settled(before, position, _with_rounds_left(state)._replace(whose=YOU), anew=True)


def _changing(before: Position, foe: TableFoe, told: str) -> Position:
    position = before.with_foe(foe).logging("By hand", f"{before.name_of(foe)} {told}")
    is_back = before.foe(foe.number).out and not foe.out
    return _with_more_foes(before, position) if is_back else _settled(before, position)


def _put_out(position: Position, number: int, how: str) -> Position:
    return _changing(position, position.foe(number)._replace(out=how), f"is {how}")


def _raise(position: Position, number: int) -> Position:
    foe, fresh = position.foe(number), position.model.foes.fighters[0].condition
    lost = min(foe.fighter.lost, foe.fighter.points - 1)
    condition = position.model.rules.freed(foe.fighter.condition, fresh)
    return _changing(
        position, foe.having(lost=lost, condition=condition)._replace(out=""), "is back"
    )


def _set_points(position: Position, which: int, points: int) -> Position:
    foe = _with_points(position.foe(which), points)
    return _changing(position, foe, "is down" if foe.out else f"has {number(foe.points)}")


def _turn_away(position: Position, number: int, is_elsewhere: int) -> Position:
    foe = position.foe(number).having(is_elsewhere=bool(is_elsewhere))
    return _changing(position, foe, "fights someone else" if is_elsewhere else "turns on you")


def _target(position: Position, number: int) -> Position:
    return _settled(position, replace(position, wanted=number))


def _hurt(position: Position, on: int, amount: int) -> Position:
    if position.by_hand:
        raise BadInput("First say how the roll for the last damage went.")
    fight, state = position.moment.fight, position.moment.state
    you = fight.you._replace(condition=state.condition.you)
    target = you if on == HERO_NUMBER else position.foe(on).fighter
    target = target._replace(band=target.band_at(position.you if target is you else target.left))
    turn = combat_of(fight).blow_by_hand(target, amount, is_on_a_foe=on != HERO_NUMBER)
    return _landed(position, BlowByHand(on, amount, position.moment.aside(turn)))


def _landed(before: Position, blow: BlowByHand) -> Position:
    on, _, moment = blow
    if moment.halt.node:
        return replace(before, by_hand=blow)
    position, state, outcome = replace(before, by_hand=None), before.moment.state, moment.halt.seen
    change = moment.turn.change.change
    if on == HERO_NUMBER:
        _, condition, dealt, *_ = change(outcome, None, state.condition.you)
        position = position.hurt(dealt, outcome)
        state = state._replace(condition=state.condition._replace(you=condition))
    else:
        foe = before.foe(on)
        _, condition, dealt, _, reach = change(outcome, None, foe.fighter.condition)
        if reach != Reach.ONE:
            dealt = foe.fighter.left - Pool((foe.fighter,)).after(foe.fighter.left, dealt, reach)
        position = position.with_foe(position.struck(foe, condition, dealt, outcome))
    results = list(position.losses_since(before)) or ["no change"]
    return _settled(before, position.logging("Damage by hand", *results, labels=moment.path), state)


def _recover(before: Position) -> Position:
    if not before.out or before.you < 1:
        return before
    state = before.moment.state
    you = before.model.rules.freed(state.condition.you, before.model.you.condition)
    state = state._replace(condition=state.condition._replace(you=you), whose=YOU)
    return _settled(before, replace(before, out="").logging("By hand", "you fight on"), state)


def _befriend(before: Position, name: str, is_helping: int, newcomer: Given) -> Position:
    if len(before.friends) == MOST_FRIENDS:
        raise BadInput(f"A fight has up to {MOST_FRIENDS} friends.")
    friends = *before.friends, Friend(name, newcomer, bool(is_helping))
    return _settled(before, replace(before, friends=friends), anew=True)


def _help(before: Position, place: int, is_helping: int) -> Position:
    friends = list(before.friends)
    friends[place] = friend = friends[place]._replace(is_helping=bool(is_helping))
    told = f"{friend.name} {'helps you' if is_helping else 'stops helping you'}"
    position = replace(before, friends=tuple(friends)).logging("By hand", told)
    return _settled(before, position, anew=True)


_DEEDS: Mapping[str, Callable[..., Position]] = {
    "join": _join,
    "target": _target,
    "hurt": _hurt,
    "points": _set_points,
    "fell": lambda position, number: _put_out(position, number, DOWN),
    "remove": lambda position, number: _put_out(position, number, GONE),
    "raise": _raise,
    "elsewhere": _turn_away,
    "recover": _recover,
    "rolled": lambda position, shown: replace(position, rolled=shown),
    "friend": _befriend,
    "helps": _help,
}
_OF_A_NEWCOMER: tuple[Any, ...] = "join", "friend"
