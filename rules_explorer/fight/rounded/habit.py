"""Boil best play down to a rule of thumb: a few lines of 'do this when that'."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from rules_explorer.fight.advice import Cue
from rules_explorer.fight.rounded.graph import NO_RANK, Floats, Mask, Places
from rules_explorer.fight.rounded.regret import Decisions, Regrets

MAX_CLAUSES = 3
CHANCE_FOR_A_CLAUSE = 0.005
"""What a clause with a cue must win to be worth remembering."""
_LEAST_SHARE, _LEAST_CHANCE = 0.02, 0.001
"""The search for clauses ends at one that wins back less than either."""


ALWAYS = Cue("if you can", lambda _: True)


class Habit(NamedTuple):
    """The action of the first clause whose cue holds, if it is allowed; else the simplest.

    Where that is not allowed either, it is the first that is.
    """

    clauses: tuple[tuple[Cue, str], ...]
    always_allowed: frozenset[str]
    simplest: str

    @property
    def actions(self) -> list[str]:
        """Those that it can come to."""
        runs, last = self._in_force()
        return [*(action for action, _ in runs), last]

    @property
    def price(self) -> float:
        """Of remembering it."""
        runs, _ = self._in_force()
        return CHANCE_FOR_A_CLAUSE * sum(len(cues) for _, cues in runs if ALWAYS not in cues)

    def _in_force(self) -> tuple[list[tuple[str, list[Cue]]], str]:
        """Each action with its cues, up to the one that is taken where none of those holds."""
        runs: list[tuple[str, list[Cue]]] = []
        for action, run in groupby(self.clauses, lambda clause: clause[1]):
            cues = [cue for cue, _ in run]
            if ALWAYS in cues and action in self.always_allowed:
                return runs, action
            runs.append((action, cues))
        return runs, self.simplest

    def in_words(self, orders: Mapping[str, str], every_time: Mapping[str, str]) -> str:
        """`orders` has each action as a command, and `every_time` those with no 'if you can'."""
        sure = self._replace(always_allowed=self.always_allowed.union(every_time))
        (runs, last), clauses = sure._in_force(), []
        for action, cues in runs:
            told = ALWAYS.words if ALWAYS in cues else ", or ".join(cue.words for cue in cues)
            clauses.append(f"{orders[action]} {told}")
        if not clauses:
            return every_time.get(last, f"{orders[last]} every time")
        return "; otherwise ".join([*clauses, orders[last]])


class Habits:
    """Those for one question. Decision states that no cue can tell apart are of one *sort*."""

    def __init__(self, decisions: Decisions, question: str, cues: Sequence[Cue]) -> None:
        graph, asked = decisions.best.batch.graph, decisions.asking(question)
        self._cues, self._nodes, self._decisions = [ALWAYS, *cues], list(asked), decisions
        of_nodes = [range(*graph.first_actions[node : node + 2]) for node in asked]
        self.names = list(dict.fromkeys(graph.names[a] for actions in of_nodes for a in actions))
        self._actions = np.full((len(asked), len(self.names)), -1)
        holding = np.zeros((len(decisions.ranks), len(asked), len(self._cues)), np.uint8)
        for row, (actions, now) in enumerate(zip(of_nodes, asked.values(), strict=True)):
            self._actions[row, [self.names.index(graph.names[a]) for a in actions]] = actions
            for column, cue in enumerate(self._cues):
                holding[:, row, column] = cue.holds(now)
        ranks = np.where(self._actions < 0, NO_RANK, decisions.ranks[:, self._actions])
        rows = np.concatenate([holding, ranks.astype(np.uint8)], axis=2).reshape(
            -1, len(self._cues) + len(self.names)
        )
        _, firsts, self._sort_of = np.unique(
            np.ascontiguousarray(rows).view(f"V{rows.shape[1]}").ravel(),
            return_index=True,
            return_inverse=True,
        )
        self._holds, ranks = rows[firsts, : len(self._cues)] > 0, rows[firsts, len(self._cues) :]
        self._allowed: Mask = ranks < NO_RANK
        first, met = ranks.argmin(axis=1), decisions.of_best_play.met[:, self._nodes].ravel()
        self._is_asked = self._allowed.any(axis=1)
        times = np.bincount(self._sort_of, met, minlength=len(first)) + self._is_asked
        self._simplest = int(first[times.argmax()])
        self._otherwise = np.where(self._allowed[:, self._simplest], self._simplest, first)

    def fixed(self, known: Iterable[Sequence[str]]) -> list[Habit]:
        """These orders of preference."""
        open_here = [self.names[at] for at in np.flatnonzero(self._allowed.any(axis=0))]
        orders = [[name for name in order if name in open_here] for order in known]
        return [
            self._habit([(0, self.names.index(name)) for name in order])
            for order in orders
            if order
        ]

    def fitted(self, regrets: Sequence[Regrets]) -> Habit:
        """Add, one at a time, the clause that removes the most regret. Keep those that pay."""
        costs = self._costs(regrets)

        def regret(clauses: Sequence[tuple[int, int]]) -> float:
            # Rounded, so that a tie stays one.
            return round(float(costs[np.arange(len(costs)), self._picks(clauses)].sum()), 12)

        clauses: tuple[tuple[int, int], ...] = ()
        least_gain = min(_LEAST_SHARE * regret(clauses), _LEAST_CHANCE)
        found = {self._habit(clauses): regret(clauses)}
        while len(clauses) < MAX_CLAUSES:
            best = min(self._longer(clauses, costs), key=regret)
            if regret(clauses) - regret(best) <= least_gain:
                break
            *earlier, (_, last) = clauses = best
            for tried in (*earlier, (0, last)), clauses:  # its last cue may go without saying
                found.setdefault(self._habit(tried), regret(tried))
        return min(found, key=lambda habit: found[habit] + habit.price)

    def promising(self, regrets: Regrets, most: float) -> list[Habit]:
        """Each action every time, where that seems to give up no more than this."""
        costs, sorts = self._costs([regrets]), np.arange(len(self._allowed))
        losses = (costs[sorts, self._picks([(0, at)])].sum() for at in range(len(self.names)))
        return self.fixed([n] for n, loss in zip(self.names, losses, strict=True) if loss <= most)

    def _costs(self, regrets: Sequence[Regrets]) -> Floats:
        costs = np.zeros(self._allowed.shape)
        for each in regrets:
            by_name = each.by_action[:, self._actions].reshape(-1, len(self.names))
            np.add.at(costs, self._sort_of, by_name / len(regrets))
        return costs

    def actions(self, habit: Habit) -> dict[int, Places]:
        """For each node, by kind of cell."""
        clauses = [(self._cues.index(cue), self.names.index(name)) for cue, name in habit.clauses]
        names = self._picks(clauses)[self._sort_of].reshape(-1, len(self._nodes))
        actions = self._actions[np.arange(len(self._nodes)), names]
        any_of_its_own = self._actions.max(axis=1)  # for a kind of cell that never meets the node
        return dict(zip(self._nodes, np.where(actions < 0, any_of_its_own, actions).T, strict=True))

    def _longer(
        self, clauses: tuple[tuple[int, int], ...], costs: Floats
    ) -> Iterator[tuple[tuple[int, int], ...]]:
        """With the best new clause at each place."""
        now = costs[np.arange(len(costs)), self._picks(clauses)]
        gains, undecided = (now[:, np.newaxis] - costs) * self._allowed, np.ones(len(costs), bool)
        for place in range(len(clauses) + 1):
            by_clause = np.einsum("sc,sn->cn", self._holds[undecided], gains[undecided]).round(12)
            cue, name = np.unravel_index(by_clause.argmax(), by_clause.shape)
            yield *clauses[:place], (int(cue), int(name)), *clauses[place:]
            for cue, name in clauses[place : place + 1]:
                undecided &= ~(self._holds[:, cue] & self._allowed[:, name])
        if len(clauses) + 2 <= MAX_CLAUSES:  # the simplest on a cue, and another where that fails
            by_clause = by_clause[0] - by_clause
            cue, name = np.unravel_index(by_clause.round(12).argmax(), by_clause.shape)
            yield *clauses, (int(cue), self._simplest), (0, int(name))

    def _picks(self, clauses: Sequence[tuple[int, int]]) -> Places:
        picks: Places = self._otherwise.copy()
        for cue, name in reversed(clauses):
            picks[self._holds[:, cue] & self._allowed[:, name]] = name
        return picks

    def _habit(self, clauses: Sequence[tuple[int, int]]) -> Habit:
        everywhere = np.flatnonzero(self._allowed[self._is_asked].all(axis=0))
        return Habit(
            tuple((self._cues[cue], self.names[name]) for cue, name in clauses),
            frozenset(self.names[name] for name in everywhere),
            self.names[self._simplest],
        )
