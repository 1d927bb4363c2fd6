"""Who is in a fight, in words: 'four pirates', 'Marsh ghoul', 'two foes of Endurance 9'."""

from collections.abc import Mapping

from rules_explorer.question.fights import Circumstance
from rules_explorer.question.inputs import Layer, Side, Value
from rules_explorer.question.odds import Odds
from rules_explorer.question.records import ALLIES_FOLD, number, record
from rules_explorer.words import spelled

ALLIES = "allies"


@record(layer=Layer.TABLE, fold=ALLIES_FOLD)
class Company:
    count: int = number(
        "Allies", 0, 0, 5, name=ALLIES, help="Friends who strike your foes, and are not attacked."
    )


Presets = Mapping[str, Mapping[str, Value]]
"""Example heroes or foes: the inputs of each, by name."""
Nouns = Mapping[str, tuple[str, str]]
"""For each example foe: one of them, with its article, and several."""


def opponents(odds: Odds, examples: Presets, nouns: Nouns, *, count: str, unknown: str) -> str:
    """`count` is the input that numbers them. `unknown` describes foes that have no name."""
    how_many = odds.given[count] if count else 1
    facts = [e for e in odds.calculator.inputs if e.side is Side.FOE and e.name != count]
    if odds.foe and odds.foe not in nouns:
        return numbered(odds.foe, how_many)
    one, several = f"a foe {unknown}", f"foes {unknown}"
    for name in nouns:
        if all(odds.given[e.name] == examples[name].get(e.name, e.default) for e in facts):
            one, several = nouns[name]
    return one if how_many == 1 else f"{spelled(how_many)} {several}"


def numbered(name: str, how_many: int) -> str:
    return name if how_many == 1 else f"{name} (×{how_many})"


def with_allies(count: int) -> str:
    return f", with {spelled(count)} {'ally' if count == 1 else 'allies'}" if count else ""


def in_company(allies: int) -> Circumstance:
    label = f"With {spelled(allies)} allies"
    return Circumstance(
        "with_allies", label, {"allies": allies}, "in company", "when fighting alone"
    )
