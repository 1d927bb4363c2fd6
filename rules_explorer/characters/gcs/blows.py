"""The damage that a sheet stores for a weapon, which can be any text."""

import re

from rules_explorer.characters.gcs.belongings import Belonging
from rules_explorer.characters.gcs.document import Entry
from rules_explorer.characters.gcs.findings import Findings
from rules_explorer.errors import BadInput, shown
from rules_explorer.games.gurps import GURPS
from rules_explorer.question.inputs import Value

_DICE_AND_TYPE = re.compile(
    r"(?P<dice>[0-9][-+0-9dx×]*) ?(?P<divisor>\([0-9.]+\))? (?P<type>pi[-+]*|[a-z]+)(?P<rest>.*)"
)
_LIKE_BURNING = ("tox", "cor")  # they are not multiplied, and knock nobody back


def read_damage(item: Belonging, mode: Entry, found: Findings) -> tuple[tuple[str, Value], ...]:
    """`weapon_damage`, `weapon_type` and any `weapon_divisor`; or nothing."""
    stored, declared = mode.part("calc").text("damage"), GURPS.inputs["weapon_damage"]
    if stored in ("", "-"):
        return ()
    cannot = f"{item.name}: its damage, {shown(stored)}, is of no kind that the rules know."
    if not (match := _DICE_AND_TYPE.fullmatch(stored.lower())):
        found.ignored.append(cannot)
        return ()
    kind = "burn" if match["type"] in _LIKE_BURNING else match["type"]
    try:
        parts = declared.parts(declared.check(f"{match['dice']}{match['divisor'] or ''} {kind}"))
    except BadInput:
        found.ignored.append(cannot)
        return ()
    if kind != match["type"]:
        found.assumed.append(f"{item.name}: {match['type']} damage injures as burning does.")
    if rest := match["rest"].strip():
        found.ignored.append(f"{item.name}: {shown(rest)} after its damage.")
    return tuple(parts.items())
