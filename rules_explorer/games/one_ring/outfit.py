"""Gear and prices of the first edition, from public character builders."""

from rules_explorer.rules import Gear, GearSlot, Outfit, Upgrade

_ARMORS = (
    "no armor",
    "leather shirt",
    "leather corslet",
    "mail shirt",
    "coat of mail",
    "mail hauberk",
)
_PER_DIE, _ONLY_THE_ICON = 4, 11

SHIELDS = GearSlot(
    "shield",
    [
        Gear("no shield", {"shield": 0}),
        Gear("buckler", {"shield": 1}, 1),
        Gear("shield", {"shield": 2}, 3),
        Gear("great shield", {"shield": 3}, 5),
    ],
    part_of="parry",
    proviso="If your Parry includes a shield, set “Shield's part of Parry” to its bonus.",
)


def _weapon(name: str, damage: int, edge: int, injury: int, weight: int, hands: int = 1) -> Gear:
    sets = {"weapon_damage": damage, "weapon_edge": edge, "weapon_injury": injury}
    return Gear(name, sets, weight, takes_up=SHIELDS.name if hands == 2 else "")


OUTFIT = Outfit(
    slots=(
        GearSlot(
            "armor",
            [Gear(name, {"armor": dice}, _PER_DIE * dice) for dice, name in enumerate(_ARMORS)],
            unlisted=lambda hero: _PER_DIE * hero.armor,
        ),
        GearSlot(
            "helm",
            [
                Gear("no helm", {"helm": 0}),
                Gear("cap", {"helm": 1}, 2),
                Gear("helm", {"helm": 4}, 6),
            ],
            unlisted=lambda hero: 2 if hero.helm < 4 else 6,
        ),
        SHIELDS,
        GearSlot(
            "weapon",
            [
                _weapon("dagger", 3, _ONLY_THE_ICON, 12, 0),
                _weapon("short sword", 5, 10, 14, 1),
                _weapon("sword", 5, 10, 16, 2),
                _weapon("spear", 5, 9, 14, 2),
                _weapon("axe", 5, _ONLY_THE_ICON, 18, 2),
                _weapon("long sword", 7, 10, 18, 3, hands=2),
                _weapon("great spear", 9, 9, 16, 4, hands=2),
                _weapon("great axe", 9, _ONLY_THE_ICON, 20, 4, hands=2),
                _weapon("long-hafted axe", 7, _ONLY_THE_ICON, 20, 3, hands=2),
                _weapon("mattock", 8, 10, 18, 3, hands=2),
            ],
            unlisted=lambda _: 2,
            proviso="Another weapon is used at the same skill.",
        ),
    ),
    load="fatigue",
    upgrades=[Upgrade("weapon skill", {"skill": 1}, {1: 2, 2: 4, 3: 6, 4: 10, 5: 16, 6: 26})],
    currency="Experience",
)
