"""The advice and the odds as HTML. They are kept, since a player steps back and forth."""

from functools import lru_cache
from itertools import cycle

from markupsafe import Markup

from rules_explorer.page.html import render
from rules_explorer.page.setup import Asked
from rules_explorer.page.table import figures_table
from rules_explorer.page.tabs.odds import outcomes_of
from rules_explorer.question.odds import Odds
from rules_explorer.question.verdict import verdict
from rules_explorer.words import rolls_in

_MOST_KEPT = 64


@lru_cache(maxsize=_MOST_KEPT)
def advice_html(asked: Asked, aim: str, workshop: str) -> Markup:
    told = verdict(_odds(asked), asked.calculator.aim(aim))
    marks = cycle((Markup("{}"), Markup("<mark>{}</mark>")))
    headline = Markup().join(next(marks).format(piece) for piece in rolls_in(told.headline))
    return render("verdict", verdict=told._replace(headline=headline), live=True, workshop=workshop)


@lru_cache(maxsize=_MOST_KEPT)
def odds_html(asked: Asked, aim: str) -> Markup:
    odds = _odds(asked)
    return render(
        "play/odds",
        lines=outcomes_of(odds).lines,
        caption=odds.calculator.pictures.caption,
        table=figures_table(odds, asked.calculator.aim(aim)),
    )


@lru_cache(maxsize=1)  # a solved fight is large
def _odds(asked: Asked) -> Odds:
    return asked.odds()
