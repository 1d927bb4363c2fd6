"""What a table decides: its rule set, and its readings where the text is unclear."""

from rules_explorer.question.inputs import Side
from rules_explorer.question.records import choice, record, switch

RULE_SETS = {"book": "The book", "v09": "House rule v0.9", "v10": "House rule v1.0"}


@record(Side.TABLE)
class RuleSet:
    name: str = choice("Rule set", "v10", RULE_SETS, name="rules")


@record(Side.TABLE)
class HitDials:
    great_keeps_balance: bool = switch("v1.0: a great knockback keeps your balance", False)


@record(Side.TABLE)
class WoundDials:
    breaks_before_wound: bool = switch("Armor broken by a blow is damaged for its Wound test", True)


@record(Side.TABLE)
class TurnDials:
    lost_turns_stack: bool = switch("Lost turns stack", False)
