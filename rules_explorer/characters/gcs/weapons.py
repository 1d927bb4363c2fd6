"""What a character can parry with, as the kinds of weapon that the rules know."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules_explorer.characters.gcs.belongings import Belonging, skills_named
from rules_explorer.characters.gcs.document import Entry
from rules_explorer.characters.gcs.findings import Findings
from rules_explorer.characters.gcs.guard import out_of_use
from rules_explorer.characters.gcs.levels import Levels
from rules_explorer.errors import BadInput
from rules_explorer.games.gurps import GURPS
from rules_explorer.games.gurps.dials import ScoreDials
from rules_explorer.games.gurps.fighters import Defender, Health
from rules_explorer.games.gurps.rules.parry import parry_base
from rules_explorer.question.inputs import Value
from rules_explorer.words import signed

MAX_WEAPONS = 200
_MARTIAL_ARTS = {"Karate": "karate", "Judo": "karate", "Boxing": "boxing"}
_UNARMED_SKILLS = {"brawling", "karate", "boxing"}
_BUILT_IN_MODIFIERS = {"staff": 2, "knife": -1}
_PARRY = re.compile(r"([-+]?[0-9]{0,3})\s*([fu\s]*)")
_FLAIL = re.compile(r"flail|nunchaku|morning ?star|kusari", re.IGNORECASE)


@dataclass(frozen=True)
class _Weapon:
    name: str
    kind: str
    skill: float
    usage: str = ""
    brawling: bool = False


def read_weapons(
    owned: Sequence[Belonging], levels: Levels, encumbrance: int, found: Findings
) -> dict[str, dict[str, Value]]:
    """The inputs for each weapon, the best Parry first. `encumbrance` is what GCS took off."""
    weapons = [weapon for each in owned for weapon in _modes(each, levels, encumbrance, found)]
    weapons += [
        _Weapon(name, kind, levels.unburdened(name, encumbrance))
        for name, kind in _MARTIAL_ARTS.items()
        if levels.skill(name)
    ]
    if len(weapons) > MAX_WEAPONS:
        raise BadInput(f"The limit for a GCS sheet is {MAX_WEAPONS} ways to parry.")
    choices: dict[str, dict[str, Value]] = {}
    seen = set()
    for weapon in sorted(weapons, key=lambda each: _merit(each, encumbrance), reverse=True):
        # A swing and a thrust that parry alike are one choice.
        if (alike := replace(weapon, usage="")) not in seen:
            seen.add(alike)
            spare = f"{weapon.name} ({len(choices) + 1})"
            labels = (weapon.name, f"{weapon.name} ({weapon.usage or weapon.kind})")
            label = next((each for each in labels if each not in choices), spare)
            skill = found.nearest(
                GURPS.number("weapon_skill"), weapon.skill, f"The skill with {label}"
            )
            choices[label] = {"weapon": weapon.kind, "weapon_skill": skill}
            found.read.append(f"{label}: parries with skill {weapon.skill:g} ({weapon.kind}).")
    return choices


def _merit(weapon: _Weapon, encumbrance: int) -> tuple[bool, int, float]:
    holder = Defender(health=Health(), weapon=weapon.kind, weapon_skill=int(weapon.skill))
    parry = parry_base(holder, ScoreDials()).value
    burden = encumbrance if weapon.kind in ("fencing", "karate") else 0
    return not weapon.brawling, parry - burden, weapon.skill


def _modes(item: Belonging, levels: Levels, encumbrance: int, found: Findings) -> Iterator[_Weapon]:
    modes = item.modes("parry")
    if modes and not item.in_use:
        found.ignored.append(out_of_use(item))
        return
    if not modes and item.in_use and item.node.parts("weapons") and not item.modes("block"):
        found.ignored.append(f"{item.name}: cannot parry.")
    for mode in modes:
        parry = _PARRY.fullmatch(mode.text("parry").lower().replace("−", "-"))
        fencing = bool(parry and "f" in parry[2])
        skill = levels.of_mode(mode, encumbrance if fencing else 0)
        if not parry or skill <= 0:
            found.ignored.append(f"{item.name}: its Parry or its skill level cannot be read.")
        elif skills_named(mode) & _UNARMED_SKILLS:
            yield from _brawling(item, mode, skill, levels, found)
        else:
            modifier = int(parry[1]) if parry[1].strip("+-") else 0
            kind = "fencing" if fencing else _kind(item, mode, modifier)
            if modifier != _BUILT_IN_MODIFIERS.get(kind, 0):
                found.ignored.append(f"{item.name}: its Parry modifier of {signed(modifier)}.")
            if "u" in parry[2]:
                found.assumed.append(f"{item.name} is unbalanced: it has not attacked this turn.")
            if _FLAIL.search(item.name):
                found.ignored.append(f"{item.name}: that a flail is hard for a foe to stop.")
            yield _Weapon(item.name, kind, skill, mode.text("usage"))


def _kind(item: Belonging, mode: Entry, modifier: int) -> str:
    names = {*skills_named(mode), *re.findall(r"staff|knife|dagger", item.name.lower())}
    # A staff that is swung like a sword keeps its name but not its Parry.
    if "staff" in names and modifier > 0:
        return "staff"
    if names & {"knife", "dagger"} and modifier < 0:
        return "knife"
    return "ordinary"


def _brawling(
    item: Belonging, mode: Entry, skill: float, levels: Levels, found: Findings
) -> Iterator[_Weapon]:
    """A punch's level is the best of several skills. Karate and Boxing are offered by name."""
    if skill > max(levels.skill("Karate"), levels.skill("Boxing")):
        name = item.name if item.is_equipment else mode.text("usage") or item.name
        found.assumed.append(
            f"{name} parries like an ordinary weapon: the rules' bare-handed parries are for"
            " Karate, Judo and Boxing."
        )
        yield _Weapon(name, "ordinary", skill, brawling=True)
