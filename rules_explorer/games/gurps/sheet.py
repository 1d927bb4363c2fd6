"""What a GURPS sheet calls things, and what its words say."""

import re

from rules_explorer.rules import NUMBER, Character, Given, Line, Sheet, Value

FLAIL = re.compile(r"flail|nunchaku|morning ?star|kusari", re.IGNORECASE)
_UNBALANCED = r"\b(great ?|pole ?|battle ?)?axe?\b|\b(mace|maul|pick|halberd|glaive|war ?hammer)\b"
_WEAPONS: dict[str, dict[str, Value]] = {
    FLAIL.pattern: {"weapon_attack": "flail", "unbalanced": True},
    _UNBALANCED: {"unbalanced": True},
    r"bow\b|\bsling\b": {"weapon_attack": "missile", "weapon": "none"},
    r"pistol|rifle|revolver|carbine|musket|gun\b": {"weapon_attack": "bullet", "weapon": "none"},
    r"\b(bite|teeth|fangs)\b": {"weapon": "none"},
}
_NOTHING = ("-", "–", "—", "no", "none", "n/a", "n", "false", "no shield", "0")


def _weapon(text: str) -> dict[str, Value]:
    """The first that it names."""
    first = re.split(r"[,;/&+]|\b(?:and|or)\b", text.lower())[0]
    return next((facts for words, facts in _WEAPONS.items() if re.search(words, first)), {})


def _parry(text: str) -> dict[str, Value]:
    """The score is rebuilt from the skill, so only its letter counts."""
    if text.lower() in _NOTHING[:-1]:
        return {"weapon": "none"}
    marks: dict[str, dict[str, Value]] = {"u": {"unbalanced": True}, "f": {"weapon": "fencing"}}
    letter = re.fullmatch(r"[-+]?[0-9]+\s*([uf])", text.lower())
    return marks[letter[1]] if letter else {}


def _shield(text: str) -> dict[str, Value | None]:
    if text.lower() in _NOTHING:
        return {"shield_skill": 0}
    bonus = re.search(r"\bdb\W*([1-6])\b", text.lower())
    return {"shield_skill": None, **({"shield_db": int(bonus[1])} if bonus else {})}


def _advantages(text: str) -> dict[str, Value]:
    known: dict[str, dict[str, Value]] = {
        "combat reflexes": {"bonus": 1},
        "high pain threshold": {"high_pain_threshold": True},
    }
    listed = [each.strip() for each in re.split(r"[,;.\[(]", text.lower())]
    return {name: v for trait in known if trait in listed for name, v in known[trait].items()}


def _read_file(text: str, filename: str, is_json: bool) -> Character | None:
    from rules_explorer.games.gurps.gcs.sheet import read_file  # only a file needs it

    return read_file(text, filename, is_json=is_json)


def _counts_hp(question: str, facts: Given) -> object:
    return question in ("gurps.duel", "gurps.survival") or facts.hp_lost or facts.fp_lost


def _can_be_knocked_back(facts: Given) -> bool:
    return facts.damage_type in ("crushing", "cutting")


SHEET = Sheet(
    (
        NUMBER,
        Line(
            "ST",
            "st",
            also="strength",
            matters=lambda q, f: q == "gurps.survival" or _can_be_knocked_back(f),
        ),
        Line("DX", "dx", also="dexterity", matters=lambda _, f: _can_be_knocked_back(f)),
        Line("HT", "ht", "foe_ht", "health"),
        Line("HP", "hp", "foe_hp", matters=_counts_hp),
        Line("FP", "fp", matters=lambda _, f: f.fp_lost),
        Line("Will", "will", matters=lambda _, f: f.fp_lost >= f.fp),
        Line("Basic Speed", "speed", "foe_speed", "spd, bs"),
        Line("Move", "move", also="mv", matters=lambda q, _: q == "gurps.survival"),
        Line("encumbrance", "encumbrance", "foe_encumbrance", "enc"),
        Line("DR", "dr", "foe_dr", "dr torso, torso dr, armor dr, armor"),
        Line("weapon", "weapon", "foe_weapon", told={"ordinary": "an ordinary weapon's Parry"}),
        Line("unbalanced", "unbalanced", "foe_unbalanced"),
        Line(
            "weapon skill",
            "weapon_skill",
            "attack_skill",
            "skill, skill level, melee skill, to hit",
        ),
        Line("damage", "weapon_damage", "damage", "dmg, dam"),
        Line("damage type", "weapon_type", "damage_type", told={"crushing": "crushing damage"}),
        Line(
            "Shield skill",
            "shield_skill",
            "foe_shield_skill",
            matters=lambda q, f: q != "gurps.survival" or f.shield_db,
            lacking=0,
            told={0: "no shield"},
        ),
        Line("shield DB", "shield_db", "foe_shield_db", "db, defense bonus"),
        Line("Combat Reflexes", "bonus", "foe_bonus", "cr"),
        Line("High Pain Threshold", "high_pain_threshold", "foe_high_pain_threshold", "hpt"),
        Line("Acrobatics", "acrobatics", "foe_acrobatics"),
        Line("Hearing", "hearing", matters=lambda _, f: f.unseen),
        Line("Riding", "riding", matters=lambda _, f: f.mounted),
        Line("defense score", foe="foe_defense"),
    ),
    counts=("foes", "attackers"),
    clues={
        "parry": _parry,
        "weapon, main weapon, weapons, attack, attacks": _weapon,
        "shield, block": _shield,
        "advantages, traits, advantages notes": _advantages,
    },
    read_file=_read_file,
    shown_by={"shield_skill": ("shield_db", "shield_dr", "enhanced_block")},
)
