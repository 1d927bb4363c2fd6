"""The sacrificial defenses: stepping in for a friend."""

from collections.abc import Callable

from rules_explorer.games.gurps.dials import SacrificeDials, ScoreDials
from rules_explorer.games.gurps.fighters import FOOTING, SKILLS, Attacker
from rules_explorer.games.gurps.rules.block import block
from rules_explorer.games.gurps.rules.dodge import dodge, dodge_score
from rules_explorer.games.gurps.rules.parry import parry
from rules_explorer.games.gurps.situation import Blow, Earlier, Standoff
from rules_explorer.rules import modeling
from rules_explorer.rules import (
    Node, Note, Origin, Outcome, Score, Side, Term, attack_roll, choice, defense_roll, number,
    record, roll, switch, when,
)  # fmt: skip
from rules_explorer.rules.rolls import LAST_SUCCESS, defends
from rules_explorer.rules.words import signed

FRIEND_HIT, YOU_HIT = Outcome(friend_hit=True), Outcome(you_hit=True)
NOBODY_HIT = Outcome(nobody_hit=True)
SACRIFICIAL, WITH_THE_PERK = -4, -1
TACKLE_MARGIN = 3


@record(Side.YOU, fold=SKILLS)
class Protector:
    perk: bool = switch("Sacrificial perk, Shield Wall or Teamwork", False)
    dials: SacrificeDials

    @property
    def penalty(self) -> Term:
        return "sacrificial", WITH_THE_PERK if self.perk else SACRIFICIAL


@record(Side.YOU)
class Guardian:
    """A hero who guards a friend in a battle."""

    protector: Protector
    defense: str = choice(
        "Guards with",
        "parry",
        {"parry": "Parry", "block": "Block", "dodge": "Dodge"},
        name="guard_with",
    )


@record(fold=FOOTING)
class Rescue:
    standoff: Standoff
    earlier: Earlier
    protector: Protector
    attacker: Attacker
    friend_defense: int = number("Your friend's defense", 8, 0, 25)

    def blow(self, footwork: str = "none") -> Blow:
        return self.standoff.blow(self.earlier, footwork)


StepIn = Callable[[Rescue, Node], Node]
"""It is told what follows if you are too slow."""

NOTES = (
    Note(
        Origin.TEXT,
        "Sacrificial defenses",
        "From one step away, you roll after the attack and before your friend, who defends only"
        " if you fail. A Dodge takes the blow on yourself. Block and Parry are at"
        f" {signed(SACRIFICIAL)}, or {signed(WITH_THE_PERK)} with the matching perk. Shield Wall or"
        " Teamwork also serves for the Block.",
    ),
    Note(
        Origin.TEXT,
        "What a Sacrificial Block does",
        "The page repeats the Dodge's line, so a good block lands the blow on you. It was"
        " probably meant to stop it, as it does in the fourth edition.",
        when(ScoreDials, lambda dials: not dials.fourth_edition),
        switch="block_stops",
        otherwise="A good block stops the blow, as the page probably meant and the fourth edition"
        " has it.",
        slip=True,
    ),
    Note(
        Origin.TEXT,
        "Tackling a friend",
        f"A dodge and drop that is made by {TACKLE_MARGIN} or more saves you both. Diving for"
        " cover, or onto a grenade, is the same roll.",
    ),
    Note(
        Origin.RULING,
        "Gaps in the sacrificial rules",
        "A critical hit strikes the friend, a parry stops the blow, and “Shield-1” is Block − 1.",
    ),
    modeling(
        "One perk for both",
        f"We give the {signed(WITH_THE_PERK)} to Block and Parry alike. If your perk covers one,"
        " read only that row.",
        when(Protector, lambda you: you.perk),
    ),
)


def attack_on_a_friend(step_in: StepIn, rescue: Rescue) -> Node:
    score = Score("friend's defense", rescue.friend_defense)
    hit = step_in(rescue, defense_roll("Friend's defense", score, NOBODY_HIT, FRIEND_HIT))
    skill = rescue.attacker.skill
    return attack_roll(
        "Attack", Score("skill", skill), critical=FRIEND_HIT, hit=hit, miss=NOBODY_HIT
    )


def stay_out(rescue: Rescue, too_slow: Node) -> Node:
    return too_slow


def step_in(
    defense: str, blow: Blow, you: Protector, stopped: Node, taken: Node, too_slow: Node
) -> Node:
    """With a Dodge, a Block or a Parry. It is told what follows each way."""
    if defense == "dodge":
        return dodge(blow, taken, too_slow)
    if defense == "parry":
        return parry(blow, stopped, too_slow, you.penalty)
    stops = you.dials.block_stops or blow.dials.fourth_edition
    return block(blow, stopped if stops else taken, too_slow, you.penalty)


def step_in_with(defense: str, rescue: Rescue, too_slow: Node) -> Node:
    return step_in(defense, rescue.blow(), rescue.protector, NOBODY_HIT, YOU_HIT, too_slow)


def tackle(rescue: Rescue, too_slow: Node) -> Node:
    score = dodge_score(rescue.blow("drop"))
    saves_both = min(LAST_SUCCESS, score.value - TACKLE_MARGIN)
    return (
        roll("Dodge and drop", "3d6", score, symbol="D")
        .case(f"made by {TACKLE_MARGIN}", lambda total: total <= saves_both, NOBODY_HIT)
        .case("made", lambda total: defends(total, score.value), YOU_HIT)
        .otherwise("failed", too_slow)
    )
