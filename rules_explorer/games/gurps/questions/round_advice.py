"""Which defense to use on each blow of a round: the plays, the map and the rule of thumb."""

from contextlib import suppress
from fractions import Fraction

from rules_explorer.games.gurps.fight import NO_DEFENSE, RESPONSES, InHand, Response, Round
from rules_explorer.games.gurps.questions.wording import order
from rules_explorer.games.gurps.rules.guards import DEFENSES, HOW_TO_DEFEND
from rules_explorer.rules import (
    Advice, Cue, DecisionState, Fight, Forbidden, Given, Play, chance_in, coach_for,
)  # fmt: skip

HABITS = {defense: f"Always {defense}" for defense in ("dodge", "block", "parry")}


def _retreating_first(defense: str) -> tuple[str, str]:
    return Response(defense, True).name, Response(defense, False).name


_FIXED = [_retreating_first(defense) for defense in HABITS]


def best_play(facts: Round) -> Fight[InHand]:
    return facts.played(Play())


def every_time(defense: str, facts: Round) -> Fight[InHand]:
    retreating, staying = _retreating_first(defense)
    facts.rules.respond(staying, facts.at_the_start)  # Forbidden if it can never be tried
    return facts.played(Play(always=(retreating, staying, NO_DEFENSE)))


def plan_for(facts: Round) -> tuple[Response, str] | None:
    """How to meet the first attack, and the rule of thumb. None if there is never a choice."""
    coach = coach_for(best_play(facts))
    first = min(coach.decisions.met(HOW_TO_DEFEND), key=lambda now: now.state.whose, default=None)
    if first is None or not coach.tip(first).second:
        return None
    orders = {NO_DEFENSE: "hope for a miss"}
    for name, (defense, retreating) in RESPONSES.items():
        orders[name] = order(defense, "retreat" if retreating else "none")
    thumb = coach.rule_of_thumb(_cues(facts), _FIXED)
    choice, told = coach.plan(first, thumb, orders)
    return RESPONSES[choice], f"{told} {thumb.shortfall}".strip()


def advise(facts: Round, _: Given) -> Advice:
    coach = coach_for(best_play(facts))
    labels = {name: (name, DEFENSES[each.defense].hue) for name, each in RESPONSES.items()}
    met = sorted(coach.decisions.met(HOW_TO_DEFEND), key=lambda now: now.state.whose)
    tips = {(str(now.state.whose.place + 1), _spent(facts, now)): coach.tip(now) for now in met}
    worth = ""
    if fixed := _fixed_habits(facts):
        best = max(fixed, key=fixed.__getitem__)
        worth = coach.worth_of(
            coach.rule_of_thumb(_cues(facts), _FIXED), fixed[best], f"“{HABITS[best]}”"
        )
    labels[NO_DEFENSE] = "No defense", 0
    return Advice("Attack number", "Used so far", tips, labels, worth)


def _fixed_habits(facts: Round) -> dict[str, Fraction]:
    chances = {}
    for defense in HABITS:
        with suppress(Forbidden):
            chances[defense] = chance_in(every_time(defense, facts))
    return chances


def _cues(facts: Round) -> dict[str, list[Cue]]:
    def parries(now: DecisionState[InHand]) -> int:
        """A weapon that is broken has parried at least once."""
        weapons = now.state.condition.weapons
        return sum(weapons) + facts.armament.weapons - len(weapons)

    last = facts.gang.attackers - 1
    cues = [
        Cue("if you have not parried yet", lambda now: not parries(now)),
        Cue("if you have parried at most once", lambda now: parries(now) <= 1),
        Cue("if you have not blocked yet", lambda now: not now.state.condition.blocks),
        Cue("on the last attack", lambda now: now.state.whose.place == last),
        Cue("on the last two attacks", lambda now: now.state.whose.place >= last - 1),
    ]
    return {HOW_TO_DEFEND: cues}


def _spent(facts: Round, now: DecisionState[InHand]) -> str:
    start, left = facts.at_the_start, now.state.condition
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
