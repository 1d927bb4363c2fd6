"""What a table decides: its base scores, and its readings where the page is unclear."""

from rules_explorer.question.inputs import Side
from rules_explorer.question.records import choice, record, switch


@record(Side.TABLE)
class ScoreDials:
    edition: str = choice(
        "Base scores",
        "house",
        {"house": "As written, with no +3", "4e": "Fourth edition"},
        help="Fourth edition: its base scores with the page's other rules, not the whole rulebook.",
    )
    halve_last: bool = switch("Halve a hurt Dodge after its modifiers", False)

    @property
    def fourth_edition(self) -> bool:
        return self.edition == "4e"


@record(Side.TABLE)
class DefenseDials(ScoreDials):
    repeat_defenses: bool = switch("Allow repeat blocks and parries", True)


@record(Side.TABLE)
class DuelDials(ScoreDials):
    deceptive: bool = switch("Deceptive Attacks are allowed", True)
    knockdown_ends: bool = switch("A knockdown ends the duel", True)


@record(Side.TABLE)
class SacrificeDials:
    block_stops: bool = switch("A Sacrificial Block stops the blow", False)
