"""One fight of a batch: its values, its policy and how it ends. Good to 1e-10."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from rules_explorer.fight.model import State, Transition
from rules_explorer.fight.rounded.batch import Batch, Cells
from rules_explorer.fight.rounded.graph import Floats, Mask
from rules_explorer.fight.solution import Endings, Solution
from rules_explorer.fight.space import StateSpace
from rules_explorer.fight.tables import Action, DecisionPoint
from rules_explorer.lazy import lazy
from rules_explorer.rolls.tree import Outcome

_NEARLY_SURE = 1 - 1e-9
_WAYS = 2**1074  # any float is a whole number of these parts


def solved_together(spaces: Sequence[StateSpace]) -> list["RoundedSolution"]:
    batch = Batch(Cells(spaces))
    return [RoundedSolution(batch, at) for at in range(len(spaces))]


class RoundedSolution(Solution):
    def __init__(self, batch: Batch, at: int) -> None:
        super().__init__(batch.layout.spaces[at])
        self.batch, self.at = batch, at
        self._in_cell: dict[tuple[int, bool], tuple[Floats, Mask]] = {}

    def value(self, state: State) -> Fraction:
        if state.is_over:
            return Fraction(state.you > 0)
        place = self.batch.layout.place(self.at, state)
        if self.batch.wins[place] < _NEARLY_SURE:
            return Fraction(self.batch.wins[place])
        return 1 + Fraction(self.batch.losses[place])

    def tidied(self, figure: Fraction) -> Fraction:
        """Without the last digits, figures that are equal in fractions are equal here too."""
        if _NEARLY_SURE < figure < 1:
            return 1 - self.tidied(1 - figure)
        return Fraction(f"{float(figure):.12g}" if figure < 1 else f"{float(figure):.11f}")

    def action_values(self, state: State, point: DecisionPoint) -> dict[str, Fraction]:
        """The chance of the goal after each allowed action, with this policy from then on."""
        cell, node = self.cell_and_node(state, point)
        graph, (wins, allowed), found = self.batch.graph, self._action_values(cell, False), {}
        for at in range(*graph.first_actions[node : node + 2]):
            if allowed[at] and wins[at] < _NEARLY_SURE:
                found[graph.names[at]] = Fraction(wins[at])
            elif allowed[at]:
                found[graph.names[at]] = 1 + Fraction(self._action_values(cell, True)[0][at])
        return {name: self.tidied(found[name]) for name in point.actions if name in found}

    def action(self, state: State, point: DecisionPoint) -> str:
        """The one that the policy takes."""
        cell, node = self.cell_and_node(state, point)
        return self.batch.graph.names[self.batch.action(cell, node)]

    def ties(self, state: State, point: DecisionPoint) -> list[str]:
        """The other actions that are worth just as much as that one."""
        taken, worth = self.action(state, point), self.action_values(state, point)
        return [name for name in worth if name != taken and worth[name] == worth.get(taken)]

    def transitions(self, state: State) -> dict[State, Fraction]:
        """The chance of each next state."""
        table, chances = self.space.table_at(state), defaultdict[State, Fraction](Fraction)

        def follow(action: Action, so_far: Fraction) -> None:
            stretch = table.stretch(action)
            for ways, lead in zip(stretch.ways, action.leads, strict=True):
                chance = so_far * Fraction(ways, stretch.total)
                if isinstance(lead, Transition):
                    chances[self.fight.after(state, table.turn.covers, lead)] += chance
                else:
                    point = table.outline.points[lead]
                    follow(point.actions[self.action(state, point)], chance)

        follow(table.outline.roll, Fraction(1))
        return dict(chances)

    @property
    def may_never_end(self) -> bool:
        *_, stalemates = self.batch.flow
        return bool(stalemates[self.at].any())

    @lazy
    def endings(self) -> Endings:
        layout, slots = self.batch.layout, list(self.batch.graph.slots)
        arrivals, met, stalemates = self.batch.flow
        ended = np.flatnonzero((layout.fights == self.at) & (layout.is_won | layout.is_lost))
        by_left = np.zeros((len(layout.grid.you), len(slots)))
        np.add.at(by_left, layout.you[ended], arrivals[ended])
        by_left[0] += stalemates[self.at]
        by_condition: dict[tuple[Any, int], float] = defaultdict(float)
        for level, slot in zip(*(places.tolist() for places in by_left.nonzero()), strict=True):
            by_condition[slots[slot].condition, layout.grid.you.levels[level]] += by_left[
                level, slot
            ]
        chances: dict[Outcome, float] = defaultdict(float)
        for (condition, left), chance in by_condition.items():
            chances[self.fight.ending(condition, left)] += chance
        rounds = met[self.at, [slot.whose == self.fight.first for slot in slots]].sum()
        return Endings({ending: _as_ways(p) for ending, p in chances.items()}, _as_ways(rounds))

    def cell_and_node(self, state: State, point: DecisionPoint) -> tuple[int, int]:
        cell, slot = self.batch.layout.place(self.at, state)
        return cell, self.batch.graph.points[slot, point.key]

    def _action_values(self, cell: int, of_losing: bool) -> tuple[Floats, Mask]:
        if (cell, of_losing) not in self._in_cell:
            batch, cells = self.batch, np.array([cell])
            diagonal = batch.layout.diagonal(cells)
            values = batch.action_values(diagonal, cells, batch.losses if of_losing else batch.wins)
            self._in_cell[cell, of_losing] = values[0], diagonal.allowed[0]
        return self._in_cell[cell, of_losing]


def _as_ways(chance: float) -> int:
    top, bottom = chance.as_integer_ratio()
    return top * (_WAYS // bottom)
