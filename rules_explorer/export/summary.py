"""A verdict and its table, as a notebook shows a result."""

from markupsafe import Markup

from rules_explorer.page.html import render
from rules_explorer.page.table import figures_table
from rules_explorer.question.odds import Odds
from rules_explorer.question.verdict import verdict


def summary_html(odds: Odds) -> Markup:
    aim = odds.calculator.aim()
    return render(
        "summary",
        live=False,
        question=odds.calculator.question,
        verdict=verdict(odds, aim),
        table=figures_table(odds, aim),
    )
