"""What a GURPS sheet calls things, and what its words say."""

import re

from rules_explorer.rules import Character, SheetLayout, Value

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


SHEET = SheetLayout(
    own_in_a_heros_row=("damage", "damage_type", "armor_divisor"),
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
