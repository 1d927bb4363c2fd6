"""Improve: what the hero should carry and raise, with the best kit and the best use of a budget."""

import json
from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from rules_explorer import progress
from rules_explorer.analysis.changes import outfit_of
from rules_explorer.analysis.improving import BUDGET, Gain, Improver, can_improve, has_prices
from rules_explorer.analysis.lineup import Pairings
from rules_explorer.characters.character import FOE
from rules_explorer.charts.ranking import ranking
from rules_explorer.errors import BadInput
from rules_explorer.page.controls import in_labels
from rules_explorer.page.html import render
from rules_explorer.page.tabs.find import SEARCHING
from rules_explorer.page.tabs.tab import Panel, Rows, Scene, Tab, cell
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.caveats import Caveats
from rules_explorer.question.inputs import Choice, Input, Side, Value
from rules_explorer.words import listed, percent, signed_points

EVERY_FOE = "all"
AGAINST = Choice("versus", "Against", "one", {"one": "This foe", EVERY_FOE: "Party's foes"})
RANK_BY = Choice("rank_by", "Rank by", "gain", {"gain": "What it adds", "price": "For each point"})
_MOST_IN_VIEW = 8


class Offer(NamedTuple):
    told: str
    request: str
    """What tries it on; nothing if it changes nothing."""
    cost: str = ""
    win: str = ""
    gain: str = ""
    for_each_point: str = ""
    share: float = 0
    """Of the largest gain."""


def settings(calculator: AnyCalculator) -> list[Input]:
    return [AGAINST, *[RANK_BY, BUDGET] * has_prices(calculator), SEARCHING]


def search_label(calculator: AnyCalculator, budget: Value) -> str:
    """Nothing where there is neither gear nor a price."""
    outfit = outfit_of(calculator)
    spent = [f"the best use of {budget} {outfit.currency}"] * has_prices(calculator)
    wanted = [*["the best kit"] * bool(outfit.slots), *spent]
    return f"Find {listed(wanted)}" if wanted else ""


class Improvements:
    """One scene's, in words."""

    def __init__(self, scene: Scene) -> None:
        self._scene, calculator, given = scene, scene.calculator.as_written, scene.odds.given
        self._chosen, fights, self._against = vars(scene.settings), [given], ""
        if scene.settings.versus == EVERY_FOE:
            bench = scene.benches[FOE]
            hero = {e.name: given[e.name] for e in calculator.inputs if e.side is Side.YOU}
            foes = {name: bench.fighters[name] for name in bench.usual}
            fights = list(Pairings({"": hero}, foes).fights(calculator, given).values())
            whose = "" if bench.party else "Your party has no foes, so these are examples. "
            gaps = Caveats(tuple(e for e in bench.assumed if e.who in foes)).what_is_assumed()
            self._against = f"{whose}Each chance is the mean against {listed(foes)}. {gaps}"
        self._improver = Improver(calculator, fights, scene.odds.weapons)
        self._changes = self._improver.changes()
        self._is_by_price = self._chosen.get(RANK_BY.name) == "price"

    @property
    def headline(self) -> list[str]:
        return [*self._improver.headline(self._changes), *filter(None, [self._against.strip()])]

    @property
    def ranked(self) -> list[Gain]:
        """By price, what is bought comes first."""
        if not self._is_by_price:
            return self._changes
        return sorted(self._changes, key=lambda e: (not e.change.cost, -(e.for_each_point or 0)))

    def found(self) -> list[Offer]:
        """The search's, once it is asked for."""
        improver, budget = self._improver, int(self._chosen.get(BUDGET.name, 0))
        if not self._scene.settings.searching:
            return []
        with progress.stage(0, 0.8 if improver.outfit.slots else 0):
            kits = improver.best_kits() if improver.outfit.slots else {}
        offers = [Offer(improver.kit_told(*each), _request(each[1])) for each in kits.items()]
        with progress.stage(0.8 if kits else 0, 1):
            try:
                for best in improver.purchases(budget)[:1] if budget else ():
                    offers.append(Offer(improver.purchase_told(budget, best), _request(best)))
            except BadInput as error:
                offers.append(Offer(in_labels(error, [BUDGET]), ""))
        return offers

    def table(self) -> Markup:
        top = max((each.gain for each in self._changes), default=Fraction(0))
        offers = [_offer(each, top) for each in self.ranked]
        return render(
            "improve/table",
            offers=offers[:_MOST_IN_VIEW],
            others=offers[_MOST_IN_VIEW:],
            currency=has_prices(self._improver.calculator) and self._improver.outfit.currency,
            provisos=self._improver.provisos,
        )

    def panel(self) -> Panel:
        measure, shown = "Percentage points added to the chance to win", self.ranked
        gains = {each.change.told: each.gain for each in shown[:_MOST_IN_VIEW]}
        if self._is_by_price:
            measure = "Percentage points added, for each point spent"
            gains = {e.change.told: e.gain / e.change.cost for e in shown if e.change.cost}

        def sheet() -> Rows:
            yield "change", "sets", "cost", "win", "gain"
            for change, win, gain in shown:
                sets = " ".join(f"{name}={value}" for name, value in change.inputs.items())
                yield (
                    change.told,
                    sets,
                    "" if change.cost is None else change.cost,
                    cell(win),
                    cell(gain),
                )

        lead = render(
            "improve/lead",
            told=self.headline,
            found=self.found(),
            search=search_label(self._improver.calculator, self._chosen.get(BUDGET.name, 0)),
        )
        chart = ranking(gains, measure) if gains else None
        return Panel(chart, self.table(), sheet, lead)


def _request(gain: Gain) -> str:
    change = gain.change
    return json.dumps([change.name, change.weapon, change.inputs]) if change.inputs else ""


def _offer(found: Gain, top: Fraction) -> Offer:
    change, each = found.change, found.for_each_point
    return Offer(
        change.told,
        _request(found),
        str(change.cost or ""),
        percent(found.win),
        signed_points(found.gain),
        "" if each is None else signed_points(each, 2),
        float(found.gain / top) if found.gain > 0 else 0,
    )


def draw(scene: Scene) -> Panel:
    with progress.stage(0, 0.1 if scene.settings.searching else 1):
        improvements = Improvements(scene)
    with progress.stage(0.1 if scene.settings.searching else 1, 1):
        return improvements.panel()


TAB = Tab(
    "improve",
    "Improve",
    draw,
    settings,
    suits=can_improve,
    hidden=lambda _: [SEARCHING.name],
    meets_the_partys_foes=True,
)
