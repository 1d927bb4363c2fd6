"""What each question makes of the facts that it does not take."""

from rules_explorer.games.gurps.topics import EXTRA_DR
from rules_explorer.rules import Ask, Omission, Scope

_GUARD = (
    "weapon weapon_skill unbalanced has_attacked weapons weapon_weight foe_weapon_weight"
    " enhanced_parry enhanced_block acrobatics hearing riding"
    " block_plus parry_plus retreat_dodge retreat_guard retreat_nimble acrobatic_swing"
)
_THIS_BLOW = (
    "attack weight_ratio direction height unseen close_combat ready mounted modifier parries blocks"
)
_REPEATS = "repeat_defenses repeat_block repeat_parry repeat_fencing"
_FOOTWORK = "footwork can_retreat"
_INJURY = f"damage damage_type armor_divisor st dx dr shield_dr {' '.join(EXTRA_DR)}"
_STAYING_UP = "ht will turns"
_FRIEND = "perk block_stops friend_defense"
_RIPOSTE = "riposte_floor foe_defense foe_uses"
_HIS_GUARD = (
    "foe_speed foe_weapon foe_shield_skill foe_shield_db foe_acrobatics foe_bonus"
    " foe_enhanced_parry foe_enhanced_dodge foe_enhanced_block foe_encumbrance foe_can_retreat"
    " foe_unbalanced"
)
_DUEL = (
    "weapon_damage weapon_type weapon_divisor foe_hp foe_ht foe_dr foe_shield_dr deceptive"
    f" knockdown_ends first {' '.join(f'foe_{name}' for name in EXTRA_DR)}"
    " foes high_pain_threshold foe_high_pain_threshold allies ally_skill ally_damage ally_type"
    " ally_divisor weapon_attack"
)
_BEYOND_ONE_BLOW = f"attackers {_STAYING_UP} {_HIS_GUARD} {_DUEL}"

_SECOND_WEAPON = Omission(
    "weapons",
    "your second weapon",
    "The earlier parries are all counted against the weapon that parries now.",
    lambda facts: facts.parries,
)
_USED_ALREADY = "parries blocks", "the defenses that you have used", "The round starts afresh."
_PLAIN_MELEE = "He fights with an ordinary melee weapon."
_FACE_TO_FACE = "A duel is fought face to face, on foot and on level ground."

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

SCOPES = {
    "gurps.defense": Scope(
        _SECOND_WEAPON,
        no_bearing=f"attack_skill {_INJURY} {_FRIEND} {_RIPOSTE} {_BEYOND_ONE_BLOW}",
    ),
    "gurps.attack": Scope(_SECOND_WEAPON, no_bearing=f"{_FRIEND} {_RIPOSTE} {_BEYOND_ONE_BLOW}"),
    "gurps.round": Scope(
        Omission(*_USED_ALREADY),
        no_bearing=f"footwork {_INJURY} {_FRIEND} {_RIPOSTE} {_BEYOND_ONE_BLOW}",
    ),
    "gurps.duel": Scope(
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
        ),
        Omission(
            "weapons", "your second weapon", "One weapon makes every parry.", lambda f: f.foes > 1
        ),
        Omission("direction", "the attack's direction", _FACE_TO_FACE),
        Omission("height", "the height", _FACE_TO_FACE, lambda f: abs(f.height) >= 3),
        Omission("mounted", "your mount", _FACE_TO_FACE, lambda f: f.riding < 12),
        Omission("unseen", "not seeing him", _FACE_TO_FACE),
        Omission("close_combat", "close combat", "A duel is fought at the weapons' reach."),
        Omission("modifier", "the other modifier", "A duel's defenses take no other modifier."),
        Omission("ready", "your unready weapon", "Both weapons start ready."),
        Omission(*_USED_ALREADY, lambda f: f.first == "foe"),
        Omission(
            "fp_lost",
            "your fatigue",
            "A duel keeps no count of FP, so it does not halve your Dodge.",
            lambda f: 3 * (f.fp - f.fp_lost) < f.fp,
        ),
        Omission(
            "st dx",
            "knockback",
            "Nobody is knocked back in a duel.",
            lambda f: f.damage_type == "crushing",
        ),
        no_bearing=f"move fp will turns hearing riding footwork has_attacked {_FRIEND} {_RIPOSTE}",
    ),
    "gurps.protect": Scope(
        _SECOND_WEAPON,
        Omission(
            "block_stops",
            "your ruling that a Sacrificial Block does not stop the blow (in the fourth edition it"
            " does)",
            "In the fourth edition a Sacrificial Block always stops the blow.",
            lambda f: f.edition == "4e" and not f.block_stops,
            is_overruled=True,
        ),
        no_bearing=f"{_FOOTWORK} {_INJURY} {_RIPOSTE} {_BEYOND_ONE_BLOW}",
    ),
    "gurps.riposte": Scope(
        _SECOND_WEAPON,
        Omission(
            _HIS_GUARD,
            "the defenses on his sheet",
            "He meets your counter with the one “Foe's defense score”, which is at its default.",
            unless_given="foe_defense",
        ),
        no_bearing=f"attack_skill attackers can_retreat {_INJURY} {_FRIEND} {_STAYING_UP} {_DUEL}",
    ),
    "gurps.survival": Scope(
        no_bearing=f"attack_skill {_GUARD} {_THIS_BLOW} {_REPEATS} {_FOOTWORK} {_INJURY} {_FRIEND}"
        f" {_RIPOSTE} {_BEYOND_ONE_BLOW}"
    ),
}
