"""Small invented GCS sheets."""

import json

from rules_explorer.characters.files import characters_in

ATTRIBUTES = {
    **{"st": 10, "dx": 12, "ht": 11, "will": 13, "per": 9, "hearing": 14},
    **{"basic_speed": 5.75, "basic_move": 5, "hp": 12, "fp": 10},
}


def attributes(current=None, **changes):
    now = current or {}
    return [
        {"attr_id": name, "calc": {"value": value, "current": now.get(name, value)}}
        for name, value in (ATTRIBUTES | changes).items()
        if value is not None
    ]


def skill(name, level, **more):
    return {"name": name, "calc": {"level": level}, **more}


def mode(skill_name, level, **more):
    return {"defaults": [{"type": "skill", "name": skill_name}], "calc": {"level": level}, **more}


def item(name, *modes, weight="0 lb", **more):
    fields = {"description": name, "equipped": True, "quantity": 1, "weapons": list(modes)}
    return fields | {"calc": {"extended_weight": weight}} | more


def bonuses(amount, defenses=("dodge", "parry", "block"), **more):
    return [
        {"type": "attribute_bonus", "attribute": name, "amount": amount, **more}
        for name in defenses
    ]


def body(dr):
    return {"locations": [{"id": "skull", "calc": {"dr": 9}}, {"id": "torso", "calc": {"dr": dr}}]}


def sheet(**changes):
    return {
        "version": 5,
        "profile": {"name": "Wren"},
        "settings": {"body_type": body({"all": 3})},
        "attributes": attributes(),
        "calc": {"basic_lift": "20 lb", "dodge": [19, 18, 17, 16, 15], "move": [1, 1, 1, 1, 1]},
    } | changes


def knight():
    sword = mode("Broadsword", 15, parry="0", usage="Swung")
    shield = mode("Shield", 14, block="0", parry="No")
    return sheet(
        traits=[{"name": "Combat Reflexes", "features": bonuses(1)}],
        skills=[{"name": "Fighting", "children": [skill("Broadsword", 15), skill("Shield", 14)]}],
        equipment=[
            item("Broadsword", sword, weight="3 lb"),
            item("Medium Shield", shield, weight="15 lb", features=bonuses(2)),
        ],
    )


def read(fields):
    (character,) = characters_in(json.dumps(fields).encode(), "folder/spare.gcs")
    return character
