"""A verdict and its table, as a notebook shows a result."""

from markupsafe import Markup

from rules_explorer.core.odds import Odds
from rules_explorer.core.verdict import verdict
from rules_explorer.views.html import render
from rules_explorer.views.table import figures_table


def summary_html(odds: Odds) -> Markup:
    aim = odds.calculator.aim()
    return render(
        "summary",
        question=odds.calculator.question,
        verdict=verdict(odds, aim),
        table=figures_table(odds, aim),
    )
