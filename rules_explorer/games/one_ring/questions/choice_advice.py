"""Why one way of taking this blow wins most often, and the map of other blows."""

from contextlib import suppress
from itertools import product

from rules_explorer.games.one_ring.mid_fight import MidFight, take_and_fight_on
from rules_explorer.games.one_ring.questions.wording import endurance, hope_spent, the_play
from rules_explorer.games.one_ring.rules.blow import BLOW, HIT, FoesAttack, foes_attack
from rules_explorer.games.one_ring.rules.hit import LOSS, endurance_lost, share_saved
from rules_explorer.games.one_ring.rules.ways import every_way, ways_of
from rules_explorer.rules import (
    Advice, Aim, FiguresByOption, FirstAction, Forbidden, Given, Odds, Verdict, saves, tip_for,
    values_of,
)  # fmt: skip
from rules_explorer.rules.words import contest, how_often, in_figures, percent, said

LEAST_ENDURANCE_MAPPED = 26
_DOING = {"stand": "Standing", "absorb": "Absorbing"}


def tell(facts: MidFight, odds: Odds, aim: Aim) -> Verdict:
    found, figures = contest(odds, aim), odds.figures
    best, mine = found.best.name, figures[found.best.name]
    ways = every_way(facts.combat.hit_dials.house)
    if not mine["win"]:
        return said("However you take this blow, the fight is lost", _why_lost(facts, odds))
    rivals, breaks = [], how_often("your armor", "breaks", mine["armor_breaks"])
    for rival in found.others:
        label, win = (
            _DOING.get(rival.name, ways[rival.name].label),
            percent(figures[rival.name]["win"]),
        )
        if figures[rival.name]["win"] == mine["win"]:
            rivals.append(f"{label} does just as well")
        elif rival in found.close:
            rivals.append(f"{label} is close, at {win}")
        else:
            rivals.append(f"{label} wins {win}: {_why(facts, figures, best, rival.name)}")
    return said(
        the_play(ways[best], facts.hit, turn_is_free=_turn_is_free(facts)),
        how_often("then you", "win the fight", mine["win"])
        + f", and {breaks}" * bool(mine["armor_breaks"]),
        *rivals,
        "Your next turn is lost already" if mine["off_balance"] and _turn_is_free(facts) else "",
        hope_spent(mine),
        "You are Weary, and these rolls allow for it" if facts.stamina.is_weary else "",
    )


def _turn_is_free(facts: MidFight) -> bool:
    return facts.state.turns_owed > 0 and not facts.combat.turn_dials.lost_turns_stack


def _least_loss(facts: MidFight, way: str) -> int:
    saved = saves(share_saved(every_way(facts.combat.hit_dials.house)[way].attempt(facts.hit)))
    return endurance_lost(facts.impact.loss, saved)[LOSS]


def _why_lost(facts: MidFight, odds: Odds) -> str:
    left = facts.stamina.endurance
    if all(_least_loss(facts, way.name) >= left for way in odds.contenders):
        return f"Even at its least, it takes your last {left} Endurance"
    return "Nothing that you can do here gets you through it"


def _why(facts: MidFight, figures: FiguresByOption, best: str, rival: str) -> str:
    """Why the rival falls behind."""
    mine, theirs = figures[best], figures[rival]
    now, fatigue, loss = facts.stamina.endurance, facts.stamina.fatigue, facts.impact.loss
    saved = loss - theirs["loss"]
    if _least_loss(facts, rival) >= now and saved:
        return "even if it works, the blow puts you out"
    if loss >= now and theirs["halved"] < mine["halved"]:
        return "the full blow puts you out" + (", and it works less often" if saved else "")
    if theirs["off_balance"] > mine["off_balance"] and not _turn_is_free(facts):
        if not saved:
            return "it costs a turn and saves nothing"
        return f"the lost turn costs more than the {in_figures(saved)} Endurance saved"
    if theirs["loss"] > mine["loss"]:
        if now - _least_loss(facts, best) > fatigue >= now - loss:
            return "the full blow makes you Weary" + (", and it works less often" if saved else "")
        return f"it gives up {endurance(theirs['loss'] - mine['loss'])}"
    if theirs["armor_breaks"] > mine["armor_breaks"]:
        return "what it saves is not worth the risk to your armor"
    return "it leaves you worse placed for the blows to come"


def advise(facts: MidFight, _: Given) -> Advice:
    now = facts.stamina.endurance
    house = facts.combat.hit_dials.house
    attack = foes_attack(FoesAttack(weapon=facts.foe.weapon, hero=facts.hero.posture), house)
    losses = sorted({facts.impact.loss, *(blow[BLOW] for blow in attack.outcomes() if blow[HIT])})
    cells: dict[tuple[str, str], dict[str, FirstAction]] = {}
    for loss, left in product(losses, range(1, max(now, LEAST_ENDURANCE_MAPPED) + 1)):
        ways, there = cells.setdefault((str(left), str(loss)), {}), facts.on(left, loss)
        for way in ways_of(facts.rule_set.name, house):
            with suppress(Forbidden):
                ways[way.name] = take_and_fight_on(way, there)
    value_of = values_of([first for ways in cells.values() for first in ways.values()])
    tips = {}
    for place, ways in cells.items():
        values = {name: value_of[first] for name, first in ways.items()}
        tips[place] = tip_for(max(values, key=values.__getitem__), values)
    labels = {way.name: (way.label, hue) for hue, way in enumerate(every_way(house).values())}
    here = str(now), str(facts.impact.loss)
    return Advice("Your Endurance", "Size of the blow", tips, labels, now=here)
