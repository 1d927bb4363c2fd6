"""All that you need to write a rule of your own. See docs/writing-a-rule.md."""

from rules_explorer.errors import Forbidden, RuleError
from rules_explorer.games.catalog import adopt
from rules_explorer.games.gurps.rules.dice import attack_roll, defense_roll, success_roll
from rules_explorer.games.kloane.rules.strike import strike_roll
from rules_explorer.games.one_ring.rules.dice import feat_roll
from rules_explorer.games.one_ring.rules.hit import saves
from rules_explorer.question.calculator import Calculator, Option
from rules_explorer.question.figures import Aim, Chance, Mean
from rules_explorer.question.house import HouseRule
from rules_explorer.question.inputs import Choice, DiceInput, Number, Side, Switch
from rules_explorer.question.own_fight import fight
from rules_explorer.rolls.cases import amount, roll
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import Outcome, choose

__all__ = [
    "Aim",
    "Calculator",
    "Chance",
    "Choice",
    "DiceInput",
    "Forbidden",
    "HouseRule",
    "Mean",
    "Number",
    "Option",
    "Outcome",
    "RuleError",
    "Score",
    "Side",
    "Switch",
    "adopt",
    "amount",
    "attack_roll",
    "choose",
    "defense_roll",
    "feat_roll",
    "fight",
    "roll",
    "saves",
    "strike_roll",
    "success_roll",
]
