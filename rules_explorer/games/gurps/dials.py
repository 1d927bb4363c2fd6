"""What a table decides: its base scores, and its readings where the page is unclear."""

from rules_explorer.rules import House, Side, choice, dial, in_force, record, switch

_ON_TOP = "In the fourth edition, on top of its +3."


@record(Side.TABLE, fold="Edition and readings")
class ScoreDials:
    edition: str = choice(
        "Base scores",
        "house",
        {"house": "As written, with no +3", "4e": "Fourth edition"},
        help="Fourth edition: its base scores with the page's other rules, not the whole rulebook.",
    )
    halve_last: bool = switch("Halve a hurt Dodge after its modifiers", False)
    dodge_plus: int = dial("Added to Dodge", 3, 0, 6)

    @property
    def fourth_edition(self) -> bool:
        return self.edition == "4e"


@record(Side.TABLE)
class GuardDials(ScoreDials):
    """All that bears on the first defense of a round."""

    block_plus: int = dial("Added to Block", 0, 0, 6, help=_ON_TOP)
    parry_plus: int = dial("Added to Parry", 0, 0, 6, help=_ON_TOP)
    retreat_dodge: int = dial("A retreat's bonus to Dodge", 3, 0, 5)
    retreat_guard: int = dial("A retreat's bonus to Block and Parry", 1, 0, 5)
    retreat_nimble: int = dial("A retreat's bonus to a fencing or unarmed Parry", 3, 0, 5)
    acrobatic_swing: int = dial("What Acrobatics adds or takes", 2, 0, 4)


@record(Side.TABLE, fold="Edition and readings")
class DefenseDials(GuardDials):
    repeat_defenses: bool = switch("Allow repeat blocks and parries", True)
    repeat_block: int = dial("Penalty for each earlier block", 5, 0, 8)
    repeat_parry: int = dial("Penalty for each earlier parry", 4, 0, 8)
    repeat_fencing: int = dial("Penalty for each earlier fencing parry", 2, 0, 8)
    house: House = in_force()


@record(Side.TABLE)
class RiposteDials:
    riposte_floor: int = dial("Lowest Parry that a riposte may leave", 8, 3, 12)


@record(Side.TABLE, fold="Edition and readings")
class DuelDials(DefenseDials):
    riposte: RiposteDials = RiposteDials()
    deceptive: bool = switch("Deceptive Attacks are allowed", True)
    knockdown_ends: bool = switch("A knockdown ends the duel", True)


@record(Side.TABLE, fold="Edition and readings")
class SacrificeDials:
    block_stops: bool = switch(
        "A Sacrificial Block stops the blow", False, help="In the fourth edition it always does."
    )
