"""Several attacks in one round as a fight: you hold out for that round, and one hit is too many."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import NamedTuple

from rules_explorer.games.gurps.fighters import Attacker
from rules_explorer.games.gurps.rules.guards import DEFENSES, HOW_TO_DEFEND, RETREATED, USED
from rules_explorer.games.gurps.rules.parry import WEAPON_BREAKS, if_weapon_holds
from rules_explorer.games.gurps.situation import Earlier, OpenBlow, Standoff
from rules_explorer.rules import (
    FIRST_FOE, NOTHING, Change, Decision, Effect, Fight, Fighter, Kept, Memory, Node, Note, Origin,
    Outcome, Play, Rules, Score, Side, State, Turn, View, as_in, attack_roll, forbid_if, number,
    passes, pool_of, record,
)  # fmt: skip
from rules_explorer.rules.words import counted

STRUCK = Effect("struck")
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
    memory: Memory = ()


@record()
class RoundRules(Rules[InHand]):
    standoff: Standoff
    attacker: Attacker

    goal = "untouched"

    @property
    def kept(self) -> tuple[Kept, ...]:
        return self.standoff.dials.house.kept

    def recalling(self, remembered: Mapping[str, int]) -> "RoundRules":
        dials = self.standoff.dials
        dials = replace(dials, house=dials.house.recalling(remembered))
        return replace(self, standoff=replace(self.standoff, dials=dials))

    def yours(self, in_hand: InHand, view: View) -> Turn[InHand]:
        return passes("your turn", in_hand)

    def theirs(self, in_hand: InHand, view: View) -> Turn[InHand]:
        return _attack(self, in_hand)

    def asked(self, question: str, seen: Outcome) -> str:
        return "a blow to stop"

    def respond(self, name: str, in_hand: InHand) -> Node:
        if name == NO_DEFENSE:
            return STRUCK
        defense, retreating = RESPONSES[name]
        forbid_if(retreating and not in_hand.retreat, "You have no retreat left.")
        forbid_if(defense == "acrobatic_dodge" and not in_hand.acrobatics, "It is used up.")
        forbid_if(defense == "parry" and not in_hand.weapons, "Your weapon is broken.")
        earlier = Earlier(parries=min(in_hand.weapons, default=0), blocks=in_hand.blocks)
        blow = self.standoff.blow(earlier, "retreat" if retreating else "none")
        made: Node = RETREATED(retreating) + USED[defense]
        if defense == "parry":
            made += if_weapon_holds(blow, NOTHING)
        return DEFENSES[defense].rule(blow, made, STRUCK)

    def describe(self, fight: Fight[InHand], now: State[InHand]) -> str:
        if now.is_over:
            return "you are untouched" if now.you else "you are hit"
        in_hand = now.condition
        facts = {
            f"{counted(len(fight.foes.fighters) - now.whose.place, 'attack')} to come": True,
            "retreat in hand": in_hand.retreat,
            "Acrobatic Dodge in hand": in_hand.acrobatics,
            f"blocks used: {in_hand.blocks}": in_hand.blocks,
            f"parries used: {sum(in_hand.weapons)}": sum(in_hand.weapons),
            "weapon broken": len(in_hand.weapons) < len(fight.condition.weapons),
        }
        return f"unhurt ({', '.join(fact for fact, holds in facts.items() if holds)})"


@lru_cache(maxsize=2048)
def _attack(rules: RoundRules, in_hand: InHand) -> Turn[InHand]:
    responses = {name: partial(rules.respond, name, in_hand) for name in (*RESPONSES, NO_DEFENSE)}
    skill = Score("skill", rules.attacker.skill)
    tree = attack_roll("Attack", skill, critical=STRUCK, hit=Decision(HOW_TO_DEFEND, responses))
    return Turn("a foe attacks", tree, _Defended(in_hand))


@dataclass(frozen=True)
class _Defended:
    in_hand: InHand

    def __call__(self, outcome: Outcome) -> Change[InHand]:
        in_hand, weapons = self.in_hand, self.in_hand.weapons
        if outcome[STRUCK]:
            return Change(in_hand, taken=1)
        if outcome[USED["parry"]]:
            used, *others = weapons
            weapons = tuple(others if outcome[WEAPON_BREAKS] else sorted([used + 1, *others]))
        return Change(
            InHand(
                retreat=in_hand.retreat and not outcome[RETREATED],
                acrobatics=in_hand.acrobatics and not outcome[USED["acrobatic_dodge"]],
                weapons=weapons,
                blocks=in_hand.blocks + outcome[USED["block"]],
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
    rules: RoundRules
    gang: Gang
    armament: Armament
    can_retreat: bool = as_in(OpenBlow, "can_retreat")

    @property
    def at_the_start(self) -> InHand:
        trained = self.rules.standoff.you.acrobatics > 0
        return InHand(self.can_retreat, trained, weapons=(0,) * self.armament.weapons)

    def played(self, play: Play) -> Fight[InHand]:
        return Fight(
            self.rules,
            self.at_the_start,
            you=Fighter(1),
            foes=pool_of(Fighter(1), self.gang.attackers),
            play=play,
            first=FIRST_FOE,
            hold_out=1,
        )
