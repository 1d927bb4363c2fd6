"""No text of a chart is drawn over another, or outside the chart."""

import pytest

from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.page.tabs.catalog import tabs_of
from tests.browser.explorer import OnScreen

pytestmark = pytest.mark.release

COLLISIONS = """(svg) => {
  const corners = (text) => {
    const [{ x, y, width, height }, slack] = [text.getBBox(), 2];
    const [top, bottom] = [y + slack, y + height - slack];
    return [[x, top], [x + width, top], [x + width, bottom], [x, bottom]]
      .map((point) => new DOMPoint(...point).matrixTransform(text.getScreenCTM()));
  };
  const isBeyondAnEdge = (a, b) => a.some((p, at) => {
    const q = a[(at + 1) % 4];
    return b.every((r) => (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x) <= 0);
  });
  const texts = [...svg.querySelectorAll("text")]
    .filter((text) => text.textContent.trim() && text.getAttribute("opacity") !== "0")
    .map((text) => [text.textContent, corners(text)]);
  const { left, right, top, bottom } = svg.getBoundingClientRect();
  const isOutside = ({ x, y }) => x < left - 6 || x > right + 6 || y < top - 6 || y > bottom + 6;
  return texts.flatMap(([words, a], at) => [
    ...(a.some(isOutside) ? [`${words}: outside`] : []),
    ...texts.slice(0, at).filter(([, b]) => !isBeyondAnEdge(a, b) && !isBeyondAnEdge(b, a))
      .map(([others]) => `${words}: over ${others}`),
  ]);
}"""
SLANTED = {"gurps.defense": "attack", "gurps.duel": "weapon", "one_ring.hit": "armor_breaks_on"}


def test_in_every_view_of_every_question(app, page):
    page.set_viewport_size({"width": 700, "height": 800})
    explorer, found = OnScreen.in_app(page, app, "calculator=dice.compare"), []

    def look(where):
        page.wait_for_timeout(350)
        explorer.idle()
        if explorer.chart.is_visible():
            found.extend(f"{where}: {each}" for each in explorer.chart.evaluate(COLLISIONS)[:3])

    for name, calculator in CALCULATORS.items():
        explorer.ask(name)
        page.wait_for_url(f"**calculator={name}**")
        for view in (view for view, tab in tabs_of(calculator).items() if tab.has_chart):
            explorer.look_at(view)
            look(f"{name} {view}")
            if view == "sweep" and name in SLANTED:
                explorer.choose("across", calculator.input(SLANTED[name]).label)
                look(f"{name} {view}, slanted")
    assert not found, "\n".join(found)
