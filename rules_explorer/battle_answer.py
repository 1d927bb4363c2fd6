"""What `battle` returns."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING, Any

from rules_explorer.analysis.sweep_request import long_table
from rules_explorer.battles import search, tables, telling
from rules_explorer.battles.lineup import REST, Lineup, Member, encounters_in, inputs_for, kinds_in
from rules_explorer.battles.odds import BattleOdds, ByOption, contenders_of, ending_of, figures_of
from rules_explorer.battles.request import THEN, game_named, member_from
from rules_explorer.battles.scenario import Scenario
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.errors import BadInput, shown
from rules_explorer.export.battle_handout import battle_handout
from rules_explorer.export.meter import meter
from rules_explorer.export.notebook import titled
from rules_explorer.export.terminal import text_table, verdict_text, wrapped
from rules_explorer.lazy import lazy
from rules_explorer.page.html import render
from rules_explorer.page.tabs.battle import chart_of, figures_html
from rules_explorer.question.fights import Contender
from rules_explorer.question.inputs import Given, Value

if TYPE_CHECKING:
    from pandas import DataFrame

    from rules_explorer.charts.chart import Portable

Inputs = dict[str, Value]


class BattleAnswer:
    """A battle's figures, computed or played out. It shows as a verdict and its tables."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        options = list(dict.fromkeys(each.option for each in contenders_of(scenario)))
        self.figures: dict[str, dict[str, float]] = ByOption(options, partial(self._row, "value"))
        """By option. One that the table does not play is worked out when it is first read."""
        self.margins: dict[str, dict[str, float]] = ByOption(options, partial(self._row, "margin"))
        """Half the width of each figure's 95% interval, and 0 for one that is computed."""
        with meter("Solving"):
            self._odds = BattleOdds(scenario)
        self.assumed: dict[str, Inputs] = {}
        """By character: each input that the battle uses and his file did not give."""
        for each in scenario.caveats.assumed:
            self.assumed.setdefault(each.who, {})[each.name] = each.value
        self.left_out = {each.name: each.reason for each in scenario.caveats.left_out}
        """Each fact that is off its default, bears on the answer and is not modeled: the reason."""

    def _row(self, part: str, option: str) -> dict[str, float]:
        day = self._scenario.day(Contender("", option))
        with meter("Solving"):
            figures = figures_of(self._odds.ending if day == self._odds.day else ending_of(day))
        return {name: float(getattr(figure, part)) for name, figure in figures.items()}

    def __reduce__(self) -> Any:
        """The dice are seeded, so it comes out the same again."""
        return _answered, (self._scenario.game.name, self._scenario.lineup, self._scenario.table)

    @property
    def lineup(self) -> list[tuple[Inputs, list[Inputs]]]:
        """As `battle` takes it, with each one's `name` and inputs."""
        return _plain(self._scenario, self._scenario.lineup)

    @property
    def inputs(self) -> dict[str, Any]:
        """The table's, defaults included, and for a day its `then` and `rest`."""
        scenario = self._scenario
        _, *later = (_plain(scenario, each) for each in encounters_in(scenario.lineup))
        day = {
            THEN: [[groups for _, groups in e] for e in later],
            REST.name: scenario.lineup[0].rest,
        }
        return {**vars(scenario.table), **(day if later else {})}

    def verdict(self) -> str:
        """How often the party loses and who falls, and one change that helps."""
        with meter("Trying changes"):
            return str(telling.verdict(self._odds))

    def table(self) -> DataFrame:
        """The figures as `sweep` gives them, `option`, `figure` and `value`, with each `margin`."""
        rows = ((o, f, value) for o, row in self.figures.items() for f, value in row.items())
        margins = [each for row in self.margins.values() for each in row.values()]
        return long_table(rows, (), exact=False).assign(margin=margins)

    def who_gains(self) -> BattleReport:
        """The book, the text and your own rule side by side, on this battle."""
        with meter("Solving"):
            told = telling.gains_told(self._odds)
        method = telling.method(*(each.ending for each in self._odds.rule_sets))
        return BattleReport(told, tables.rule_sets_table(self._odds), method)

    def chart(self) -> Portable:
        """Round by round, who is fighting, free or down."""
        return titled(chart_of(self._odds), telling.QUESTION)

    def handout(self) -> str:
        """A printable page of HTML for the game master."""
        with meter("Working out the plans"):
            return battle_handout(self._odds)

    def who_takes_whom(self, by: str = search.FALL) -> Lineups:
        """The safest ways that a search finds to hand out these foes, to stand, to guard and to
        order the help. It goes `by` the first "fall" or by the party's "loss"."""
        scenario, by = self._scenario, str(search.BY.check(by))
        with meter("Searching"):
            found = search.who_takes_whom(scenario, by)
        told = telling.handouts_told(scenario, found)
        return Lineups(scenario, found, told, tables.handouts_table(scenario, found))

    def how_many(
        self, foe: str | Character | Mapping[str, object], risk: float, by: str = search.FALL
    ) -> Lineups:
        """The number of this foe that brings the chance of a "fall", or of the party's "loss",
        nearest to `risk`."""
        scenario, amount, by = self._scenario, _as_a_chance(risk), str(search.BY.check(by))
        name = foe.name if isinstance(foe, Character) else foe
        ours = [each for each in kinds_in(scenario.lineup) if each.name == name]
        kind = ours[0] if ours else member_from(scenario.game, FOE, foe).kind
        nameless = (each for each in kinds_in(scenario.lineup) if each[1:] == kind[1:])
        kind = kind if kind.name else next(nameless, kind._replace(name="New foe"))
        with meter("Searching"):
            found = search.how_many(scenario, kind, amount, by)
        told = telling.numbers_told(scenario, kind, amount, found)
        return Lineups(scenario, found, told, tables.numbers_table(scenario, kind, found))

    def to_json(self) -> str:
        return json.dumps(
            {
                "game": self._scenario.game.name,
                "lineup": self.lineup,
                "inputs": self.inputs,
                "figures": self.figures,
                "margins": self.margins,
                "assumed": self.assumed,
                "left_out": self.left_out,
                "verdict": self.verdict(),
            },
            indent=2,
        )

    def __repr__(self) -> str:
        odds = self._odds
        shown = [
            tables.party_table,
            tables.heroes_table,
            *[tables.costs_table] * odds.scenario.is_a_day,
        ]
        texts = (text_table(*table(odds)[:2]) for table in shown)
        with meter("Searching"):
            told = telling.verdict(self._odds)
        return wrapped(
            telling.QUESTION, "", verdict_text(told), *texts, telling.method(odds.ending)
        )

    def _repr_html_(self) -> str:
        with meter("Trying changes"):
            told = telling.verdict(self._odds)
        body = figures_html(self._odds)
        return render(
            "battle/summary", live=False, question=telling.QUESTION, verdict=told, body=body
        )


def _answered(game: str, lineup: Lineup, table: Given) -> BattleAnswer:
    return BattleAnswer(Scenario(game_named(game), lineup, table))


class BattleReport:
    """It shows as a sentence and a table."""

    def __init__(self, told: str, table: tables.TextTable, method: str) -> None:
        self._told, self._table, self._method = told, table, method

    def __repr__(self) -> str:
        return wrapped(self._told, text_table(self._table.headings, self._table.rows), self._method)

    def _repr_html_(self) -> str:
        shown = {"told": self._told, "table": self._table, "about": self._method}
        body = render("battle/found", kinds=[], requests=(), **shown)
        return render("battle/summary", verdict=None, body=body)


class Lineups(BattleReport):
    """What a search found. Its table has the lineups that were worked out in full."""

    def __init__(
        self, scenario: Scenario, found: search.FoundLineups, told: str, table: tables.TextTable
    ) -> None:
        super().__init__(told, table, telling.method(*(each.ending for each in found.solved)))
        self._scenario, self._found = scenario, found
        self.tried = found.tried
        """How many lineups were looked at."""

    @lazy
    def best(self) -> BattleAnswer:
        return BattleAnswer(self._scenario.lined_up(self._found.best.lineup))

    def __iter__(self) -> Iterator[tuple[list[tuple[Inputs, list[Inputs]]], float]]:
        """Each lineup, with the risk that the search went by."""
        for lineup, ending in self._found.solved:
            yield _plain(self._scenario, lineup), search.risk_of(ending, self._found.by).value


def _as_a_chance(risk: Any) -> float:
    if isinstance(risk, bool) or not isinstance(risk, Real) or not 0 < float(risk) < 1:
        raise BadInput(
            f"risk={shown(risk)} is not allowed: give a chance between 0 and 1, such as 0.2.",
            "risk",
        )
    return float(risk)


def _plain(scenario: Scenario, lineup: Lineup) -> list[tuple[Inputs, list[Inputs]]]:
    def inputs(role: str, member: Member) -> Inputs:
        values = member.values(scenario.game) | {COUNT: member.number}
        names = [each.name for each in inputs_for(scenario.game, role)]
        return {"name": member.name, **{name: values[name] for name in names if name in values}}

    return [(inputs(HERO, e.hero), [inputs(FOE, group) for group in e.groups]) for e in lineup]
