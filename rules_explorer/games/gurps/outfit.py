"""Prices in character points, from public character builders."""

from rules_explorer.rules import Outfit, Upgrade

OUTFIT = Outfit(
    upgrades=(
        Upgrade("weapon skill", {"weapon_skill": 1}, 4),
        Upgrade("Shield skill", {"shield_skill": 1}, 4, needs="shield_skill"),
        Upgrade("Acrobatics", {"acrobatics": 1}, 4, needs="acrobatics"),
        Upgrade("HT", {"ht": 1, "speed": 0.25}, 10),
        Upgrade("Hit Points", {"hp": 1}, 2),
        Upgrade("Basic Speed", {"speed": 0.25}, 5),
        Upgrade("Combat Reflexes", {"bonus": 1}, 15, most=1),
        Upgrade("High Pain Threshold", {"high_pain_threshold": True}, 10, most=1),
        Upgrade("Enhanced Dodge", {"enhanced_dodge": 1}, 15),
        Upgrade("Enhanced Block", {"enhanced_block": 1}, 5, needs="shield_skill"),
        Upgrade("Enhanced Parry", {"enhanced_parry": 1}, 5),
    )
)
