"""Attributes, wounds, skills other than weapons, and Damage Resistance."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from rules_explorer.games.gurps import GAME
from rules_explorer.games.gurps.damage import ABBREVIATIONS, LIKE_BURNING
from rules_explorer.games.gurps.gcs.document import SheetPart
from rules_explorer.games.gurps.gcs.findings import Findings
from rules_explorer.games.gurps.gcs.levels import Levels
from rules_explorer.rules import Number
from rules_explorer.rules.words import listed, one_line

# Each input, and the attributes to take it from, the first choice first.
_ATTRIBUTES = (
    (GAME.number("st"), ("st",)),
    (GAME.number("ht"), ("ht",)),
    (GAME.number("will"), ("will",)),
    (GAME.number("hearing"), ("hearing", "per")),
    (GAME.number("speed"), ("basic_speed",)),
    (GAME.number("hp"), ("hp",)),
    (GAME.number("fp"), ("fp",)),
)
_UNTRAINED_RIDING = -5


def read_attributes(levels: Levels, found: Findings) -> None:
    read = []
    for declared, names in _ATTRIBUTES:
        values = [value for name in names if (value := levels.attribute(name)) is not None]
        if values:
            found.set(declared, values[0])
            read.append(f"{declared.label} {values[0]:g}")
        else:
            _lacks(declared.label, declared, found)
    if read:
        found.read.append(f"{listed(read)}.")


def read_wounds(levels: Levels, found: Findings) -> None:
    # The calculators take each FP below 0 off HP themselves, as the sheet's owner already has.
    overdrawn = max(0, -(levels.attribute("fp", "current") or 0))
    for pool, lost, counted in (
        (GAME.number("hp"), GAME.number("hp_lost"), overdrawn),
        (GAME.number("fp"), GAME.number("fp_lost"), 0),
    ):
        full, now = levels.attribute(pool.name), levels.attribute(pool.name, "current")
        if full is None:
            continue
        missing = 0 if now is None else full - now
        counted = min(counted, max(missing, 0))
        multiple, _ = lost.at_most or (1, "")
        found.set(lost, missing - counted, high=multiple * int(found.inputs[pool.name]))
        if missing:
            found.read.append(f"{pool.label} now: {now:g} of {full:g}.")
        if counted:
            found.assumed.append(f"{counted:g} of the lost HP are the price of FP below 0.")


def read_agility(levels: Levels, taken_off_skills: int, found: Findings) -> None:
    encumbrance = int(found.inputs["encumbrance"])
    dx, acrobatics = levels.attribute("dx"), levels.skill("Acrobatics")
    if dx is None:
        _lacks("DX", GAME.number("dx"), found)
        dx = float(GAME.number("dx").default)
    excess = max(0, taken_off_skills - encumbrance)  # on a sheet that was saved tired
    trained = filter(levels.skill, ("Acrobatics", "Judo"))
    known = {name: levels.unburdened(name, excess) for name in trained}
    found.set(GAME.number("dx"), best := max([dx, *known.values()]))
    found.set(GAME.number("acrobatics"), acrobatics)
    named = listed(f"{name} {level:g}" for name, level in {"DX": dx, **known}.items())
    found.read.append(f"{named}: keeps on their feet with {best:g}." if known else f"{named}.")

    if riding := levels.skill("Riding"):
        found.read.append(f"Riding {riding:g}.")
    else:
        riding = max(dx + _UNTRAINED_RIDING, GAME.number("riding").low)
        found.read.append(f"No Riding skill: rides at {riding:g}, by default from DX.")
    found.set(GAME.number("riding"), riding)

    # The stored Move is halved on a sheet that was saved hurt, so start from Basic Move.
    if (basic := levels.attribute("basic_move")) is None:
        _lacks("Basic Move", GAME.number("move"), found)
    else:
        move = max(basic * (5 - encumbrance) // 5, min(basic, 1))
        found.set(GAME.number("move"), move)
        slowed = f", from Basic Move {basic:g} and the load" if move != basic else ""
        found.read.append(f"Move {move:g}{slowed}.")


def read_armor(sheet: SheetPart, found: Findings) -> None:
    settings = sheet.part("settings")
    table = settings.part("body_type" if "body_type" in settings.fields else "hit_locations")
    torsos = [place.part("calc") for place in _locations(table) if place.text("id") == "torso"]
    if not torsos or torsos[0].fields.get("dr") is None:
        found.set(GAME.number("dr"), 0)
        found.assumed.append("The sheet has no DR for a torso: 0 is used. Set it for the part hit.")
        return
    torso, differences = torsos[0], {}
    if isinstance(torso.fields["dr"], dict):
        by_type = torso.part("dr")
        differences = {kind: by_type.number(kind) or 0 for kind in by_type.fields if kind != "all"}
        base = by_type.needed_number("all") or 0
    else:
        base = torso.needed_number("dr") or 0
    found.set(GAME.number("dr"), base)
    found.read.append(f"Damage Resistance {base:g} on the torso.")
    _read_extra_dr(base, differences, found)


def _read_extra_dr(base: float, differences: Mapping[str, float], found: Findings) -> None:
    """A key is the player's own text: one type, several, or something else such as `fire`."""
    extras: dict[str, float] = defaultdict(float)
    for key, difference in differences.items():
        for kind in re.split(r"\s*(?:[,/&]|\band\b)\s*", one_line(key).lower()):
            extras[ABBREVIATIONS.get(kind, kind) if kind not in LIKE_BURNING else kind] += (
                difference
            )
    for kind, extra in extras.items():
        if not (kind and extra):
            continue
        told = f"DR is {max(0, base + extra):g} against {kind.replace('_', ' ')}"
        if (name := f"extra_dr_{kind}") in GAME.inputs:
            found.set(GAME.number(name), extra)
            found.read.append(f"{told}.")
        else:
            found.ignored.append(f"{told}: change it for such a blow.")


def _locations(table: SheetPart) -> Iterator[SheetPart]:
    tables = [table]
    while tables:
        for place in tables.pop().parts("locations"):
            yield place
            tables.append(place.part("sub_table"))


def _lacks(what: str, declared: Number, found: Findings) -> None:
    found.assumed.append(f"The sheet has no {what}: the default, {declared.default}, is used.")
