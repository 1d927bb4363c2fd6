"""A fight's Map: the best choice in each state, and a rule of thumb."""

from rules_explorer.charts import palette
from rules_explorer.charts.chart import Key
from rules_explorer.charts.grid import Tile, grid
from rules_explorer.fight.advice import Advice, Tip
from rules_explorer.page.html import render
from rules_explorer.page.tabs.odds import table_html
from rules_explorer.page.tabs.tab import Panel, Scene, Tab, cells_as_table
from rules_explorer.page.tabs.tiles import initials
from rules_explorer.words import percent, points

CLOSE_CALL = 0.005


def draw(scene: Scene) -> Panel:
    assert scene.calculator.advisor
    advice = scene.calculator.advisor.advise(scene.odds.given | vars(scene.settings))
    chosen = {tip.choice for tip in advice.tips.values() if tip.value}
    used = {choice: advice.labels[choice] for choice in advice.labels if choice in chosen}
    marks = initials(label for label, _ in used.values())
    cells = []
    for place, tip in advice.tips.items():
        if not tip.value:
            cells.append(Tile(*place, palette.BLANK, "–", "–", "lost, whatever you do"))
            continue
        label, hue = used[tip.choice]
        color = palette.hue(hue)
        close = tip.second and tip.cost < CLOSE_CALL
        cells.append(
            Tile(
                *place,
                palette.tint(color) if close else color,
                label,
                marks[label],
                _told(advice, tip),
            )
        )
    legend = [Key(f"{marks[label]}: {label}", palette.hue(hue)) for label, hue in used.values()]
    legend += [Key("Lost anyway", palette.hue(0), "–")] * any(
        not t.value for t in advice.tips.values()
    )
    chart = grid(cells, advice.across, advice.down, legend, "The best choice at each moment")
    costliest = max(advice.tips, key=lambda place: advice.tips[place].cost)
    notes = render(
        "advice",
        advice=advice,
        costliest=costliest if advice.tips[costliest].cost else None,
        told=_told(advice, advice.tips[costliest]),
    )
    notes += table_html(scene) + cells_as_table(cells, advice.across)
    return Panel(chart, notes, lead=f"Rule of thumb: {advice.rule_of_thumb}")


def _told(advice: Advice, tip: Tip) -> str:
    best = f"{advice.labels[tip.choice][0]} ({percent(tip.value)})"
    if not tip.second:
        return best
    cost = f"costs {points(tip.cost)}" if tip.cost else "is as good"
    return f"{best}; {advice.labels[tip.second][0]} {cost}"


TAB = Tab(
    "map",
    "Map",
    draw,
    lambda calculator: calculator.advisor.inputs if calculator.advisor else (),
    suits=lambda calculator: calculator.advisor is not None,
)
