"""Block."""

from rules_explorer.games.gurps.dials import GuardDials
from rules_explorer.games.gurps.rules.dice import defend
from rules_explorer.games.gurps.rules.modifiers import (
    FOURTH_EDITION_PLUS, and_then, if_heard, modifiers, require_a_defense,
)  # fmt: skip
from rules_explorer.games.gurps.situation import Blow
from rules_explorer.rules import Node, Origin, Score, Term, dialed, forbid_if

BLOCK_A_FLAIL = -2
NOTE = dialed(
    Origin.TEXT,
    "Block",
    GuardDials,
    lambda dials: (
        f"Half of your Shield skill, rounded down{and_then(dials.block_plus)}. It needs a shield."
    ),
)


def block_score(blow: Blow) -> Score:
    you, direction, blocks = blow.you, blow.around.direction, blow.earlier.blocks
    require_a_defense(blow)
    forbid_if(not you.shield_skill, "You have no shield.")
    forbid_if(direction == "back", "You cannot block a blow from behind.")
    forbid_if(direction == "weapon_side", "You cannot block on your weapon side.")
    forbid_if(blow.attack.kind == "bullet", "A bullet cannot be blocked.")
    forbid_if(blocks and not blow.dials.repeat_defenses, "This table allows one block a round.")
    return (
        Score("half of Shield", you.shield_skill // 2)
        .plus("fourth edition", FOURTH_EDITION_PLUS if blow.dials.fourth_edition else 0)
        .plus("your house rule", blow.dials.block_plus)
        .plus("Enhanced Block", you.enhanced_block)
        .plus("bonus", you.bonus)
        .plus("earlier blocks", -blow.dials.repeat_block * blocks)
        .plus("flail", BLOCK_A_FLAIL if blow.attack.kind == "flail" else 0)
        .plus_all(modifiers("block", blow))
    )


def block(blow: Blow, made: Node, failed: Node, *terms: Term) -> Node:
    rolled = defend("Block", blow, lambda b: block_score(b).plus_all(terms), made, failed, "B")
    return if_heard(blow, rolled, failed)
