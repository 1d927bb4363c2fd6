"""An answer for a user's own notebook: its verdict and table, and any view's chart."""

from collections.abc import Mapping
from textwrap import wrap

from markupsafe import Markup

from rules_explorer.charts import alt
from rules_explorer.charts.chart import Chart, Portable
from rules_explorer.charts.vega import show_charts_offline
from rules_explorer.errors import BadInput, shown, unknown
from rules_explorer.page.html import render
from rules_explorer.page.party import Party
from rules_explorer.page.setup import Setup, inputs_told
from rules_explorer.page.table import figures_table
from rules_explorer.page.tabs.catalog import settings_of, tabs_of
from rules_explorer.page.workspace import Workspace
from rules_explorer.question.checking import find
from rules_explorer.question.odds import Odds
from rules_explorer.question.verdict import verdict
from rules_explorer.scalars import plain


def chart_of(odds: Odds, view: str, settings: Mapping[str, object]) -> Portable:
    calculator, given = odds.calculator.as_written, odds.given
    views = {name: tab for name, tab in tabs_of(calculator).items() if tab.has_chart}
    if not isinstance(view, str) or view not in views:
        raise unknown("chart", view, views)
    declared = settings_of(calculator, views[view])
    chosen = {name: find(declared, name, v).check(plain(v)) for name, v in settings.items()}
    values = {e.name: given[e.name] for e in calculator.inputs if given[e.name] != e.default}
    workspace = Workspace(calculator, Party())
    workspace.visit(Setup(calculator, values, view, chosen), "code")
    panel = views[view].draw(workspace.setup.scene(odds))
    if panel.chart is None:
        raise BadInput(f"The view {shown(view)} has no chart here. {panel.notes.striptags()[:200]}")
    about = f"{workspace.setup.game.title}. {inputs_told(workspace.setup.changed_inputs())}."
    return titled(panel.chart, calculator.question, about)


def titled(chart: Chart, title: str, about: str = "") -> Portable:
    show_charts_offline()
    heading = alt.Title(title, subtitle=[chart.description, *wrap(about, 90)], anchor="start")
    return chart.portable().properties(title=heading)


def summary_html(odds: Odds) -> Markup:
    aim = odds.calculator.aim()
    return render(
        "summary",
        live=False,
        question=odds.calculator.question,
        verdict=verdict(odds, aim),
        table=figures_table(odds, aim),
    )
