"""The attributes and skill levels that a sheet stores."""

from collections import defaultdict

from rules_explorer.games.gurps.gcs.document import SheetPart


class Levels:
    def __init__(self, sheet: SheetPart) -> None:
        self._attributes = {each.text("attr_id"): each for each in sheet.parts("attributes")}
        self._skills: dict[tuple[str, str], list[SheetPart]] = defaultdict(list)
        self._load_multipliers: dict[str, float] = {}
        for skill, _ in sheet.walk("skills"):
            name = skill.text("name").lower()
            self._load_multipliers[name] = skill.number("encumbrance_penalty_multiplier") or 0
            for key in (name, ""), (name, skill.text("specialization").lower()):
                self._skills[key].append(skill.part("calc"))

    def attribute(self, name: str, field: str = "value") -> float | None:
        stored = self._attributes.get(name)
        return stored.part("calc").needed_number(field) if stored else None

    def skill(self, name: str, specialization: str = "") -> float:
        """The best level of that name, or 0 for none."""
        stored = self._skills.get((name.lower(), specialization.lower()), [])
        return max([0, *(each.needed_number("level") or 0 for each in stored)])

    def unburdened(self, name: str, encumbrance: int) -> float:
        """A skill before GCS took encumbrance off it."""
        return self.skill(name) + encumbrance * self._load_multipliers.get(name.lower(), 0)

    def of_mode(self, mode: SheetPart, encumbrance: int = 0) -> float:
        """The skill behind a weapon's mode, before GCS took `encumbrance` off it."""
        defaults, stored = mode.parts("defaults"), mode.part("calc").number("level") or 0
        # With such a default, the stored level is a finished defense score and not a skill.
        if stored > 0 and not any(each.text("type") in ("block", "parry") for each in defaults):
            return stored + encumbrance
        return max(map(self._of_default, defaults), default=0)

    def best_skill(self, mode: SheetPart) -> tuple[str, str]:
        """The name and specialization of the skill that a mode is used with."""
        skills = [default for default in mode.parts("defaults") if default.text("name")]
        best = max(skills, key=self._of_default, default=None)
        if best is None or not self._of_default(best):
            return "", ""
        return best.text("name"), best.text("specialization")

    def _of_default(self, default: SheetPart) -> float:
        if name := default.text("name"):
            level = self.skill(name, default.text("specialization"))
        else:
            level = self.attribute(default.text("type").lower()) or 0
        return level and level + (default.number("modifier") or 0)
