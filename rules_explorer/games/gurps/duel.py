"""Two fighters to the finish: the turns of a duel, made of the single-blow rules."""

from functools import lru_cache, partial
from typing import NamedTuple

from rules_explorer.games.authoring import (
    EVERYTHING, FIRST_FOE, NOTHING, YOU, Change, Decision, Effect, Fight, Node, Note, Origin,
    Outcome, Play, Rules, Score, State, Turn, View, choice, mirror, pool_of, record,
)  # fmt: skip
from rules_explorer.games.gurps.dials import DuelDials
from rules_explorer.games.gurps.duelists import Duelist, the_foes, turning_points
from rules_explorer.games.gurps.fighters import Damage, Grit, Health
from rules_explorer.games.gurps.rules.condition import keep_going
from rules_explorer.games.gurps.rules.counterattack import LARGEST_PENALTY, largest_riposte
from rules_explorer.games.gurps.rules.dice import attack_roll
from rules_explorer.games.gurps.rules.exchange import Thrust, declare
from rules_explorer.games.gurps.rules.guards import DEFENSES, HOW_TO_DEFEND
from rules_explorer.games.gurps.rules.injury import damage_roll, dr_against
from rules_explorer.games.gurps.rules.parry import parry
from rules_explorer.games.gurps.rules.wounds import INJURY, KNOCKED_DOWN, SHOCK, wounded
from rules_explorer.games.gurps.situation import Blow
from rules_explorer.words import number

RIPOSTE, PASSES_OUT = Effect("riposte"), Effect("passes_out")

NOTES = (
    Note(
        Origin.RULING,
        "The duel",
        "The two take turns to attack once, in melee and from the front, and retreat whenever they"
        " have room. One is beaten on passing out, or at −1 × HP, where death rolls begin. A duel"
        " that nobody can end is not won. Knockback, FP, hit locations, breakage, reach, Feint,"
        " Rapid Strike and All-Out maneuvers are left out, and room to retreat never runs out.",
    ),
    Note(
        Origin.RULING,
        "How the foe fights",
        "He uses whichever defense is likeliest to work, and never ripostes. Your riposte counts"
        " for your next attack alone: in full against his Parry, and at half, rounded down,"
        " against his other defenses.",
    ),
)


class Edge(NamedTuple):
    """What the last attack left for the next one."""

    shock: int = 0
    riposte: int = 0


class Guard(NamedTuple):
    defense: str
    riposte: int = 0

    @property
    def name(self) -> str:
        return f"Riposte at −{self.riposte}" if self.riposte else DEFENSES[self.defense].label


_GUARDS = (
    *(Guard(name) for name in ("dodge", "block", "parry", "acrobatic_dodge")),
    *(Guard("parry", penalty) for penalty in range(1, LARGEST_PENALTY + 1)),
)
GUARDS = {guard.name: guard for guard in _GUARDS}
"""By name, with the simplest first."""


RIPOSTES = frozenset(name for name, guard in GUARDS.items() if guard.riposte)


@record()
class DuelRules(Rules[Edge]):
    dials: DuelDials

    shrink = "Use fewer Hit Points on either side, or simpler dice."

    def yours(self, edge: Edge, view: View) -> Turn[Edge]:
        thrust = thrust_at(view.target, view.target_band, view.you, edge, self.dials)
        struck = _struck(view.you, view.target, self.dials)
        return _your_turn(thrust, struck, _frailty(view.you, view.your_band))

    def theirs(self, edge: Edge, view: View) -> Turn[Edge]:
        thrust = thrust_at(view.you, view.your_band, view.actor, edge, self.dials)
        struck, frailty = (
            _struck(view.actor, view.you, self.dials),
            _frailty(view.actor, view.target_band),
        )
        largest = largest_riposte(view.you.defender, self.dials, self.dials.riposte)
        return _their_turn(thrust, struck, frailty, largest)

    def asked(self, question: str, seen: Outcome) -> str:
        return "a blow to stop"

    def describe(self, fight: Fight[Edge], now: State[Edge]) -> str:
        yours = number(now.you - fight.you.below_zero)
        if now.is_over:
            return f"you win at {yours} HP" if now.you else "you are beaten"
        theirs = number(now.foes - fight.foes.fighters[0].below_zero)
        facts = [f"you have {yours} HP", f"the foe {theirs}"]
        if now.condition.shock:
            facts.append(f"shock −{now.condition.shock}")
        if now.condition.riposte:
            facts.append(f"riposte at −{now.condition.riposte}")
        return f"{fight.whose_turn(now)} ({', '.join(facts)})"


@lru_cache(maxsize=1024)
def thrust_at(
    target: Duelist, band: int, attacker: Duelist, edge: Edge, dials: DuelDials
) -> Thrust:
    skill = Score("skill", attacker.defender.weapon_skill).plus("shock", -edge.shock)
    return declare(
        skill, _attacked(target, band > 0, dials), riposte=edge.riposte, deceptive=dials.deceptive
    )


@lru_cache(maxsize=64)
def _attacked(target: Duelist, is_hurt: bool, dials: DuelDials) -> Blow:
    return target.hurt(turning_points(target.hp)[0] if is_hurt else 0).attacked(dials)


@lru_cache(maxsize=32)
def _struck(attacker: Duelist, target: Duelist, dials: DuelDials) -> Node:
    dr = dr_against(attacker.blows, target.armor, target.attacked(dials))
    return _wounds(attacker.blows, dr, target.hp, target.grit.ht, dials.knockdown_ends)


@lru_cache(maxsize=32)
def _wounds(damage: Damage, dr: int, hp: int, ht: int, knockdowns: bool) -> Node:
    return damage_roll(damage, dr, lambda _, injury: wounded(injury, hp, ht, knockdowns=knockdowns))


@lru_cache(maxsize=64)
def _frailty(fighter: Duelist, band: int) -> tuple[Health, Grit]:
    """What his roll to stay up goes by. Until he needs one, he might as well be whole."""
    _, fading = turning_points(fighter.hp)
    return Health(hp=fighter.hp, hp_lost=fading if band > 1 else 0), fighter.grit


@lru_cache(maxsize=512)
def _your_turn(thrust: Thrust, struck: Node, frailty: tuple[Health, Grit]) -> Turn[Edge]:
    defended = _defense(Guard(thrust.likeliest), thrust.blow, struck)
    attack = attack_roll("Attack", thrust.skill, critical=struck, hit=defended)
    return Turn("you attack", keep_going(*frailty, 1, attack, PASSES_OUT), _after_yours)


@lru_cache(maxsize=512)
def _their_turn(
    thrust: Thrust, struck: Node, frailty: tuple[Health, Grit], largest: int
) -> Turn[Edge]:
    attack = attack_roll(
        "Attack", thrust.skill, critical=struck, hit=_defenses(thrust.blow, struck, largest)
    )
    return Turn("the foe attacks", keep_going(*frailty, 1, attack, PASSES_OUT), _after_theirs)


@lru_cache(maxsize=256)
def _defenses(blow: Blow, struck: Node, largest_riposte: int) -> Decision:
    guards = (guard for guard in _GUARDS if guard.riposte <= largest_riposte)
    return Decision(HOW_TO_DEFEND, {g.name: partial(_defense, g, blow, struck) for g in guards})


@lru_cache(maxsize=512)
def _defense(guard: Guard, blow: Blow, struck: Node) -> Node:
    if guard.riposte:
        return parry(blow, RIPOSTE(guard.riposte), struck, ("riposte", -guard.riposte))
    return DEFENSES[guard.defense].rule(blow, NOTHING, struck)


def _after_yours(outcome: Outcome) -> Change[Edge]:
    if outcome[PASSES_OUT]:
        return Change(Edge(), taken=EVERYTHING)
    if outcome[KNOCKED_DOWN]:
        return Change(Edge(), dealt=EVERYTHING)
    return Change(Edge(outcome[SHOCK], outcome[RIPOSTE]), dealt=outcome[INJURY])


def _after_theirs(outcome: Outcome) -> Change[Edge]:
    edge, fainted, dealt, _ = _after_yours(outcome)
    return Change(edge, taken=dealt, dealt=fainted)


@record()
class Duel:
    you: Duelist
    foe: Duelist = mirror(Duelist, the_foes)
    rules: DuelRules
    first: str = choice("First to strike", "you", {"you": "You", "foe": "The foe"})

    @property
    def points_left(self) -> int:
        return max(0, self.you.fighter.points - self.you.defender.health.hp_lost)

    def played(self, play: Play = Play()) -> Fight[Edge]:  # noqa: B008
        you, foes = self.you.fighter, pool_of(self.foe.fighter)
        first = YOU if self.first == "you" else FIRST_FOE
        fight = Fight(self.rules, Edge(), you=you, foes=foes, play=play, first=first)
        return fight.joined(you=self.points_left)
