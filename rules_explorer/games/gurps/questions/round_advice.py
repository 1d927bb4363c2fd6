"""Which defense to use on each blow of a round: the plays, the map and the rule of thumb."""

from contextlib import suppress
from fractions import Fraction

from rules_explorer.errors import Forbidden
from rules_explorer.fight.advice import Advice, Coach
from rules_explorer.fight.engine import solve_all
from rules_explorer.fight.habit import Cues
from rules_explorer.fight.model import Fight, Play
from rules_explorer.fight.solution import Dilemma
from rules_explorer.games.gurps.fight import NO_DEFENSE, RESPONSES, InHand, Response, Round
from rules_explorer.games.gurps.questions.wording import (
    order,
)
from rules_explorer.games.gurps.rules.guards import DEFENSES
from rules_explorer.question.inputs import Given

HABITS = {defense: f"Always {defense}" for defense in ("dodge", "block", "parry")}


def best_play(facts: Round) -> Fight[InHand]:
    return facts.played(Play((*RESPONSES, NO_DEFENSE)))


def every_time(defense: str, facts: Round) -> Fight[InHand]:
    retreating, staying = (Response(defense, retreat).name for retreat in (True, False))
    facts.turns.respond(staying, facts.at_the_start)  # Forbidden if it can never be tried
    return facts.played(Play((retreating, staying, NO_DEFENSE), in_order=True))


def plan_for(facts: Round) -> tuple[Response, str] | None:
    """How to meet the first attack, and the rule of thumb. None if there is never a choice."""
    coach = Coach(best_play(facts))
    first = min(coach.met, key=lambda dilemma: dilemma.position.turn, default=None)
    if first is None or coach.choices(first) == [NO_DEFENSE]:
        return None
    orders = {NO_DEFENSE: "hope for a miss"}
    for name, (defense, retreating) in RESPONSES.items():
        orders[name] = order(defense, "retreat" if retreating else "none")
    choice, thumb = coach.plan(first, _cues(facts), orders)
    return RESPONSES[choice], thumb


def advise(facts: Round, _: Given) -> Advice:
    coach = Coach(best_play(facts))
    labels = {name: (name, DEFENSES[each.defense].hue) for name, each in RESPONSES.items()}
    met = sorted(coach.met, key=lambda dilemma: dilemma.position.turn)
    tips = {(str(now.position.turn), _spent(facts, now)): coach.tip(now) for now in met}
    worth = ""
    if fixed := _fixed_habits(facts):
        best = max(fixed, key=fixed.__getitem__)
        worth = coach.worth_of(coach.habit(_cues(facts)), fixed[best], f"“{HABITS[best]}”")
    labels[NO_DEFENSE] = "No defense", 0
    return Advice("Attack number", "Used so far", tips, labels, worth)


def _fixed_habits(facts: Round) -> dict[str, Fraction]:
    chances = {}
    for defense in HABITS:
        with suppress(Forbidden):
            (solution,) = solve_all([every_time(defense, facts)], exact=False)
            chances[defense] = solution.chance("untouched")
    return chances


def _in_hand(now: Dilemma) -> InHand:
    in_hand: InHand = now.position.condition
    return in_hand


def _cues(facts: Round) -> Cues:
    def parries(now: Dilemma) -> int:
        """A weapon that is broken has parried at least once."""
        weapons = _in_hand(now).weapons
        return sum(weapons) + facts.armament.weapons - len(weapons)

    last = facts.gang.attackers
    return {
        "if you have not parried yet": lambda now: not parries(now),
        "if you have parried at most once": lambda now: parries(now) <= 1,
        "if you have not blocked yet": lambda now: not _in_hand(now).blocks,
        "on the last attack": lambda now: now.position.turn == last,
        "on the last two attacks": lambda now: now.position.turn >= last - 1,
    }


def _spent(facts: Round, now: Dilemma) -> str:
    start, left = facts.at_the_start, _in_hand(now)
    counts = {
        "parry": sum(left.weapons),
        "block": left.blocks,
        "broken": len(start.weapons) - len(left.weapons),
    }
    once = {
        "retreat": start.retreat and not left.retreat,
        "Acrobatics": start.acrobatics and not left.acrobatics,
    }
    lines = (
        ", ".join(f"{name} ×{count}" for name, count in counts.items() if count),
        ", ".join(name for name, used in once.items() if used),
    )
    return " / ".join(filter(None, lines)) or "nothing"
