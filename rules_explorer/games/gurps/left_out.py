"""What each question makes of the facts that it does not take."""

from rules_explorer.rules import Ask, Omission

_HIS_GUARD = (
    "foe_speed foe_weapon foe_shield_skill foe_shield_db foe_acrobatics foe_bonus"
    " foe_enhanced_parry foe_enhanced_dodge foe_enhanced_block foe_encumbrance foe_can_retreat"
    " foe_unbalanced"
)

_SECOND_WEAPON = Omission(
    "weapons",
    "your second weapon",
    "The earlier parries are all counted against the weapon that parries now.",
    lambda facts: facts.parries,
    favors="you",
)
_USED_ALREADY = "parries blocks", "the defenses that you have used", "The round starts afresh."
_PLAIN_MELEE = "He fights with an ordinary melee weapon."

_HAS_ATTACKED = Ask(
    "has_attacked",
    "Did you attack with your unbalanced weapon this turn? If so it cannot parry: turn on “You"
    " attacked this turn”.",
    (("I attacked", "true"),),
)
ASKS = (
    (
        _HAS_ATTACKED,
        lambda f: f.unbalanced and f.weapon != "none" and f.attack not in ("missile", "bullet"),
    ),
)

LEFT_OUT = {
    "gurps.defense": (_SECOND_WEAPON,),
    "gurps.attack": (_SECOND_WEAPON,),
    "gurps.round": (Omission(*_USED_ALREADY, favors="the foe"),),
    "gurps.duel": (
        Omission("attack", "his kind of attack", _PLAIN_MELEE, lambda f: f.attack != "flail"),
        Omission(
            "weapon_attack",
            "your kind of attack",
            "You fight with an ordinary melee weapon.",
            lambda f: f.weapon_attack != "flail",
        ),
        Omission(
            "attackers",
            "the other attackers",
            "A duel has as many as “Foes in the duel”.",
            lambda f: f.attackers > f.foes,
            favors="the foe",
        ),
        Omission(
            "weapons",
            "your second weapon",
            "One weapon makes every parry.",
            lambda f: f.foes > 1,
            favors="you",
        ),
        Omission(
            "direction",
            "the attack's direction",
            "You face the nearest foe, and only the others attack from there.",
            lambda f: f.foes == 1,
            favors="the foe",
        ),
        Omission(
            "unseen", "not seeing him", "A duel is fought with the foe in sight.", favors="the foe"
        ),
        Omission("close_combat", "close combat", "A duel is fought at the weapons' reach."),
        Omission("ready", "your unready weapon", "Both weapons start ready.", favors="the foe"),
        Omission(*_USED_ALREADY, lambda f: f.first == "foe", favors="the foe"),
        Omission(
            "fp_lost",
            "the Will rolls at 0 FP or less",
            "A duel counts only what fatigue does to your Dodge and your HP.",
            lambda f: f.fp_lost >= f.fp,
            favors="the foe",
        ),
        Omission(
            "st dx",
            "knockback",
            "Nobody is knocked back in a duel.",
            lambda f: f.damage_type == "crushing",
        ),
    ),
    "gurps.protect": (
        _SECOND_WEAPON,
        Omission(
            "block_stops",
            "your ruling that a Sacrificial Block does not stop the blow (in the fourth edition it"
            " does)",
            "In the fourth edition a Sacrificial Block always stops the blow.",
            lambda f: f.edition == "4e" and not f.block_stops,
            is_overruled=True,
        ),
    ),
    "gurps.riposte": (
        _SECOND_WEAPON,
        Omission(
            _HIS_GUARD,
            "the defenses on his sheet",
            "He meets your counter with the one “Foe's defense score”, which is at its default.",
            unless_given="foe_defense",
        ),
    ),
}
