"""What a table decides: its rule set, and its readings where the text is unclear."""

from dataclasses import fields

from rules_explorer.rules import House, Side, choice, dial, in_force, record, switch

_READINGS = "Disputed readings"
RULE_SETS = {"book": "The book", "v09": "House rule v0.9", "v10": "House rule v1.0"}


@record(Side.TABLE, fold=_READINGS)
class RuleSet:
    name: str = choice("Rule set", "v10", RULE_SETS, name="rules")


SHARES = {
    "quarter": "a quarter",
    "third": "a third",
    "half": "half",
    "two_thirds": "two thirds",
    "three_quarters": "three quarters",
}
BREAKS_ON = {
    "never": "never",
    "eye_and_failure": "a failure with the Eye",
    "eye": "any Eye",
    "failure": "any failure",
}


@record(Side.TABLE)
class KnockbackDials:
    knockback_tn: int = dial("Knockback's base TN", 10, 0, 20, help="The Attribute level is added.")
    knockback_saves: str = choice("Knockback saves", "half", SHARES, is_dial=True)
    great_keeps_balance: bool = switch(
        "v1.0: a great knockback keeps your balance", False, is_dial=True
    )
    success_keeps_balance: bool = switch(
        "Any knockback that works keeps your balance", False, is_dial=True
    )
    failure_keeps_balance: bool = switch(
        "A failed knockback keeps your balance", False, is_dial=True
    )


@record(Side.TABLE)
class AbsorbDials:
    absorb_tn: int = dial("Added to the TN to absorb", 0, -6, 6, help="Not to the Wound test's.")
    absorb_icons: int = dial("T icons to absorb", 1, 0, 2)
    absorb_saves: str = choice("Absorbing saves", "half", SHARES, is_dial=True)
    armor_breaks_on: str = choice("Armor breaks on", "eye_and_failure", BREAKS_ON, is_dial=True)


@record(Side.TABLE)
class HitDials(AbsorbDials, KnockbackDials):
    """The dials change v1.0 only."""

    house: House = in_force()

    def keeping(self, kind: type | None) -> "HitDials":
        """With all but one kind of dial as the text has them."""
        names = ["house", *(each.name for each in fields(kind))] if kind else []
        return HitDials(**{name: getattr(self, name) for name in names})

    @property
    def are_turned(self) -> bool:
        return self != HitDials()


def rule_set_label(name: str, dials: HitDials) -> str:
    """To go inside a sentence."""
    return "your v1.0" if name == "v10" and dials.are_turned else RULE_SETS[name].lower()


@record(Side.TABLE, fold=_READINGS)
class WoundDials:
    breaks_before_wound: bool = switch("Armor broken by a blow is damaged for its Wound test", True)


@record(Side.TABLE, fold=_READINGS)
class TurnDials:
    lost_turns_stack: bool = switch("Lost turns stack", False)
