"""Which defense to use in a duel, and how large a riposte: the map and the rule of thumb."""

from collections.abc import Callable
from dataclasses import replace

from rules_explorer import words
from rules_explorer.fight.advice import Advice, Coach
from rules_explorer.fight.engine import solve_rounded
from rules_explorer.fight.habit import Cues
from rules_explorer.fight.model import YOUR_TURN, Play, Position
from rules_explorer.fight.solution import Dilemma
from rules_explorer.games.gurps.duel import GUARDS, TO_STOP, Duel, Edge, Guard
from rules_explorer.games.gurps.duelists import turning_points
from rules_explorer.games.gurps.rules.guards import DEFENSES
from rules_explorer.games.gurps.rules.wounds import MOST_SHOCK
from rules_explorer.question.fights import Advisor
from rules_explorer.question.inputs import Given
from rules_explorer.question.records import Form, number, read, record

MOST_COLUMNS, MOST_ROWS = 28, 6
_RIPOSTE_HUES = (3, 6, 7, 0)


@record()
class Moment:
    shock: int = number("The foe's shock", 0, 0, MOST_SHOCK, name="now_foe_shock")


def guard_order(guard: Guard) -> str:
    return guard.name.lower() if guard.riposte else DEFENSES[guard.defense].order


def plan_for(duel: Duel) -> tuple[Guard, str] | None:
    """How to meet the first blow, and the rule of thumb. None if no blow allows a defense."""
    fight = duel.played()
    coach, first = Coach(fight), _blow_to_stop(fight.start.you, fight.start.foes, shock=0)
    if not coach.can_come_up(first):
        return None
    orders = {name: guard_order(guard) for name, guard in GUARDS.items()}
    choice, thumb = coach.plan(first, _cues(duel), orders)
    return GUARDS[choice], f"{thumb} Always retreat." if duel.turns.you.can_retreat else thumb


def advise(duel: Duel, settings: Given) -> Advice:
    shock = read(Moment, settings).shock
    labels = {name: (name, _hue(guard)) for name, guard in GUARDS.items()}
    if duel.is_lost_already:
        return Advice("Your HP", "The foe's HP", {}, labels)
    fight, you, foe = duel.played(), duel.turns.you, duel.turns.foe
    dilemmas = {
        (words.number(yours - you.hp), words.number(theirs - foe.hp)): _blow_to_stop(
            yours, theirs, shock
        )
        for theirs in _levels(fight.foes.total, fight.start.foes, MOST_ROWS)
        for yours in _levels(fight.you.total, fight.start.you, MOST_COLUMNS)
    }
    coach = Coach(fight.knowing(dilemma.position for dilemma in dilemmas.values()))
    tips = {place: coach.tip(now) for place, now in dilemmas.items() if coach.can_come_up(now)}
    dodging = solve_rounded(replace(fight, play=Play((Guard("dodge").name,)))).chance("win")
    worth = coach.worth_of(coach.habit(_cues(duel)), dodging, "always dodging")
    worth += " Here the foe always attacks as if you used your best defense."
    here = words.number(you.hp - duel.hp_lost), words.number(foe.hp)
    return Advice("Your HP", "The foe's HP", tips, labels, worth, here)


def _hue(guard: Guard) -> int:
    if guard.riposte:
        return _RIPOSTE_HUES[(guard.riposte - 1) % len(_RIPOSTE_HUES)]
    return DEFENSES[guard.defense].hue


def _levels(total: int, now: int, most: int) -> list[int]:
    """From the top down, evenly spaced, with the present one among them."""
    stride = -(-total // most)
    return [level for level in range(total, 0, -1) if (level - now) % stride == 0]


def _blow_to_stop(you: int, foe: int, shock: int) -> Dilemma:
    return Dilemma(Position(Edge(shock), you, foe, YOUR_TURN + 1), TO_STOP)


def _cues(duel: Duel) -> Cues:
    you, foe = duel.turns.you, duel.turns.foe

    def you_have(least: int) -> Callable[[Dilemma], bool]:
        return lambda now: now.position.you - you.hp >= least

    def you_are_down_to(most: int) -> Callable[[Dilemma], bool]:
        return lambda now: now.position.you - you.hp <= most

    def foe_is_down_to(most: int) -> Callable[[Dilemma], bool]:
        return lambda now: now.position.foes - foe.hp <= most

    yours, theirs = ([each.hp - lost for lost in turning_points(each.hp)] for each in (you, foe))
    return {
        **{f"when you are at {hp} HP or less": you_are_down_to(hp) for hp in yours},
        **{f"while you have {hp + 1} HP or more": you_have(hp + 1) for hp in yours},
        **{f"when he is at {hp} HP or less": foe_is_down_to(hp) for hp in theirs},
        "just after you have hurt him": lambda now: now.position.condition.shock > 0,
    }


ADVISOR = Advisor(advise, Form(Moment))
