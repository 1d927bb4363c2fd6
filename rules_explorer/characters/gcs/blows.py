"""The damage that a sheet stores for a weapon, which can be any text."""

from contextlib import suppress

from rules_explorer.characters.gcs.belongings import Belonging
from rules_explorer.characters.gcs.document import Entry
from rules_explorer.characters.gcs.findings import Findings
from rules_explorer.errors import BadInput, shown
from rules_explorer.games.gurps import GURPS
from rules_explorer.games.gurps.damage import LIKE_BURNING, split_damage
from rules_explorer.question.inputs import Value


def read_damage(item: Belonging, mode: Entry, found: Findings) -> tuple[tuple[str, Value], ...]:
    """`weapon_damage`, `weapon_type` and any `weapon_divisor`; or nothing."""
    stored, declared = mode.part("calc").text("damage"), GURPS.inputs["weapon_damage"]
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
