"""The sacrificial defenses: stepping in for a friend."""

from collections.abc import Callable

from rules_explorer.games.gurps import defenses, score_notes
from rules_explorer.games.gurps import inputs as i
from rules_explorer.games.gurps.defenses import DEFENSES, Penalty
from rules_explorer.games.gurps.dice import (
    CRITICAL_NOTES,
    LAST_SUCCESS,
    attack_roll,
    defends,
    defense_roll,
)
from rules_explorer.games.gurps.footwork import DROP_NOTE
from rules_explorer.games.gurps.scores import dodge_score
from rules_explorer.question.calculator import Calculator, Opening, Option
from rules_explorer.question.figures import Aim, Chance, Figures, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.rolls.cases import roll
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import Node, Outcome
from rules_explorer.words import how_often

FRIEND_HIT, YOU_HIT = Outcome(friend_hit=True), Outcome(you_hit=True)
NOBODY_HIT = Outcome(nobody_hit=True)


def dodge(given: Given, too_slow: Node) -> Node:
    return defenses.dodge(given, YOU_HIT, too_slow)


def drop(given: Given, too_slow: Node) -> Node:
    score = dodge_score(given | {"footwork": "drop"})
    return (
        roll("Dodge and drop", "3d6", score, symbol="D")
        .case("made by 3", lambda total: total <= min(LAST_SUCCESS, score.value - 3), NOBODY_HIT)
        .case("made", lambda total: defends(total, score.value), YOU_HIT)
        .otherwise("failed", too_slow)
    )


def block(given: Given, too_slow: Node) -> Node:
    stops = given.block_stops or given.edition == "4e"
    return defenses.block(given, NOBODY_HIT if stops else YOU_HIT, too_slow, _sacrificial(given))


def parry(given: Given, too_slow: Node) -> Node:
    return defenses.parry(given, NOBODY_HIT, too_slow, _sacrificial(given))


def _sacrificial(given: Given) -> Penalty:
    return "sacrificial", -1 if given.perk else -4


def stepping_in(step_in: Callable[[Given, Node], Node]) -> Callable[[Given], Node]:
    def rule(given: Given) -> Node:
        score = Score("friend's defense", given.friend_defense)
        friend = defense_roll("Friend's defense", score, NOBODY_HIT, FRIEND_HIT)
        hit = step_in(given | {"footwork": "none"}, friend)
        return attack_roll(
            "Attack", given.attack_skill, critical=FRIEND_HIT, hit=hit, miss=NOBODY_HIT
        )

    return rule


def _option(name: str, step_in: Callable[[Given, Node], Node], advice: str) -> Option:
    defense = DEFENSES[name]
    price = f"You must be one step away. {defense.price}".strip()
    return Option(
        name,
        defense.label,
        stepping_in(step_in),
        advice=advice,
        price=lambda _: price,
        hue=defense.hue,
    )


def _describe(figures: Figures) -> str:
    you = f"on you {how_often(figures['you_hit'])}" if figures["you_hit"] else "never on you"
    return f"the blow lands on your friend {how_often(figures['friend_hit'])}, and {you}"


CALCULATOR = Calculator(
    "gurps.protect",
    "Can I save my friend?",
    inputs=(
        *(*i.DEFENDER, *i.SURROUNDINGS, *i.THIS_BLOW),
        *(i.ATTACK_SKILL, i.FRIEND_DEFENSE, i.PERK, i.BLOCK_STOPS),
    ),
    main_inputs=("speed", "weapon_skill", "shield_skill", "perk", "attack_skill", "friend_defense"),
    options=(
        Option("stay", "Stay out", stepping_in(lambda _, friend: friend), advice="stay out of it"),
        _option("dodge", dodge, "dive in front of the blow"),
        Option(
            "drop",
            "Dodge and drop",
            stepping_in(drop),
            advice="tackle your friend to the ground",
            price=lambda _: "You must be one step away, and you both end up on the ground.",
            hue=3,
        ),
        _option("block", block, "block for your friend"),
        _option("parry", parry, "parry for your friend"),
    ),
    figures=(
        Chance("friend_hit", "Friend is hit", better="lower"),
        Chance("you_hit", "You are hit", better="lower"),
        Chance("nobody_hit", "Nobody is hit"),
    ),
    aims=(
        Aim("save_friend", "save your friend", ("friend_hit", "you_hit")),
        Aim("stay_safe", "stay safe yourself", ("you_hit", "friend_hit")),
        Aim("save_both", "save you both", ("nobody_hit", "friend_hit")),
    ),
    results=(
        Result("Friend is hit", Tone.BAD, ("friend_hit",)),
        Result("You are hit", Tone.POOR, ("you_hit",)),
        Result("Nobody is hit", Tone.GOOD),
    ),
    notes=(
        Note(
            Origin.TEXT,
            "Sacrificial defenses",
            "From one step away, you roll after the attack and before your friend, who defends only"
            " if you fail. A Dodge takes the blow on yourself. Block and Parry are at −4, or −1"
            " with the matching perk. Shield Wall or Teamwork also serves for the Block.",
        ),
        Note(
            Origin.TEXT,
            "A Sacrificial Block gets you hit",
            "The page repeats the Dodge's line, so a good block lands the blow on you. It was"
            " probably meant to stop it, as it does in the fourth edition.",
            lambda given: given.edition == "house",
            switch="block_stops",
            slip=True,
        ),
        Note(
            Origin.TEXT,
            "Tackling a friend",
            "A dodge and drop that is made by 3 or more saves you both. Diving for cover, or onto a"
            " grenade, is the same roll.",
        ),
        Note(
            Origin.RULING,
            "Gaps in the sacrificial rules",
            "A critical hit strikes the friend, a parry stops the blow, and"
            " “Shield-1” is Block − 1.",
        ),
        Note(
            Origin.RULING,
            "One perk for both",
            "We give the −1 to Block and Parry alike. If your perk covers one, read only that row.",
            lambda given: given.perk,
        ),
        DROP_NOTE,
        *CRITICAL_NOTES,
        *score_notes.NOTES,
    ),
    opening=Opening(across="weapon_skill", down="speed"),
    describe=_describe,
)
