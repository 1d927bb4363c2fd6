"""Encumbrance, which a sheet does not store, from the weight carried."""

import re
from collections.abc import Sequence

from rules_explorer.games.gurps import GAME
from rules_explorer.games.gurps.fighters import Health
from rules_explorer.games.gurps.gcs.belongings import Belonging
from rules_explorer.games.gurps.gcs.document import SheetPart
from rules_explorer.games.gurps.gcs.findings import Findings
from rules_explorer.games.gurps.gcs.levels import Levels
from rules_explorer.games.gurps.rules.condition import is_tired
from rules_explorer.rules.words import shown

_LIFTS = (1, 2, 3, 6, 10)
_STRONGEST = 1_000  # a float still holds its Basic Lift
# GURPS counts two pounds to the kilogram.
_POUNDS = {"": 1, "lb": 1, "#": 1, "oz": 1 / 16, "tn": 2000, "g": 0.002, "kg": 2, "t": 2000}
_WEIGHT = re.compile(r"([0-9]{1,12}(?:,[0-9]{3})*(?:\.[0-9]*)?|\.[0-9]+) ?(lb|#|oz|tn|kg|g|t|)s?")


def read_load(
    sheet: SheetPart, levels: Levels, in_use: Sequence[Belonging], found: Findings
) -> int:
    """Sets encumbrance, and returns the level that GCS took off skills, which can differ."""
    lift, stored_lift = _basic_lifts(sheet, levels, in_use, found)
    carried = for_skills = 0.0
    for item in sheet.parts("equipment"):
        weight = _weight(item, found)
        lighter = item.part("calc").text("extended_weight_for_skills")
        carried += weight
        for_skills += _pounds(lighter, found) if lighter else weight
    level = _level(carried, lift)
    found.set(GAME.number("encumbrance"), level)
    found.read.append(f"Encumbrance level {level}: {carried:g} lb carried, Basic Lift {lift:g} lb.")
    if carried > _LIFTS[-1] * lift:
        found.assumed.append("The load is over 10 × Basic Lift: the highest encumbrance is used.")
    return _level(for_skills, stored_lift)


def _level(weight: float, lift: float) -> int:
    return sum(round(weight, 4) > round(multiple * lift, 4) for multiple in _LIFTS[:-1])


def _basic_lifts(
    sheet: SheetPart, levels: Levels, in_use: Sequence[Belonging], found: Findings
) -> tuple[float, float]:
    """The one that encumbrance goes by, and the one that GCS went by."""
    if not (text := sheet.part("calc").text("basic_lift")):
        found.assumed.append("The sheet stores no Basic Lift, so it is worked out from ST.")
        return (lift := _lift_from_st(sheet, levels, in_use)), lift
    stored, inputs = _pounds(text, found), found.inputs
    if not (
        "fp" in inputs and is_tired(Health(fp=int(inputs["fp"]), fp_lost=int(inputs["fp_lost"])))
    ):
        return stored, stored
    found.assumed.append("The sheet was saved tired, so Basic Lift is worked out from full ST.")
    return _lift_from_st(sheet, levels, in_use), stored


def _lift_from_st(sheet: SheetPart, levels: Levels, in_use: Sequence[Belonging]) -> float:
    stored = (levels.attribute("lifting_st"), levels.attribute("st"), GAME.number("st").default)
    strength = int(next(each for each in stored if each is not None))
    strength += sum(each.bonuses()["st lifting_only"] for each in in_use)
    strength = min(max(strength, 0), _STRONGEST)
    if sheet.part("settings").text("damage_progression") == "knowing_your_own_strength":
        tens = max(0, strength // 10 - 1)  # each 10 ST past the teens lifts ten times as much
        return float(round(2 * 10 ** (strength / 10 - tens), int(strength <= 6)) * 10**tens)
    lift = strength**2 / 5
    return round(lift) if lift >= 10 else lift


def _weight(item: SheetPart, found: Findings) -> float:
    if stored := item.part("calc").text("extended_weight"):
        return _pounds(stored, found)
    quantity = item.number("quantity")
    own = _pounds(item.text("weight") or "0", found) * (1 if quantity is None else quantity)
    return own + sum(_weight(child, found) for child in item.parts("children"))


def own_weight(item: Belonging, found: Findings) -> float:
    """Of one such thing, without what it holds. A trait has none."""
    entry = item.entry
    texts = entry.part("calc").text("weight"), entry.text("base_weight"), entry.text("weight")
    return _pounds(next(filter(None, texts), "0"), found) if item.is_equipment else 0


def _pounds(text: str, found: Findings) -> float:
    if match := _WEIGHT.fullmatch(text.lower()):
        return float(match[1].replace(",", "")) * _POUNDS[match[2]]
    found.assumed.append(f"The weight {shown(text)} cannot be read, and counts as 0.")
    return 0
