"""Two fighters to the finish: the turns of a duel, made of the single-blow rules."""

from functools import lru_cache
from typing import NamedTuple

from rules_explorer.fight.model import (
    EVERYTHING,
    YOUR_TURN,
    Bands,
    Decision,
    Effect,
    Fight,
    Play,
    Pool,
    Position,
    Turn,
    Turns,
)
from rules_explorer.games.gurps.dials import DuelDials
from rules_explorer.games.gurps.duelists import Duelist, FoeDuelist, turning_points
from rules_explorer.games.gurps.fighters import Damage, Grit, Health
from rules_explorer.games.gurps.rules.condition import keep_going
from rules_explorer.games.gurps.rules.counterattack import (
    LARGEST_PENALTY,
    largest_riposte,
)
from rules_explorer.games.gurps.rules.dice import attack_roll
from rules_explorer.games.gurps.rules.exchange import Thrust, declare
from rules_explorer.games.gurps.rules.guards import DEFENSES
from rules_explorer.games.gurps.rules.injury import damage_roll, dr_against
from rules_explorer.games.gurps.rules.parry import parry
from rules_explorer.games.gurps.rules.wounds import wounded
from rules_explorer.games.gurps.situation import Blow
from rules_explorer.question.records import as_in, choice, record
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import NOTHING, Node, Outcome
from rules_explorer.words import number

TO_STOP, PASSES_OUT = Outcome(to_stop=True), Outcome(passes_out=True)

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


@record()
class DuelTurns(Turns[Edge]):
    """A fighter's band is 1 with his Dodge halved, and 2 once he may pass out."""

    you: Duelist
    foe: FoeDuelist
    dials: DuelDials

    shrink = "Use fewer Hit Points on either side, or simpler dice."

    def your_thrust(self, edge: Edge, bands: Bands) -> Thrust:
        return _thrust(self.you, self.foe, edge, _is_hurt(bands.foes), self.dials)

    def their_thrust(self, edge: Edge, bands: Bands) -> Thrust:
        return _thrust(self.foe, self.you, edge, _is_hurt(bands.you), self.dials)

    def yours(self, edge: Edge, bands: Bands) -> Turn[Edge]:
        struck = _struck(self.you, self.foe, self.dials)
        return _your_turn(self.your_thrust(edge, bands), struck, _frailty(self.you, bands.you))

    def theirs(self, edge: Edge, bands: Bands) -> Turn[Edge]:
        struck = _struck(self.foe, self.you, self.dials)
        return _their_turn(self.their_thrust(edge, bands), struck, _frailty(self.foe, bands.foes))

    def describe(self, fight: Fight[Edge], now: Position[Edge]) -> str:
        yours, theirs = number(now.you - self.you.hp), number(now.foes - self.foe.hp)
        if now.is_over:
            return f"you win at {yours} HP" if now.you else "you are beaten"
        facts = [f"you have {yours} HP", f"the foe {theirs}"]
        if now.condition.shock:
            facts.append(f"shock −{now.condition.shock}")
        if now.condition.riposte:
            facts.append(f"riposte at −{now.condition.riposte}")
        return f"{fight.whose_turn(now)} ({', '.join(facts)})"


def _is_hurt(band: int) -> bool:
    return band > 0


@lru_cache(maxsize=256)
def _thrust(attacker: Duelist, target: Duelist, edge: Edge, hurt: bool, dials: DuelDials) -> Thrust:
    blow = target.attacked(turning_points(target.hp)[0] if hurt else 0, dials)
    skill = Score("skill", attacker.weapon_skill).plus("shock", -edge.shock)
    return declare(skill, blow, riposte=edge.riposte, deceptive=dials.deceptive)


@lru_cache(maxsize=32)
def _struck(attacker: Duelist, target: Duelist, dials: DuelDials) -> Node:
    dr = dr_against(attacker.blows, target, target.attacked(0, dials))
    return _wounds(attacker.blows, dr, target.hp, target.ht, dials.knockdown_ends)


@lru_cache(maxsize=32)
def _wounds(damage: Damage, dr: int, hp: int, ht: int, knockdowns: bool) -> Node:
    return damage_roll(damage, dr, lambda _, injury: wounded(injury, hp, ht, knockdowns=knockdowns))


def _frailty(fighter: Duelist, band: int) -> tuple[Health, Grit]:
    """What his roll to stay up goes by. Until he needs one, he might as well be whole."""
    _, fading = turning_points(fighter.hp)
    return Health(hp=fighter.hp, hp_lost=fading if band > 1 else 0), Grit(ht=fighter.ht)


@lru_cache(maxsize=256)
def _your_turn(thrust: Thrust, struck: Node, frailty: tuple[Health, Grit]) -> Turn[Edge]:
    defended = _defense(Guard(thrust.likeliest), thrust.blow, struck)
    attack = attack_roll("Attack", thrust.skill, critical=struck, hit=defended)
    return Turn("you attack", keep_going(*frailty, 1, attack, PASSES_OUT), _after_yours)


@lru_cache(maxsize=256)
def _their_turn(thrust: Thrust, struck: Node, frailty: tuple[Health, Grit]) -> Turn[Edge]:
    attack = attack_roll("Attack", thrust.skill, critical=struck, hit=TO_STOP)
    decision = Decision(
        "to_stop",
        lambda name, _: _defense(GUARDS[name], thrust.blow, struck),
        lambda _: "a blow to stop",
    )
    return Turn(
        "the foe attacks", keep_going(*frailty, 1, attack, PASSES_OUT), _after_theirs, decision
    )


@lru_cache(maxsize=512)
def _defense(guard: Guard, blow: Blow, struck: Node) -> Node:
    if guard.riposte:
        return parry(blow, Outcome(riposte=guard.riposte), struck, ("riposte", -guard.riposte))
    return DEFENSES[guard.defense].rule(blow, NOTHING, struck)


def _after_yours(outcome: Outcome) -> Effect[Edge]:
    if outcome["passes_out"]:
        return Effect(Edge(), taken=EVERYTHING)
    if outcome["knocked_down"]:
        return Effect(Edge(), dealt=EVERYTHING)
    return Effect(Edge(outcome["shock"], outcome["riposte"]), dealt=outcome["injury"])


def _after_theirs(outcome: Outcome) -> Effect[Edge]:
    edge, fainted, dealt = _after_yours(outcome)
    return Effect(edge, taken=dealt, dealt=fainted)


def _pool(fighter: Duelist) -> Pool:
    """From full HP down to −1 × HP."""
    total = 2 * fighter.hp
    thresholds = tuple(total - lost for lost in turning_points(fighter.hp))
    return Pool(total, thresholds=thresholds, below_zero=fighter.hp)


@record()
class Duel:
    turns: DuelTurns
    hp_lost: int = as_in(Health, "hp_lost")
    first: str = choice("First to strike", "you", {"you": "You", "foe": "The foe"})

    @property
    def is_lost_already(self) -> bool:
        return self.hp_lost >= _pool(self.turns.you).total

    def played(self, *, ripostes: bool = True) -> Fight[Edge]:
        turns = self.turns
        you, foe = _pool(turns.you), _pool(turns.foe)
        dials = turns.dials
        largest = largest_riposte(turns.you.defender(), dials, dials.riposte) if ripostes else 0
        turn = YOUR_TURN if self.first == "you" else YOUR_TURN + 1
        return Fight(
            turns,
            Edge(),
            you=you,
            foes=foe,
            play=Play(tuple(name for name, guard in GUARDS.items() if guard.riposte <= largest)),
            joined_at=Position(Edge(), you.total - self.hp_lost, foe.total, turn),
        )
