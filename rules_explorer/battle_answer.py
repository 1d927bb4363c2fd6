"""What `battle` returns."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any

from rules_explorer.analysis.sweep_request import long_table
from rules_explorer.battles import search, telling
from rules_explorer.battles.lineup import Lineup, Member, kinds_in
from rules_explorer.battles.odds import BattleOdds, figures_by_option
from rules_explorer.battles.request import game_named, inputs_for, member_from
from rules_explorer.battles.scenario import Scenario
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.errors import BadInput, shown
from rules_explorer.export.battle_handout import battle_handout
from rules_explorer.export.meter import meter
from rules_explorer.export.notebook import titled
from rules_explorer.export.terminal import text_table, wrapped
from rules_explorer.lazy import lazy
from rules_explorer.page.html import render
from rules_explorer.page.tabs.battle import chart_of, figures_html
from rules_explorer.question.inputs import Value

if TYPE_CHECKING:
    from pandas import DataFrame

    from rules_explorer.charts.chart import Portable

Inputs = dict[str, Value]


class BattleAnswer:
    """A battle's figures, good to 1e-9. It shows as a verdict and its tables."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        with meter("Solving"):
            self.figures: dict[str, dict[str, float]] = figures_by_option(scenario)
            """For each option: `all_stand`, `falls_1`, …, `wounded_1`, … and `rounds`."""
        self.assumed: dict[str, Inputs] = {}
        """By character: each input that the battle uses and his file did not give."""
        for each in scenario.caveats.assumed:
            self.assumed.setdefault(each.who, {})[each.name] = each.value
        self.left_out = {each.name: each.reason for each in scenario.caveats.left_out}
        """Each fact that is off its default, bears on the answer and is not modeled: the reason."""

    def __getstate__(self) -> dict[str, object]:
        game, lineup, table = self._scenario.game.name, self._scenario.lineup, self._scenario.table
        return {
            "figures": self.figures,
            "assumed": self.assumed,
            "left_out": self.left_out,
            "_scenario": (game, lineup, table),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        game, lineup, table = state["_scenario"]
        vars(self).update(state, _scenario=Scenario(game_named(game), lineup, table))

    @lazy
    def _odds(self) -> BattleOdds:
        return BattleOdds(self._scenario)

    @property
    def lineup(self) -> list[tuple[Inputs, list[Inputs]]]:
        """As `battle` takes it, with each one's `name` and inputs."""
        return _plain(self._scenario, self._scenario.lineup)

    @property
    def inputs(self) -> Inputs:
        """The table's, defaults included."""
        return dict(vars(self._scenario.table))

    def verdict(self) -> str:
        """The risk under the table's own rules, and one change that lowers it."""
        with meter("Trying changes"):
            return str(telling.verdict(self._odds))

    def table(self) -> DataFrame:
        """The figures as `sweep` gives them: `option`, `figure` and `value`."""
        rows = ((o, f, value) for o, row in self.figures.items() for f, value in row.items())
        return long_table(rows, (), exact=False)

    def chart(self) -> Portable:
        """Round by round, who is fighting, free or down."""
        return titled(chart_of(self._odds), telling.QUESTION)

    def handout(self) -> str:
        """A printable page of HTML for the game master."""
        with meter("Working out the plans"):
            return battle_handout(self._odds)

    def who_takes_whom(self) -> Lineups:
        """The safest ways that a search finds to hand out these foes and to order the help."""
        scenario = self._scenario
        with meter("Searching"):
            found = search.who_takes_whom(scenario)
        told = telling.handouts_told(scenario, found)
        return Lineups(scenario, found, told, telling.handouts_table(scenario, found))

    def how_many(self, foe: str | Character | Mapping[str, object], risk: float) -> Lineups:
        """The number of this foe that brings the chance of a fall nearest to `risk`."""
        scenario, amount = self._scenario, _as_a_chance(risk)
        ours = [each for each in kinds_in(scenario.lineup) if each.name == foe]
        kind = ours[0] if ours else member_from(scenario.game, FOE, foe).kind
        kind = kind._replace(name=kind.name or "New foe")
        with meter("Searching"):
            found = search.how_many(scenario, kind, amount)
        told = telling.numbers_told(scenario, kind, amount, found)
        return Lineups(scenario, found, told, telling.numbers_table(scenario, kind, found))

    def to_json(self) -> str:
        return json.dumps(
            {
                "game": self._scenario.game.name,
                "lineup": self.lineup,
                "inputs": self.inputs,
                "figures": self.figures,
                "assumed": self.assumed,
                "left_out": self.left_out,
                "verdict": self.verdict(),
            },
            indent=2,
        )

    def __repr__(self) -> str:
        told, tables = self.verdict(), (telling.heroes_table, telling.rule_sets_table)
        shown = (text_table(*table(self._odds)[:2]) for table in tables)
        return wrapped(telling.QUESTION, "", told, *shown, telling.LIMIT)

    def _repr_html_(self) -> str:
        with meter("Trying changes"):
            told = telling.verdict(self._odds)
        body = figures_html(self._odds)
        return render(
            "battle/summary", live=False, question=telling.QUESTION, verdict=told, body=body
        )


class Lineups:
    """What a search found. It shows as a table of the lineups that were solved in full."""

    def __init__(
        self, scenario: Scenario, found: search.FoundLineups, told: str, table: telling.TextTable
    ) -> None:
        self._scenario, self._found, self._told, self._table = scenario, found, told, table
        self.tried = found.tried
        """How many lineups were looked at."""

    @lazy
    def best(self) -> BattleAnswer:
        return BattleAnswer(self._scenario.lined_up(self._found.best.lineup))

    def __iter__(self) -> Iterator[tuple[list[tuple[Inputs, list[Inputs]]], float]]:
        """Each lineup, with its chance that someone falls."""
        return ((_plain(self._scenario, each), c.someone_falls) for each, c in self._found.solved)

    def __repr__(self) -> str:
        return wrapped(self._told, text_table(self._table.headings, self._table.rows))

    def _repr_html_(self) -> str:
        body = render(
            "battle/found", kinds=[], told=self._told, table=self._table, requests=(), about=""
        )
        return render("battle/summary", verdict=None, body=body)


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

    return [(inputs(HERO, hero), [inputs(FOE, each) for each in groups]) for hero, groups in lineup]
