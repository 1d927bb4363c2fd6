"""Several attacks in one round as a fight: you hold out for that round, and one hit is too many."""

from functools import partial
from typing import NamedTuple

from rules_explorer.errors import forbid_if
from rules_explorer.fight.model import (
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
from rules_explorer.games.gurps.fighters import Attacker
from rules_explorer.games.gurps.rules.dice import attack_roll
from rules_explorer.games.gurps.rules.guards import DEFENSES
from rules_explorer.games.gurps.rules.parry import if_weapon_holds
from rules_explorer.games.gurps.situation import Earlier, OpenBlow, Standoff
from rules_explorer.question.inputs import Side
from rules_explorer.question.records import as_in, number, record
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import NOTHING, Node, Outcome
from rules_explorer.words import counted

STRUCK = Outcome(struck=True)
NO_DEFENSE = "no defense"

NOTE = Note(
    Origin.RULING,
    "The round",
    "Each foe attacks once. A miss or a critical hit uses up no defense. You have one retreat and"
    " one Acrobatic Dodge; the fixed habits retreat on the first defense that they roll. Two"
    " weapons take turns, and one that breaks parries no more.",
)


class Response(NamedTuple):
    defense: str
    retreating: bool

    @property
    def name(self) -> str:
        return DEFENSES[self.defense].label + (" + retreat" if self.retreating else "")


RESPONSES = {
    response.name: response
    for retreating in (False, True)
    for response in (Response(defense, retreating) for defense in DEFENSES)
}


class InHand(NamedTuple):
    retreat: bool
    acrobatics: bool
    weapons: tuple[int, ...]
    """The parries made with each unbroken weapon, the least used first."""
    blocks: int = 0


@record()
class RoundTurns(Turns[InHand]):
    standoff: Standoff
    attacker: Attacker

    goal = "untouched"

    def yours(self, in_hand: InHand, bands: Bands) -> Turn[InHand]:
        return Turn("your turn", NOTHING, lambda _: Effect(in_hand))

    def theirs(self, in_hand: InHand, bands: Bands) -> Turn[InHand]:
        return Turn(
            "a foe attacks",
            attack_roll(
                "Attack",
                Score("skill", self.attacker.skill),
                critical=STRUCK,
                hit=Outcome(hit=True),
            ),
            partial(_after_an_attack, in_hand),
            Decision(
                "hit", lambda name, _: self.respond(name, in_hand), lambda _: "a blow to stop"
            ),
        )

    def respond(self, name: str, in_hand: InHand) -> Node:
        if name == NO_DEFENSE:
            return STRUCK
        defense, retreating = RESPONSES[name]
        forbid_if(retreating and not in_hand.retreat, "You have no retreat left.")
        forbid_if(defense == "acrobatic_dodge" and not in_hand.acrobatics, "It is used up.")
        forbid_if(defense == "parry" and not in_hand.weapons, "Your weapon is broken.")
        earlier = Earlier(parries=min(in_hand.weapons, default=0), blocks=in_hand.blocks)
        blow = self.standoff.blow(earlier, "retreat" if retreating else "none")
        made: Node = Outcome(retreated=retreating, **{defense: True})
        if defense == "parry":
            made += if_weapon_holds(blow, NOTHING)
        return DEFENSES[defense].rule(blow, made, STRUCK)

    def describe(self, fight: Fight[InHand], now: Position[InHand]) -> str:
        if now.is_over:
            return "you are untouched" if now.you else "you are hit"
        in_hand = now.condition
        facts = {
            f"{counted(fight.foes.fighters - now.turn + 1, 'attack')} to come": True,
            "retreat in hand": in_hand.retreat,
            "Acrobatic Dodge in hand": in_hand.acrobatics,
            f"blocks used: {in_hand.blocks}": in_hand.blocks,
            f"parries used: {sum(in_hand.weapons)}": sum(in_hand.weapons),
            "weapon broken": len(in_hand.weapons) < len(fight.condition.weapons),
        }
        return f"unhurt ({', '.join(fact for fact, holds in facts.items() if holds)})"


def _after_an_attack(in_hand: InHand, outcome: Outcome) -> Effect[InHand]:
    if outcome["struck"]:
        return Effect(in_hand, taken=1)
    weapons = in_hand.weapons
    if outcome["parry"]:
        used, *others = weapons
        weapons = tuple(others if outcome["weapon_breaks"] else sorted([used + 1, *others]))
    return Effect(
        InHand(
            retreat=in_hand.retreat and not outcome["retreated"],
            acrobatics=in_hand.acrobatics and not outcome["acrobatic_dodge"],
            weapons=weapons,
            blocks=in_hand.blocks + outcome["block"],
        )
    )


@record(Side.YOU)
class Armament:
    weapons: int = number("Weapons to parry with", 1, 1, 2)


@record(Side.FOE)
class Gang:
    attackers: int = number("Attackers", 3, 1, 8)


@record()
class Round:
    turns: RoundTurns
    gang: Gang
    armament: Armament
    can_retreat: bool = as_in(OpenBlow, "can_retreat")

    @property
    def at_the_start(self) -> InHand:
        trained = self.turns.standoff.you.acrobatics > 0
        return InHand(self.can_retreat, trained, weapons=(0,) * self.armament.weapons)

    def played(self, play: Play) -> Fight[InHand]:
        return Fight(
            self.turns,
            self.at_the_start,
            you=Pool(1),
            foes=Pool(1, fighters=self.gang.attackers),
            play=play,
            foes_first=True,
            hold_out=1,
        )
