"""The shield and the bonuses to defenses, which a sheet stores only mixed into its scores."""

import re
from collections import Counter
from collections.abc import Sequence

from rules_explorer.characters.gcs.belongings import Belonging, skills_named
from rules_explorer.characters.gcs.findings import Findings
from rules_explorer.characters.gcs.levels import Levels
from rules_explorer.games.gurps import GURPS
from rules_explorer.words import signed

_DEFENSES = ("dodge", "parry", "block")
_SHIELD = re.compile(r"\b(shield|buckler|cloak)\b", re.IGNORECASE)
_PERK = re.compile(r"sacrificial (parry|block)|shield.wall|teamwork", re.IGNORECASE)
_UNTRAINED_SHIELD = -4


def read_guard(owned: Sequence[Belonging], levels: Levels, found: Findings) -> None:
    shields: list[Belonging] = []
    others: list[Belonging] = []
    for each in owned:
        is_shield = _is_shield(each)
        if each.in_use:
            (shields if is_shield else others).append(each)
        elif is_shield or any(each.bonuses()[defense] for defense in _DEFENSES):
            found.ignored.append(out_of_use(each))
    _read_shield(shields, levels, found)
    _read_bonuses(others, found)
    perks = [each.name for each in others if not each.is_equipment and _PERK.match(each.name)]
    found.inputs["perk"] = bool(perks)
    found.read += [f"{perk}: protects a friend at a lower penalty." for perk in perks]


def out_of_use(belonging: Belonging) -> str:
    return f"{belonging.name}: {'not equipped' if belonging.is_equipment else 'disabled'}."


def _to_all(bonuses: Counter[str]) -> int:
    return min(bonuses[defense] for defense in _DEFENSES)


def _is_shield(item: Belonging) -> bool:
    """Some weapons can block and some amulets give a bonus, so one sign is not enough."""
    blocks = item.modes("block")
    names = [item.name, *(name for mode in blocks for name in skills_named(mode))]
    signs = (bool(blocks), _to_all(item.bonuses()) > 0, any(map(_SHIELD.search, names)))
    return item.is_equipment and sum(signs) >= 2


def _shield_skill(shield: Belonging, levels: Levels) -> float:
    stored = max(map(levels.of_mode, shield.modes("block")), default=0)
    trained = levels.skill("Cloak" if "cloak" in shield.name.lower() else "Shield")
    return stored or trained or max((levels.attribute("dx") or 0) + _UNTRAINED_SHIELD, 1)


def _read_shield(shields: Sequence[Belonging], levels: Levels, found: Findings) -> None:
    skill, bonus = 0.0, 0
    if shields:
        best = max(shields, key=lambda each: (_to_all(each.bonuses()), _shield_skill(each, levels)))
        skill, bonus = _shield_skill(best, levels), _to_all(best.bonuses())
        found.read.append(f"{best.name}: blocks with skill {skill:g}, Defense Bonus {bonus}.")
        found.ignored.append(f"{best.name}: its DR, which the house rules add to yours.")
        found.ignored += [f"{each.name}: a second shield." for each in shields if each is not best]
    else:
        found.read.append("No shield in use.")
    found.set(GURPS.number("shield_skill"), skill)
    found.set(GURPS.number("shield_db"), bonus)


def _read_bonuses(sources: Sequence[Belonging], found: Findings) -> None:
    totals: Counter[str] = Counter()
    for source in sources:
        bonuses = source.bonuses()
        totals.update(bonuses)
        if gains := [
            f"{name.title()} {signed(bonuses[name])}" for name in _DEFENSES if bonuses[name]
        ]:
            found.read.append(f"{source.name}: {', '.join(gains)}.")
        if source.is_equipment and source.modes("block"):
            found.ignored.append(f"{source.name}: its Block, because it is not a shield.")
    # A penalty to one defense must not cancel the bonus to the others.
    shared = max(_to_all(totals), min(0, max(totals[name] for name in _DEFENSES)))
    found.set(GURPS.number("bonus"), shared)
    found.set(GURPS.number("enhanced_parry"), totals["parry"] - shared)
    for name in "dodge", "block":
        if extra := totals[name] - shared:
            found.ignored.append(
                f"{signed(extra)} to {name.title()} alone: add it under “Other modifier”."
            )
