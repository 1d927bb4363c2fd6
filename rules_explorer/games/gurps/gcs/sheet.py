"""A GCS sheet as a character."""

from pathlib import PureWindowsPath

from rules_explorer.games.gurps import GAME
from rules_explorer.games.gurps.gcs.belongings import belongings
from rules_explorer.games.gurps.gcs.body import (
    read_agility, read_armor, read_attributes, read_wounds,
)  # fmt: skip
from rules_explorer.games.gurps.gcs.document import SheetPart, open_sheet
from rules_explorer.games.gurps.gcs.findings import Findings
from rules_explorer.games.gurps.gcs.foreign import what_text_is
from rules_explorer.games.gurps.gcs.guard import read_guard
from rules_explorer.games.gurps.gcs.levels import Levels
from rules_explorer.games.gurps.gcs.load import read_load
from rules_explorer.games.gurps.gcs.traits import name_unused_traits, read_pain_threshold
from rules_explorer.games.gurps.gcs.weapons import WeaponReader
from rules_explorer.rules import BadInput, Character
from rules_explorer.rules.words import one_line

_NEWEST_VERSION = 5


def read_file(text: str, filename: str, *, is_json: bool) -> Character | None:
    if foreign := "" if is_json else what_text_is(text, filename):
        raise BadInput(foreign)
    sheet = open_sheet(text) if is_json else None
    # PureWindowsPath takes either kind of slash.
    return _character(sheet, PureWindowsPath(filename).stem) if sheet else None


def _character(sheet: SheetPart, spare_name: str) -> Character:
    found = Findings()
    if (sheet.number("version") or 0) > _NEWEST_VERSION:
        found.assumed.append(f"The format is new, and was read as GCS version {_NEWEST_VERSION}.")
    if not (name := sheet.part("profile").text("name")):
        name = one_line(spare_name) or "Unnamed"
        found.read.append("The sheet has no name, so it is named after its file.")

    levels, owned = Levels(sheet), list(belongings(sheet))
    read_attributes(levels, found)
    read_wounds(levels, found)
    taken_off_skills = read_load(sheet, levels, [each for each in owned if each.in_use], found)
    read_agility(levels, taken_off_skills, found)
    read_armor(sheet, found)
    read_guard(owned, levels, found)
    read_pain_threshold(owned, found)

    weapons = WeaponReader(owned, levels, taken_off_skills, found).choices()
    if all(inputs["weapon"] == "none" for inputs in weapons.values()):
        found.assumed.append("Nothing on the sheet can parry.")
    elif len(weapons) > 1:
        found.read.append(f"Fights with {next(iter(weapons))} unless you pick another weapon.")
    if not any("weapon_damage" in inputs for inputs in weapons.values()):
        found.assumed.append("No melee damage can be read: as a foe, it does the default damage.")
    found.inputs |= next(iter(weapons.values()), {"weapon": "none"})
    name_unused_traits(owned, found)
    found.read += [
        "Dodge, Parry and Block are rebuilt from skills, for either edition.",
        "Ranged attacks, spells and techniques are not read.",
    ]
    return Character(name, GAME.name, found.inputs, found.report(), weapons)
