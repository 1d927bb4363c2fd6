"""All that you need to write a rule of your own. See docs/writing-a-rule.md."""

from rules_explorer.core.calculator import Calculator, Option
from rules_explorer.core.errors import Forbidden, RuleError
from rules_explorer.core.figures import Aim, Chance, Mean
from rules_explorer.core.inputs import Choice, DiceInput, Number, Side, Switch
from rules_explorer.core.rolls import amount, roll
from rules_explorer.core.score import Score
from rules_explorer.core.tree import Outcome

__all__ = [
    "Aim",
    "Calculator",
    "Chance",
    "Choice",
    "DiceInput",
    "Forbidden",
    "Mean",
    "Number",
    "Option",
    "Outcome",
    "RuleError",
    "Score",
    "Side",
    "Switch",
    "amount",
    "roll",
]
