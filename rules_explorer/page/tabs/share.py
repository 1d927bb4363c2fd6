"""Share: the house rule in plain words with its comparison, to take to the group."""

from rules_explorer.page.html import render
from rules_explorer.page.proposal import proposal
from rules_explorer.page.tabs.tab import Panel, Scene, Tab
from rules_explorer.page.tabs.workshop import LINEUP, trial_of


def draw(scene: Scene) -> Panel:
    proposed = proposal(scene)
    return Panel(
        None, render("share", proposal=proposed), lambda: [proposed.headings, *proposed.rows]
    )


TAB = Tab(
    "share",
    "Share",
    draw,
    lambda _: list(LINEUP.values()),
    suits=lambda calculator: trial_of(calculator) is not None,
    wordy=True,
    has_chart=False,
    is_workshop=True,
)
