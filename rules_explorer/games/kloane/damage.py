"""A blow's damage is given in two ways: with its bonuses, or as the weapon's own dice."""

import re
from collections.abc import Collection

from rules_explorer.rules import Given

_DICE_AND_A_BONUS = re.compile(r"([0-9]*d[0-9]+)([-+][0-9]+)?")


def damage_bonus(*, are_razors: bool, level: int, phy: int, style: int) -> int:
    """With one weapon."""
    return (level if are_razors else phy) + style


def the_other_way(hero: Given, stated: Collection[str]) -> dict[str, str]:
    """A sheet that gives only one of the two means the same blow by both."""
    if ("damage" in stated) == ("weapon" in stated):
        return {}
    bonus = damage_bonus(
        are_razors=hero.arms == "razors", level=hero.level, phy=hero.phy, style=hero.style_damage
    )
    name, dice = ("weapon", hero.damage) if "damage" in stated else ("damage", hero.weapon)
    if not (plain := _DICE_AND_A_BONUS.fullmatch(dice.lower().replace(" ", ""))):
        return {}
    added = int(plain[2] or 0) + (bonus if name == "damage" else -bonus)
    return {name: f"{plain[1]}{added:+}" if added else plain[1]}


def is_another_weapons(hero: Given) -> bool:
    """Whether the damage with bonuses differs from what the weapon's own dice come to."""
    return the_other_way(hero, ["damage"]) != {"weapon": hero.weapon}
