"""Invented examples, not official statistics."""

from rules_explorer.games.one_ring.rules.blow import FoesAttack
from rules_explorer.rules import Presets, inputs_of

# fmt: off
HEROES: Presets = {
    "Elf scout": dict(
        athletics=4, armor=1, helm=0, parry=7, endurance=24, fatigue=8, skill=3, body=5,
        weapon_damage=5, weapon_edge=9, weapon_injury=14, dice=4,
    ),
    "Dwarf in mail": dict(
        athletics=1, armor=5, helm=4, parry=4, endurance=31, fatigue=22, skill=3, body=6,
        weapon_damage=8, weapon_edge=10, weapon_injury=18, dice=2,
    ),
    "Dale swordsman": dict(
        athletics=2, armor=3, helm=1, parry=6, endurance=28, fatigue=17, skill=3, body=5,
        weapon_damage=5, weapon_edge=10, weapon_injury=16, dice=3,
    ),
    "Hobbit": dict(
        athletics=2, armor=2, helm=0, parry=7, endurance=22, fatigue=10, skill=2, body=3,
        weapon_damage=5, weapon_edge=10, weapon_injury=14, dice=3,
    ),
}

FOES: Presets = {
    "Two goblins": dict(
        foes=2, attribute_level=2, foe_skill=2, damage=4, edge=10, injury=12, foe_endurance=8,
        foe_parry=3, foe_armor=2, loss=4,
    ),
    "Orc captain": dict(
        attribute_level=5, foe_skill=3, damage=5, edge=10, injury=16, foe_endurance=20,
        foe_parry=5, foe_armor=3, loss=10,
    ),
    "Troll": dict(
        attribute_level=8, foe_skill=3, damage=8, edge=11, injury=14, foe_endurance=60,
        foe_parry=5, foe_armor=3, loss=16,
    ),
    "Hold off wolves": dict(
        foes=2, hold_out=3, attribute_level=3, foe_skill=3, damage=6, edge=10, injury=14,
        foe_endurance=12, foe_parry=5, foe_armor=2, loss=6,
    ),
}
# fmt: on

NOUNS = {
    "Two goblins": ("a goblin", "goblins"),
    "Orc captain": ("an orc captain", "orc captains"),
    "Troll": ("a troll", "trolls"),
    "Hold off wolves": ("a wolf", "wolves"),
}


def handout(own_foes: Presets) -> dict[str, Presets]:
    foes, hits = own_foes or FOES, {}
    usual = {each.name: each.default for each in inputs_of(FoesAttack)}
    for foe, inputs in foes.items():
        damage = inputs.get("damage", usual["damage"])
        # With Damage 0, only a great hit costs anything.
        great = inputs.get("attribute_level", usual["attribute_level"])
        loss = inputs.get("loss") or damage or great
        hits[f"{foe}: hit for {loss}"] = {**inputs, "loss": loss}
        hits[f"{foe}: hit for {loss}, all you have"] = {**inputs, "loss": loss, "endurance": loss}
    stances = {
        f"{foe}: {stance} stance": {**foes[foe], "stance": stance}
        for foe in own_foes or ("Two goblins", "Orc captain", "Troll")
        for stance in ("forward", "open", "defensive")
    }
    return {"one_ring.choice": hits, "one_ring.attack": stances, "one_ring.fight": foes}
