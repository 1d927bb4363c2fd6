"""Which defense to use in a duel, and how large a riposte: the map and the rule of thumb."""

from rules_explorer import words
from rules_explorer.games.authoring import (
    FIRST_FOE, NOTHING, Advice, Advisor, Cue, DecisionState, Fight, Form, Given, Play, chance_in,
    coach_for, number, read, record,
)  # fmt: skip
from rules_explorer.games.gurps.duel import GUARDS, Duel, Edge, Guard
from rules_explorer.games.gurps.duelists import turning_points
from rules_explorer.games.gurps.rules.guards import DEFENSES, HOW_TO_DEFEND
from rules_explorer.games.gurps.rules.wounds import MOST_SHOCK

MOST_COLUMNS, MOST_ROWS = 28, 6
_RIPOSTE_HUES = (3, 6, 7, 0)


@record()
class MappedBlow:
    shock: int = number("The foe's shock", 0, 0, MOST_SHOCK, name="now_foe_shock")


def guard_order(guard: Guard) -> str:
    return guard.name.lower() if guard.riposte else DEFENSES[guard.defense].order


def plan_for(duel: Duel) -> tuple[Guard, str] | None:
    """How to meet the first blow, and the rule of thumb. None if no blow allows a defense."""
    fight = duel.played()
    coach, first = (
        coach_for(fight),
        _blow_to_stop(fight, fight.start.you, fight.start.foes, shock=0),
    )
    if not coach.point(first):
        return None
    orders = {name: guard_order(guard) for name, guard in GUARDS.items()}
    action, thumb = coach.plan(first, coach.rule_of_thumb(_cues(duel)), orders)
    return GUARDS[action], f"{thumb} Always retreat." if duel.you.can_retreat else thumb


def advise(duel: Duel, settings: Given) -> Advice:
    shock = read(MappedBlow, settings).shock
    labels = {name: (name, _hue(guard)) for name, guard in GUARDS.items()}
    if not duel.points_left:
        return Advice("Your HP", "The foe's HP", {}, labels)
    fight, you, foe = duel.played(), duel.you, duel.foe
    blows = {
        (words.number(yours - you.hp), words.number(theirs - foe.hp)): _blow_to_stop(
            fight, yours, theirs, shock
        )
        for theirs in _levels(fight.foes.total, fight.start.foes, MOST_ROWS)
        for yours in _levels(fight.you.points, fight.start.you, MOST_COLUMNS)
    }
    coach = coach_for(fight.knowing(blow.state for blow in blows.values()))
    tips = {place: coach.tip(now) for place, now in blows.items() if coach.point(now)}
    dodging = chance_in(duel.played(Play(always=(Guard("dodge").name,))))
    worth = coach.worth_of(coach.rule_of_thumb(_cues(duel)), dodging, "always dodging")
    worth += " Here the foe always attacks as if you used your best defense."
    here = words.number(duel.points_left - you.hp), words.number(foe.hp)
    return Advice("Your HP", "The foe's HP", tips, labels, worth, here)


def _hue(guard: Guard) -> int:
    if guard.riposte:
        return _RIPOSTE_HUES[(guard.riposte - 1) % len(_RIPOSTE_HUES)]
    return DEFENSES[guard.defense].hue


def _levels(total: int, now: int, most: int) -> list[int]:
    """From the top down, evenly spaced, with the present one among them."""
    stride = -(-total // most)
    return [level for level in range(total, 0, -1) if (level - now) % stride == 0]


def _blow_to_stop(fight: Fight[Edge], you: int, foe: int, shock: int) -> DecisionState[Edge]:
    state = fight.state(condition=Edge(shock), you=you, foes=foe, whose=FIRST_FOE)
    return DecisionState(state, HOW_TO_DEFEND, NOTHING)


def _cues(duel: Duel) -> dict[str, list[Cue]]:
    you, foe = duel.you, duel.foe

    def you_have(hp: int) -> Cue:
        return Cue(f"while you have {hp} HP or more", lambda now: now.state.you - you.hp >= hp)

    def you_are_down_to(hp: int) -> Cue:
        return Cue(f"when you are at {hp} HP or less", lambda now: now.state.you - you.hp <= hp)

    def foe_is_down_to(hp: int) -> Cue:
        return Cue(f"when he is at {hp} HP or less", lambda now: now.state.foes - foe.hp <= hp)

    yours, theirs = ([each.hp - lost for lost in turning_points(each.hp)] for each in (you, foe))
    cues = [
        *map(you_are_down_to, yours),
        *(you_have(hp + 1) for hp in yours),
        *map(foe_is_down_to, theirs),
        Cue("just after you have hurt him", lambda now: now.state.condition.shock > 0),
    ]
    return {HOW_TO_DEFEND: cues}


ADVISOR = Advisor(advise, Form(MappedBlow))
