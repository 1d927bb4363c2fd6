"""One weapon, or one in each hand. Here a blow's damage is built up from its parts."""

from rules_explorer.games.kloane.damage import damage_bonus
from rules_explorer.games.kloane.fighters import (
    TALENTS, WEAPONS, Accuracy, Arms, Target, has_razors,
)  # fmt: skip
from rules_explorer.games.kloane.rules.strike import Swing, needed, needed_in_form
from rules_explorer.rules import (
    Given, Line, Note, Origin, Side, dial, dialed, dice, forbid_if, number, record, switch, when,
)  # fmt: skip


def _builds_his_damage(question: str, facts: Given) -> bool:
    return question == "kloane.two_fisted" or facts.hands == "two"


_LEVEL = Line("level", "lvl, lv", lambda *asked: _builds_his_damage(*asked) and has_razors(*asked))
_WEAPON = Line("weapon dice", matters=_builds_his_damage)
_PHY = Line("PHY modifier", "phy mod, phy bonus", _builds_his_damage)


@record(Side.TABLE)
class HandDials:
    two_fisted_penalty: int = dial("Penalty for fighting two-fisted", 2, 0, 6)


@record(Side.YOU, fold=TALENTS)
class Wielder:
    accuracy: Accuracy
    arms: Arms
    target: Target
    dials: HandDials
    weapon: str = dice("Weapon's own dice", "2d8", fold=WEAPONS, line=_WEAPON)
    off_hand: str = dice("Off-hand weapon's dice", "same", or_word="same", fold=WEAPONS)
    level: int = number("Level", 3, 1, 10, skill=True, line=_LEVEL)
    phy: int = number("PHY modifier", 1, -3, 3, skill=True, line=_PHY)
    style_damage: int = number("Damage bonus of a form or specialty", 0, 0, 6, skill=True)
    way_of_balance: bool = switch("Using the Way of Balance", False)
    multiple_attacks: bool = switch("Has multiple attacks", False)
    specialist: bool = switch("Soldier with a specialty weapon", False)

    @property
    def is_a_specialist(self) -> bool:
        return self.specialist and not self.arms.are_razors


NOTES = (
    dialed(
        Origin.TEXT,
        "Two-fisted fighting (optional)",
        HandDials,
        lambda dials: (
            f"Attack with both weapons at −{dials.two_fisted_penalty} each, or at no penalty if you"
            " have multiple attacks. A PHY bonus to damage is lost; a PHY penalty stays. A soldier"
            " has either this or a specialty, with its extra attack."
        ),
    ),
    Note(
        Origin.TEXT,
        "Two razors",
        "They share the damage bonus for level, and any form but the Way of Balance is lost.",
        when(Arms, lambda arms: arms.are_razors),
    ),
    Note(
        Origin.BASE,
        "A razor's damage",
        "It adds your level in place of PHY.",
        when(Arms, lambda arms: arms.are_razors),
    ),
    Note(
        Origin.RULING,
        "An odd level",
        "The main hand gets the larger half.",
        when(Wielder, lambda you: you.arms.are_razors and you.level % 2),
    ),
)


def attacks_a_round(you: Wielder, *, as_a_specialist: bool) -> int:
    """With one weapon."""
    return 1 + you.multiple_attacks + as_a_specialist


def single(you: Wielder, *, as_a_specialist: bool = False) -> tuple[Swing, ...]:
    bonus = damage_bonus(
        are_razors=you.arms.are_razors, level=you.level, phy=you.phy, style=you.style_damage
    )
    swing = Swing(needed_in_form(you.accuracy, you.target), you.weapon, bonus)
    return (swing,) * attacks_a_round(you, as_a_specialist=as_a_specialist)


def two_fisted(you: Wielder) -> tuple[Swing, ...]:
    keeps_style = you.arms.are_razors and you.way_of_balance
    score = (
        needed(you.target.ac, you.accuracy.attack_bonus)
        .plus("two-fisted", 0 if you.multiple_attacks else you.dials.two_fisted_penalty)
        .plus("form", -you.accuracy.style_bonus if keeps_style else 0)
    )
    bonus = min(you.phy, 0) + (you.style_damage if keeps_style else 0)
    level = you.level if you.arms.are_razors else 0
    off_hand = you.weapon if you.off_hand == "same" else you.off_hand
    return (
        Swing(score, you.weapon, bonus + (level + 1) // 2, "Main hand"),
        Swing(score, off_hand, bonus + level // 2, "Off hand"),
    )


def specialist(you: Wielder) -> tuple[Swing, ...]:
    forbid_if(
        not you.is_a_specialist,
        "Only for a soldier with an ordinary specialty weapon.",
    )
    return single(you, as_a_specialist=True)
