"""Find the mistakes in a user's rule that would otherwise give a wrong figure in silence."""

from rules_explorer.errors import RuleError, did_you_mean, shown
from rules_explorer.question.odds import Odds
from rules_explorer.rolls.tree import Node, Outcome


def audit(odds: Odds) -> None:
    figures = [figure.name for figure in odds.calculator.figures]
    named: set[str] = set()
    for prospect in odds.prospects.values():
        for node in prospect.walk() if isinstance(prospect, Node) else ():
            if not all(isinstance(child, Node) for child in node.children):
                raise RuleError("Finish a roll with .otherwise(...) before adding it to anything.")
            for name, amount in node.amounts.items() if isinstance(node, Outcome) else ():
                named.add(name)
                if not isinstance(amount, int):
                    raise RuleError(
                        f"Outcome({name}={shown(amount)}) is not allowed:"
                        " give a whole number, True or False."
                    )
    # Other names are fine, since a later step may read them, unless they look like a typo.
    for name in sorted(named.difference(figures)):
        if hint := did_you_mean(name, figures, likeness=0.8):
            raise RuleError(f"An Outcome names {name!r}, which is not a figure.{hint}")
