"""What a character can parry and strike with, as the kinds of weapon that the rules know."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from rules_explorer.games.gurps import GAME
from rules_explorer.games.gurps.damage import LIKE_BURNING, split_damage
from rules_explorer.games.gurps.dials import GuardDials
from rules_explorer.games.gurps.fighters import Defender, Health
from rules_explorer.games.gurps.gcs.belongings import Belonging, skills_named
from rules_explorer.games.gurps.gcs.document import SheetPart
from rules_explorer.games.gurps.gcs.features import Use, WeaponBonuses
from rules_explorer.games.gurps.gcs.findings import Findings
from rules_explorer.games.gurps.gcs.guard import out_of_use
from rules_explorer.games.gurps.gcs.levels import Levels
from rules_explorer.games.gurps.gcs.load import own_weight
from rules_explorer.games.gurps.gcs.traits import bare_handed_parries
from rules_explorer.games.gurps.rules.parry import (
    WITH_A_KNIFE, WITH_A_STAFF_4E, burden_on_parry, parry_base,
)  # fmt: skip
from rules_explorer.games.gurps.sheet import FLAIL
from rules_explorer.rules import BadInput, Value
from rules_explorer.rules.words import shown, signed

MAX_WEAPONS = 200
_CANNOT_PARRY = "none"
_MARTIAL_ARTS = {
    "Karate": "karate",
    "Judo": "karate",
    "Boxing": "boxing",
    "Wrestling": "wrestling",
    "Sumo Wrestling": "wrestling",
}
_STRIKING_ARTS = ("Karate", "Boxing")
_UNARMED_SKILLS = {"brawling", "karate", "boxing"}
_BUILT_IN_MODIFIERS = {"staff": WITH_A_STAFF_4E, "knife": WITH_A_KNIFE}
_PARRY = re.compile(r"([-+]?[0-9]{0,3})\s*([fu\s]*)")


@dataclass(frozen=True)
class _Weapon:
    name: str
    kind: str
    skill: float
    parry_bonus: int = 0
    """Its own, beyond what the rules give to its kind."""
    damage: tuple[tuple[str, Value], ...] = ()
    usage: str = field(default="", compare=False)
    skill_name: str = field(default="", compare=False)
    is_a_punch: bool = field(default=False, compare=False)
    weight: float = field(default=0, compare=False)
    is_unbalanced: bool = False
    is_a_flail: bool = False

    @property
    def blow(self) -> str:
        """Its damage in words."""
        parts = dict(self.damage)
        dice, divisor = (
            split_damage(str(parts.get("weapon_damage", ""))),
            parts.get("weapon_divisor"),
        )
        kind = str(parts.get("weapon_type", "")).replace("_", " ")
        return str(dice._replace(divisor=str(divisor or ""), kind=kind))

    @property
    def marks(self) -> tuple[str, ...]:
        """What can tell it from another of its name and use, the most telling first."""
        guard = "no Parry" if self.kind == _CANNOT_PARRY else f"{self.kind} Parry"
        if self.parry_bonus:
            guard += f" {signed(self.parry_bonus)}"
        return self.skill_name, self.blow or "no damage", f"skill {self.skill:g}", guard


class WeaponReader:
    """`encumbrance` is what GCS took off skills."""

    def __init__(
        self, owned: Sequence[Belonging], levels: Levels, encumbrance: int, found: Findings
    ) -> None:
        self._owned, self._levels, self._encumbrance, self._found = (
            owned,
            levels,
            encumbrance,
            found,
        )
        self._bonuses = WeaponBonuses(owned, "parry")
        self._bare_handed = list(bare_handed_parries(owned))

    def choices(self) -> dict[str, dict[str, Value]]:
        """The inputs for each weapon: the best Parry first, and those that cannot parry last."""
        if sum(len(item.melee_modes) for item in self._owned if item.in_use) > MAX_WEAPONS:
            raise BadInput(f"The limit for a GCS sheet is {MAX_WEAPONS} ways to parry or strike.")
        weapons = [weapon for item in self._owned for weapon in self._of_item(item)]
        ranked = sorted([*weapons, *self._martial_arts()], key=self._merit, reverse=True)
        labeled: dict[str, _Weapon] = {}
        for weapon in dict.fromkeys(ranked):
            labeled.setdefault(_label(weapon, labeled), weapon)
        return {label: self._inputs(weapon, label) for label, weapon in labeled.items()}

    def _inputs(self, weapon: _Weapon, label: str) -> dict[str, Value]:
        found = self._found
        enhanced = int(found.inputs["enhanced_parry"]) + weapon.parry_bonus
        told = f"parries with skill {weapon.skill:g} ({weapon.kind})"
        if weapon.kind == _CANNOT_PARRY:
            told = f"strikes with skill {weapon.skill:g}, and cannot parry"
        usage = "" if weapon.usage in label else weapon.usage.lower()
        declared = GAME.number("weapon_weight")
        pounds = declared.check(min(round(weapon.weight, 4), declared.high))
        sorts = "unbalanced" * weapon.is_unbalanced, "a flail" * weapon.is_a_flail
        facts = usage, told, *sorts, weapon.blow, f"{pounds:g} lb" if pounds else ""
        found.read.append(f"{label}: {'; '.join(filter(None, facts))}.")
        return {
            "weapon": weapon.kind,
            "weapon_skill": found.nearest(
                GAME.number("weapon_skill"), weapon.skill, f"The skill with {label}"
            ),
            "enhanced_parry": found.nearest(
                GAME.number("enhanced_parry"), enhanced, f"The bonus to Parry with {label}"
            ),
            **dict(weapon.damage),
            **({"weapon_weight": pounds} if pounds else {}),
            **({"unbalanced": True} if weapon.is_unbalanced else {}),
            **({"weapon_attack": "flail"} if weapon.is_a_flail else {}),
        }

    def _merit(self, weapon: _Weapon) -> tuple[float, ...]:
        """The house rules' Parry decides, and then the fourth edition's."""
        if weapon.kind == _CANNOT_PARRY:
            return False, weapon.skill
        holder = Defender(
            health=Health(),
            weapon=weapon.kind,
            weapon_skill=int(weapon.skill),
            enhanced_parry=weapon.parry_bonus,
            encumbrance=int(self._found.inputs["encumbrance"]),
        )
        editions = GuardDials(edition="house"), GuardDials(edition="4e")
        parries = (parry_base(holder, each).value - burden_on_parry(holder) for each in editions)
        return True, *parries, bool(weapon.damage), not weapon.is_a_punch, weapon.skill

    def _martial_arts(self) -> Iterator[_Weapon]:
        modes = [(item, m) for item in self._owned if item.in_use for m in item.modes("parry")]
        for name, kind in _MARTIAL_ARTS.items():
            if self._levels.skill(name):
                punches = (
                    read_damage(item, mode, self._found)
                    for item, mode in modes
                    if name in _STRIKING_ARTS and name.lower() in skills_named(mode)
                )
                skill = self._levels.unburdened(name, self._encumbrance)
                bonus = self._parry_bonus(name, Use(None, name), bare_handed=True)
                yield _Weapon(name, kind, skill, bonus, next(punches, ()))

    def _of_item(self, item: Belonging) -> Iterator[_Weapon]:
        if not item.in_use:
            if item.modes("parry"):
                self._found.ignored.append(out_of_use(item))
            return
        if item.entry.parts("weapons") and not item.melee_modes:
            self._found.ignored.append(f"{item.name}: cannot parry.")
        parrying = item.modes("parry")
        for mode in item.melee_modes:
            if mode in parrying:
                yield from self._parrying(item, mode)
            elif (skill := self._levels.of_mode(mode)) > 0 and (
                damage := read_damage(item, mode, self._found)
            ):
                name = item.name if item.is_equipment else mode.text("usage") or item.name
                skill_name, _ = self._levels.best_skill(mode)
                usage, weight = mode.text("usage"), own_weight(item, self._found)
                yield _Weapon(
                    *(name, _CANNOT_PARRY, skill, 0, damage, usage, skill_name),
                    weight=weight,
                    is_a_flail=_is_a_flail(item, mode),
                )

    def _parrying(self, item: Belonging, mode: SheetPart) -> Iterator[_Weapon]:
        found, usage = self._found, mode.text("usage")
        parry = _PARRY.fullmatch(mode.text("parry").lower().replace("−", "-"))
        fencing = bool(parry and "f" in parry[2])
        skill = self._levels.of_mode(mode, self._encumbrance if fencing else 0)
        if not parry or skill <= 0:
            found.ignored.append(f"{item.name}: its Parry or its skill level cannot be read.")
            return
        is_a_punch = bool(skills_named(mode) & _UNARMED_SKILLS)
        if is_a_punch and skill <= max(map(self._levels.skill, _STRIKING_ARTS)):
            return  # its level is Karate's or Boxing's, and those are offered by name
        name = usage if is_a_punch and usage and not item.is_equipment else item.name
        modifier = int(parry[1]) if parry[1].strip("+-") else 0
        kind = "fencing" if fencing else _kind(item, mode, modifier)
        if own := modifier - _BUILT_IN_MODIFIERS.get(kind, 0):
            found.read.append(f"{name}: its own {signed(own)} to Parry.")
        if is_a_punch:
            found.assumed.append(
                f"{name} parries like an ordinary weapon: the rules' bare-handed parries are for"
                " Karate, Judo, Boxing, Wrestling and Sumo."
            )
        use = Use(item, *self._levels.best_skill(mode), usage)
        bonus = own + self._parry_bonus(name, use, bare_handed=is_a_punch and not item.is_equipment)
        damage = read_damage(item, mode, found)
        yield _Weapon(
            *(name, kind, skill, bonus, damage, usage, use.skill, is_a_punch),
            weight=own_weight(item, found),
            is_unbalanced="u" in parry[2],
            is_a_flail=_is_a_flail(item, mode),
        )

    def _parry_bonus(self, name: str, use: Use, *, bare_handed: bool) -> int:
        bonuses = self._bonuses.by_source(use)
        if bare_handed:
            counted = {source for source, _ in bonuses}
            bonuses += [(trait, n) for trait, n in self._bare_handed if trait not in counted]
        for source, amount in bonuses:
            self._found.read.append(f"{source.name}: Parry {signed(amount)} with {name}.")
            self._found.used.append(source)
        return sum(amount for _, amount in bonuses)


def _label(weapon: _Weapon, taken: Mapping[str, _Weapon]) -> str:
    """A weapon's best use has its bare name. Each other says what sets it apart."""
    if weapon.name not in taken:
        return weapon.name
    told = [weapon.usage] if weapon.usage not in ("", weapon.name) else []
    if not told or f"{weapon.name} ({weapon.usage})" in taken:
        alike = [w for w in taken.values() if (w.name, w.usage) == (weapon.name, weapon.usage)]
        shared = {mark for each in alike for mark in each.marks}
        marks = [mark for mark in weapon.marks if mark]
        told += [mark for mark in marks if mark not in shared][:1] or marks
    return f"{weapon.name} ({', '.join(told)})"


def _is_a_flail(item: Belonging, mode: SheetPart) -> bool:
    """By its name, or by the skill that it is made for."""
    return any(map(FLAIL.search, (item.name, *skills_named(mode))))


def _kind(item: Belonging, mode: SheetPart, modifier: int) -> str:
    names = {*skills_named(mode), *re.findall(r"staff|knife|dagger", item.name.lower())}
    # A staff that is swung like a sword keeps its name but not its Parry.
    if "staff" in names and modifier > 0:
        return "staff"
    if names & {"knife", "dagger"} and modifier < 0:
        return "knife"
    return "ordinary"


def read_damage(item: Belonging, mode: SheetPart, found: Findings) -> tuple[tuple[str, Value], ...]:
    """`weapon_damage`, `weapon_type` and any `weapon_divisor`; or nothing."""
    stored, declared = mode.part("calc").text("damage"), GAME.inputs["weapon_damage"]
    if stored in ("", "-"):
        return ()
    printed, parts = split_damage(stored), None
    with suppress(BadInput):
        parts = declared.parts(declared.check(str(printed._replace(left_out=()))))
    if not (parts and printed.kind):
        found.ignored.append(
            f"{item.name}: its damage, {shown(stored)}, is of no kind that the rules know."
        )
        return ()
    if printed.kind in LIKE_BURNING:
        found.assumed.append(f"{item.name}: {printed.kind} damage injures as burning does.")
    if printed.left_out:
        found.ignored.append(f"{item.name}: {shown(' '.join(printed.left_out))} after its damage.")
    return tuple(parts.items())
