"""Several attacks in one round as a fight: you hold out for that round, and one hit is too many."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import ClassVar, NamedTuple

from rules_explorer.games.gurps.fighters import ARMS, HIS_ATTACK, Attacker
from rules_explorer.games.gurps.questions.wording import order
from rules_explorer.games.gurps.rules.guards import DEFENSES, HOW_TO_DEFEND, RETREATED, USED
from rules_explorer.games.gurps.rules.parry import WEAPON_BREAKS, if_weapon_holds
from rules_explorer.games.gurps.situation import Earlier, OpenBlow, Standoff
from rules_explorer.rules import modeling
from rules_explorer.rules import (
    FIRST_FOE, NOTHING, ActionWords, AnyFighter, Change, ChoiceWords, Combat, Cue, Decision,
    DecisionState, Effect, Fight, Fighter, Node, Order, Outcome, Play, Score, Side,
    State, Turn, as_in, attack_roll, forbid_if, number, passes, pool_of, record,
)  # fmt: skip
from rules_explorer.rules.words import counted

STRUCK = Effect("struck")
NO_DEFENSE = "no defense"

NOTE = modeling(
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

    @property
    def footwork(self) -> str:
        return "retreat" if self.retreating else "none"


RESPONSES = {
    response.name: response
    for retreating in (False, True)
    for response in (Response(defense, retreating) for defense in DEFENSES)
}
HABITS = {
    defense: (Response(defense, True).name, Response(defense, False).name, NO_DEFENSE)
    for defense in ("dodge", "block", "parry")
}
"""Each retreats on the first defense that it rolls."""


class InHand(NamedTuple):
    retreat: bool
    acrobatics: bool
    weapons: tuple[int, ...]
    """The parries made with each unbroken weapon, the least used first."""
    blocks: int = 0


@record()
class RoundCombat(Combat):
    standoff: Standoff
    attacker: Attacker

    goal = "untouched"
    habits: ClassVar = {f"“Always {name}”": order for name, order in HABITS.items()}

    def your_turn(self, you: AnyFighter, foe: AnyFighter, order: Order) -> Turn:
        return passes("wait", you.condition)

    def foes_turn(self, foe: AnyFighter, you: AnyFighter, order: Order) -> Turn:
        return _attack(self, you.condition)

    def words_for(self, action: str) -> ActionWords:
        if response := RESPONSES.get(action):
            defense = response.defense
            return ActionWords(action, order(defense, response.footwork), DEFENSES[defense].hue)
        hoping = ActionWords("No defense", "hope for a miss", 0)
        return hoping if action == NO_DEFENSE else Combat.words_for(self, action)

    def choices(self, fight: Fight) -> Mapping[str, ChoiceWords]:
        start, last = fight.you.condition, len(fight.foes.fighters) - 1

        def parries(now: DecisionState) -> int:
            """A weapon that is broken has parried at least once."""
            weapons: tuple[int, ...] = now.state.condition.you.weapons
            return sum(weapons) + len(start.weapons) - len(weapons)

        cues = [
            Cue("if you have not parried yet", lambda now: not parries(now)),
            Cue("if you have parried at most once", lambda now: parries(now) <= 1),
            Cue("if you have not blocked yet", lambda now: not now.state.condition.you.blocks),
            Cue("on the last attack", lambda now: now.state.whose.place == last),
            Cue("on the last two attacks", lambda now: now.state.whose.place >= last - 1),
        ]
        return {
            HOW_TO_DEFEND: ChoiceWords(
                "", cues, "Used so far", partial(_used, start), is_by_attack=True
            )
        }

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

    def describe(self, fight: Fight, now: State) -> str:
        if now.is_over:
            return "you are untouched" if now.you else "you are hit"
        in_hand = now.condition.you
        facts = {
            f"{counted(len(fight.foes.fighters) - now.whose.place, 'attack')} to come": True,
            "retreat in hand": in_hand.retreat,
            "Acrobatic Dodge in hand": in_hand.acrobatics,
            f"blocks used: {in_hand.blocks}": in_hand.blocks,
            f"parries used: {sum(in_hand.weapons)}": sum(in_hand.weapons),
            "weapon broken": len(in_hand.weapons) < len(fight.you.condition.weapons),
        }
        return f"unhurt ({', '.join(fact for fact, holds in facts.items() if holds)})"


@lru_cache(maxsize=2048)
def _attack(combat: RoundCombat, in_hand: InHand) -> Turn:
    responses = {name: partial(combat.respond, name, in_hand) for name in (*RESPONSES, NO_DEFENSE)}
    skill = Score("skill", combat.attacker.skill)
    tree = attack_roll("Attack", skill, critical=STRUCK, hit=Decision(HOW_TO_DEFEND, responses))
    return Turn("attacks", tree, _defended)


def _defended(outcome: Outcome, by: None, on: InHand) -> Change:
    if outcome[STRUCK]:
        return Change(by, on, 1)
    weapons = on.weapons
    if outcome[USED["parry"]]:
        used, *others = weapons
        weapons = tuple(others if outcome[WEAPON_BREAKS] else sorted([used + 1, *others]))
    retreat = on.retreat and not outcome[RETREATED]
    acrobatics = on.acrobatics and not outcome[USED["acrobatic_dodge"]]
    return Change(by, InHand(retreat, acrobatics, weapons, on.blocks + outcome[USED["block"]]))


def _used(start: InHand, now: DecisionState) -> str:
    left: InHand = now.state.condition.you
    broken = len(start.weapons) - len(left.weapons)
    counts = {"parry": sum(left.weapons), "block": left.blocks, "broken": broken}
    once = {
        "retreat": start.retreat > left.retreat,
        "Acrobatics": start.acrobatics > left.acrobatics,
    }
    lines = (
        ", ".join(f"{name} ×{count}" for name, count in counts.items() if count),
        ", ".join(name for name, used in once.items() if used),
    )
    return " / ".join(filter(None, lines)) or "nothing"


@record(Side.YOU, fold=ARMS)
class Armament:
    weapons: int = number("Weapons to parry with", 1, 1, 2)


@record(Side.FOE, fold=HIS_ATTACK)
class Gang:
    attackers: int = number("Attackers", 3, 1, 8)


@record()
class Round:
    combat: RoundCombat
    gang: Gang
    armament: Armament
    can_retreat: bool = as_in(OpenBlow, "can_retreat")

    @property
    def at_the_start(self) -> InHand:
        trained = self.combat.standoff.you.acrobatics > 0
        return InHand(self.can_retreat, trained, weapons=(0,) * self.armament.weapons)

    def played(self, play: Play = Play()) -> Fight:  # noqa: B008
        return Fight(
            self.combat,
            Fighter(None, self.at_the_start),
            pool_of(Fighter(None, None), self.gang.attackers),
            play=play,
            first=FIRST_FOE,
            hold_out=1,
        )
