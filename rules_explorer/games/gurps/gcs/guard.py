"""The shield and the bonuses to defenses, which a sheet stores only mixed into its scores."""

import re
from collections import Counter
from collections.abc import Sequence

from rules_explorer.games.gurps import GAME
from rules_explorer.games.gurps.gcs.belongings import Belonging, skills_named
from rules_explorer.games.gurps.gcs.features import Use, WeaponBonuses
from rules_explorer.games.gurps.gcs.findings import Findings
from rules_explorer.games.gurps.gcs.levels import Levels
from rules_explorer.rules.words import signed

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
    _read_bonuses(others, _read_shields(shields, owned, levels, found), found)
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


def _block_with(
    shield: Belonging, bonuses: WeaponBonuses, levels: Levels, found: Findings
) -> tuple[float, int]:
    """The skill, and what this shield adds to its own Block."""
    trained = levels.skill("Cloak" if "cloak" in shield.name.lower() else "Shield")
    unstored = trained or max((levels.attribute("dx") or 0) + _UNTRAINED_SHIELD, 1)
    ways = [] if shield.modes("block") else [(unstored, 0)]
    for mode in shield.modes("block"):
        use = Use(shield, *levels.best_skill(mode), mode.text("usage"))
        gains = bonuses.by_source(use)
        found.used += [source for source, _ in gains]
        own = int(mode.number("block") or 0) + sum(amount for _, amount in gains)
        ways.append((levels.of_mode(mode) or unstored, own))
    return max(ways, key=_block_score)


def _block_score(way: tuple[float, int]) -> tuple[float, float]:
    skill, bonus = way
    return skill // 2 + bonus, skill


def _read_shields(
    shields: Sequence[Belonging], owned: Sequence[Belonging], levels: Levels, found: Findings
) -> Counter[str]:
    """Returns what they add to a defense beyond their Defense Bonus."""
    skill, defense_bonus, beyond = 0.0, 0, Counter[str]()
    for shield in shields:  # GCS adds up the Defense Bonus of all that are equipped
        bonuses = shield.bonuses()
        defense_bonus += (shared := max(0, _to_all(bonuses)))
        beyond.update({name: bonuses[name] - shared for name in _DEFENSES})
    if shields:
        block_bonuses = WeaponBonuses(owned, "block")
        ways = {shield: _block_with(shield, block_bonuses, levels, found) for shield in shields}
        best = max(ways, key=lambda shield: _block_score(ways[shield]))
        skill, own = ways[best]
        beyond["block"] += own
        found.read.append(
            f"{best.name}: blocks with skill {skill:g}, Defense Bonus {defense_bonus}."
        )
        found.assumed += [
            f"{each.name} adds its Defense Bonus, and {best.name} does the blocking."
            for each in shields
            if each is not best
        ]
        found.assumed.append(
            "Sheets store no DR for a shield. For the house rules, set “Shield's DR”."
        )
    else:
        found.read.append("No shield in use.")
    found.set(GAME.number("shield_skill"), skill)
    found.set(GAME.number("shield_db"), defense_bonus)
    return beyond


def _read_bonuses(sources: Sequence[Belonging], of_shields: Counter[str], found: Findings) -> None:
    totals: Counter[str] = Counter()
    for source in sources:
        bonuses = source.bonuses()
        totals.update(bonuses)
        if gains := [
            f"{name.title()} {signed(bonuses[name])}" for name in _DEFENSES if bonuses[name]
        ]:
            found.read.append(f"{source.name}: {', '.join(gains)}.")
            found.used.append(source)
        if source.is_equipment and source.modes("block"):
            found.ignored.append(f"{source.name}: its Block, because it is not a shield.")
    # Penalties, and whatever the shared bonus has no room for, go to each defense's own.
    shared = min(max(_to_all(totals), 0), GAME.number("bonus").high)
    found.set(GAME.number("bonus"), shared)
    for name in _DEFENSES:
        found.set(GAME.number(f"enhanced_{name}"), totals[name] + of_shields[name] - shared)
