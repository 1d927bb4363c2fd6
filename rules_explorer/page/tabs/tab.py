"""One view of the explorer. Its settings are declared as inputs, so links carry them too."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from markupsafe import Markup

from rules_explorer.analysis.lineup import Fighters
from rules_explorer.charts.chart import Chart
from rules_explorer.charts.grid import Tile
from rules_explorer.page.html import paragraph, render
from rules_explorer.question.calculator import AnyCalculator, AnyOption
from rules_explorer.question.caveats import Assumed
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.figures import Aim, Figure
from rules_explorer.question.inputs import Choice, DiceInput, Given, Input, Number, Value
from rules_explorer.question.odds import Odds

MAX_PINS = 4
FOLLOWING, OUTFITTING = "blow_by_blow", "carry_and_raise"
PHONE_VIEWS = {FOLLOWING: "odds", OUTFITTING: "improve"}
"""The phone page's own views of a fight, each with the explorer's that stands in for it."""


class Pin(NamedTuple):
    name: str
    values: Mapping[str, Value]


AUTOMATIC = "auto"


@dataclass(frozen=True, eq=False)
class Pressed(Input):
    """A setting that buttons in the view change, and that has no control of its own."""

    def values(self, given: Given) -> list[Value]:
        return [self.default]


class Bench(NamedTuple):
    """One side of the fights that a rule can be tried on."""

    fighters: Fighters
    usual: Sequence[str]
    party: Sequence[str] = ()
    """Those of them who are the user's own."""
    assumed: Sequence[Assumed] = ()
    """For the gaps in their files."""


class Scene(NamedTuple):
    odds: Odds
    aim: Aim
    settings: Given
    pins: tuple[Pin, ...] = ()
    benches: Mapping[str, Bench] = {}
    """By role."""
    rulings: Mapping[str, Value] = {}
    """The table's, with those that only the game's other questions have."""

    @property
    def calculator(self) -> AnyCalculator:
        return self.odds.calculator

    @property
    def figure(self) -> Figure:
        """The figure that was picked, or else the one that the aim is about."""
        picked = vars(self.settings).get("figure", AUTOMATIC)
        return self.calculator.figure(self.aim.figures[0] if picked == AUTOMATIC else picked)

    @property
    def rolled_figure(self) -> Figure:
        """The same, for a view of an option's own rolls."""
        figures = self.calculator.rolled_figures
        aimed_at = [each for each in figures if each.name in self.aim.figures]
        return self.figure if self.figure in figures else (aimed_at or figures)[0]

    @property
    def option(self) -> AnyOption:
        """The option that was picked, or else the one that the verdict is about."""
        if self.settings.option != AUTOMATIC:
            return self.calculator.option(self.settings.option)
        return self.odds.featured(self.aim) or self.calculator.options[0]

    @property
    def play(self) -> str:
        return self.odds.play(self.option)


Rows = Iterable[Sequence[Value]]
"""A view's figures for a spreadsheet, with the headings first."""


class Panel(NamedTuple):
    chart: Chart | None
    notes: Markup
    rows: Callable[[], Rows] | None = None
    lead: Markup = Markup()
    """What goes above the chart."""


class Tab(NamedTuple):
    name: str
    label: str
    draw: Callable[[Any], Panel]
    """It takes a Scene, or else a BattleScene."""
    settings: Callable[[AnyCalculator], Sequence[Input]] = lambda _: ()
    suits: Callable[[AnyCalculator], bool] = lambda _: True
    wordy: bool = False
    """Mostly text, which a phone should show before the controls."""
    settle: Callable[[AnyCalculator, dict[str, Value]], dict[str, Value]] = lambda _, chosen: chosen
    """Puts right any settings that do not go together."""
    hidden: Callable[[dict[str, Value]], Sequence[str]] = lambda _: ()
    """The settings that get no control, given the others."""
    has_chart: bool = True
    is_workshop: bool = False
    """It tries a rule on the party, which takes long enough to want a thread and a Cancel."""
    meets_the_partys_foes: bool = False
    """It needs the benches, though it is no view of the workshop."""
    is_battle: bool = False
    """It is of the whole party's lineup, and takes only the table's inputs from its question."""


def as_fight(calculator: AnyCalculator) -> FightCalculator[Any] | None:
    return calculator if isinstance(calculator, FightCalculator) else None


def if_allowed(draw: Callable[[Scene], Panel]) -> Callable[[Scene], Panel]:
    """For a view of one option: the verdict's own play unless another is picked, and the reason in
    its place when that is forbidden."""

    def guarded(scene: Scene) -> Panel:
        if scene.settings.option == AUTOMATIC:
            scene = scene._replace(odds=scene.odds.as_advised(scene.aim))
        reason = scene.odds.unavailable.get(scene.option.name)
        if reason is None:
            return draw(scene)
        return Panel(None, paragraph(f"{scene.option.label} is not allowed. {reason}", "rx-notice"))

    return guarded


def figure_setting(calculator: AnyCalculator, *, with_the_course: bool = False) -> Choice:
    offered = calculator.all_figures if with_the_course else calculator.figures
    figures = {figure.name: figure.label for figure in offered}
    return Choice("figure", "Figure", AUTOMATIC, {AUTOMATIC: "As the aim", **figures})


def option_setting(calculator: AnyCalculator) -> Choice:
    options = {option.name: option.label for option in calculator.options}
    return Choice("option", "Option", AUTOMATIC, {AUTOMATIC: "As the verdict", **options})


def axis_setting(
    calculator: AnyCalculator, name: str, label: str, default: str, nth: int
) -> Choice:
    """`nth` picks the default for a calculator that declares none."""
    axes = {each.name: each.label for each in sweepable(calculator)}
    return Choice(name, label, default or list(axes)[nth], axes)


def sweepable(calculator: AnyCalculator) -> list[Input]:
    inputs = (each for each in calculator.inputs if not isinstance(each, DiceInput))
    return [each for each in inputs if not (isinstance(each, Number) and each.swept_to == 0)]


def as_table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> Markup:
    """A chart's text equivalent, folded away."""
    return render("chart_table", headings=headings, rows=rows)


def tiles_as_table(tiles: Sequence[Tile], corner: str) -> Markup:
    meanings = {(tile.column, tile.row): tile.meaning for tile in tiles}
    columns = list(dict.fromkeys(tile.column for tile in tiles))
    rows = dict.fromkeys(tile.row for tile in tiles)
    return as_table(
        [corner, *columns], ([r, *(meanings.get((c, r), "") for c in columns)] for r in rows)
    )


def shown_or_dash(figure: Figure, value: Fraction | None) -> str:
    return "–" if value is None else figure.show(value)


def cell(value: Fraction | None) -> float | str:
    """For a spreadsheet."""
    return "" if value is None else float(value)
