"""Which defense to use in a duel, and how large a riposte: the map and the rule of thumb."""

from typing import Any, NamedTuple

from rules_explorer.games.gurps.duel import (
    GUARDS, RETREAT, STAY, WHETHER_TO_RETREAT, Duel, Edge, Guard,
)  # fmt: skip
from rules_explorer.games.gurps.duelists import turning_points
from rules_explorer.games.gurps.rules.guards import DEFENSES, HOW_TO_DEFEND, RETREATED
from rules_explorer.games.gurps.rules.wounds import MOST_SHOCK
from rules_explorer.rules import (
    FIRST_FOE, NOTHING, Advice, Advisor, Cue, DecisionState, Fight, Form, Given, Play, State,
    chance_in, coach_for, number, read, record,
)  # fmt: skip
from rules_explorer.rules.words import in_figures

MOST_COLUMNS, MOST_ROWS = 28, 6
_RIPOSTE_HUES = (3, 6, 7, 0)


@record()
class MappedBlow:
    shock: int = number("The foe's shock", 0, 0, MOST_SHOCK, name="now_foe_shock")


def guard_order(guard: Guard) -> str:
    return guard.name.lower() if guard.riposte else DEFENSES[guard.defense].order


class Plan(NamedTuple):
    """How to meet the first blow, and the rule of thumb."""

    guard: Guard
    retreats: bool
    rule_of_thumb: str
    may_parry: bool


def plan_for(duel: Duel) -> Plan | None:
    """None if no blow allows a defense."""
    fight = duel.played()
    coach, state = coach_for(fight), _his_turn(fight, fight.start.you, fight.start.foes, shock=0)
    if not coach.point(first := _blow_to_stop(coach, state)):
        return None
    thumb = coach.rule_of_thumb(_cues(duel))
    orders = {name: guard_order(guard) for name, guard in GUARDS.items()}
    action, defending = coach.plan(first, thumb, orders)
    retreating = "Always retreat." if duel.you.can_retreat else ""
    if habit := thumb.habits.get(WHETHER_TO_RETREAT):
        retreating = habit.in_words({RETREAT: "retreat", STAY: "save your retreat"})
        retreating = retreating.replace(
            "Retreat every time", "Retreat from the first hit of a round"
        )
    told = " ".join(filter(None, (defending, retreating, thumb.shortfall)))
    used = {GUARDS[name].defense for name in (action, *thumb.habits[HOW_TO_DEFEND].actions)}
    return Plan(GUARDS[action], bool(first.seen[RETREATED]), told, "parry" in used)


def advise(duel: Duel, settings: Given) -> Advice:
    shock = read(MappedBlow, settings).shock
    labels = {name: (name, _hue(guard)) for name, guard in GUARDS.items()}
    if not duel.points_left:
        return Advice("Your HP", "The foe's HP", {}, labels)
    fight, you, foe = duel.played(), duel.you, duel.foe
    behind = fight.foes.total - foe.fighter.points
    states = {
        (in_figures(yours - you.hp), in_figures(theirs - foe.hp)): _his_turn(
            fight, yours, behind + theirs, shock
        )
        for theirs in _levels(foe.fighter.points, foe.fighter.points, MOST_ROWS)
        for yours in _levels(fight.you.points, fight.start.you, MOST_COLUMNS)
    }
    coach = coach_for(fight.knowing(states.values()))
    blows = {place: _blow_to_stop(coach, state) for place, state in states.items()}
    tips = {place: coach.tip(now) for place, now in blows.items() if coach.point(now)}
    dodging = chance_in(duel.played(Play(always=(Guard("dodge").name,))))
    worth = coach.worth_of(coach.rule_of_thumb(_cues(duel)), dodging, "always dodging")
    worth += " Here the foe always attacks as if you used your best defense."
    if behind:
        worth += " The map is for the nearest foe's blow, while all of them stand."
    here = in_figures(duel.points_left - you.hp), in_figures(foe.hp)
    return Advice("Your HP", "The foe's HP", tips, labels, worth, here)


def _hue(guard: Guard) -> int:
    if guard.riposte:
        return _RIPOSTE_HUES[(guard.riposte - 1) % len(_RIPOSTE_HUES)]
    return DEFENSES[guard.defense].hue


def _levels(total: int, now: int, most: int) -> list[int]:
    """From the top down, evenly spaced, with the present one among them."""
    stride = -(-total // most)
    return [level for level in range(total, 0, -1) if (level - now) % stride == 0]


def _his_turn(fight: Fight[Edge], you: int, foes: int, shock: int) -> State[Edge]:
    return fight.state(condition=Edge(foes_shock=shock), you=you, foes=foes, whose=FIRST_FOE)


def _blow_to_stop(coach: Any, state: State[Edge]) -> DecisionState[Edge]:
    """With a retreat where best play takes one."""
    choosing = DecisionState(state, WHETHER_TO_RETREAT, NOTHING)
    retreating, staying = (DecisionState(state, HOW_TO_DEFEND, s) for s in (RETREATED, NOTHING))
    if coach.point(choosing):
        return retreating if coach.tip(choosing).action == RETREAT else staying
    return retreating if coach.point(retreating) else staying


def _cues(duel: Duel) -> dict[str, list[Cue]]:
    you, foe, several = duel.you, duel.foe, duel.foes.count > 1

    def you_have(hp: int) -> Cue:
        return Cue(f"while you have {hp} HP or more", lambda now: now.state.you - you.hp >= hp)

    def you_are_down_to(hp: int) -> Cue:
        return Cue(f"when you are at {hp} HP or less", lambda now: now.state.you - you.hp <= hp)

    def foe_is_down_to(hp: int) -> Cue:
        def holds(now: DecisionState[Edge]) -> bool:
            return (now.state.foes - 1) % foe.fighter.points + 1 - foe.hp <= hp

        return Cue(f"when {'the nearest' if several else 'he'} is at {hp} HP or less", holds)

    yours, theirs = ([each.hp - lost for lost in turning_points(each.hp)] for each in (you, foe))
    cues = [
        *map(you_are_down_to, yours),
        *(you_have(hp + 1) for hp in yours),
        *map(foe_is_down_to, theirs),
        Cue("just after you have hurt him", lambda now: now.state.condition.foes_shock > 0),
    ]
    if not several:
        return {HOW_TO_DEFEND: cues}
    in_a_round = [
        Cue(
            "if you have not parried this round", lambda now: not now.state.condition.spent.parries
        ),
        Cue("if you have not blocked this round", lambda now: not now.state.condition.spent.blocks),
    ]
    retreating = Cue("when you retreat", lambda now: now.seen[RETREATED])
    return {WHETHER_TO_RETREAT: in_a_round, HOW_TO_DEFEND: [*in_a_round, retreating, *cues]}


ADVISOR = Advisor(advise, Form(MappedBlow))
