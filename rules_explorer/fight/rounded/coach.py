"""Knows best play in one fight: a tip for any decision state, and a rule of thumb."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

from rules_explorer.fight.advice import Cue, Tip, tip_for
from rules_explorer.fight.model import DecisionState, State
from rules_explorer.fight.rounded.habit import CHANCE_FOR_A_CLAUSE, Habit, Habits
from rules_explorer.fight.rounded.regret import Decisions
from rules_explorer.fight.rounded.solver import RoundedSolution
from rules_explorer.fight.tables import DecisionPoint
from rules_explorer.lazy import lazy
from rules_explorer.words import percent

_MOST_REFITS = 3
_MARGIN = 1.25
"""Regret under best play only estimates what another habit loses, and only near best play."""
FALLS_SHORT = Fraction(1, 200)


_WORTH_A_CLOSER_LOOK = Fraction(1, 100)

Cues = Mapping[str, Sequence[Cue]]
"""By question."""


class Thumb(NamedTuple):
    """A habit for each question, and the fight as it goes under them."""

    habits: Mapping[str, Habit]
    firsts: Mapping[str, str]
    """By question: the best opening, where the habit has another."""
    played: RoundedSolution
    best: Fraction

    @property
    def merit(self) -> float:
        """Its chance, less the price of remembering it."""
        prices = sum(habit.price for habit in self.habits.values())
        return float(self.value) - prices - CHANCE_FOR_A_CLAUSE * len(self.firsts)

    @property
    def coach(self) -> "Coach":
        """One who plays by it."""
        return Coach(self.played)

    @property
    def shortfall(self) -> str:
        """Its own figure, where best play's would mislead."""
        if self.best - self.value < FALLS_SHORT:
            return ""
        return f"By this rule alone your chance is {percent(self.value)}."

    @property
    def value(self) -> Fraction:
        return self.played.chance(self.played.fight.rules.goal)


class Coach:
    def __init__(self, best: RoundedSolution) -> None:
        self.fight = best.fight
        self._best, self.value = best, best.chance(best.fight.rules.goal)

    @lazy
    def decisions(self) -> Decisions:
        return Decisions(self._best)

    def point(self, now: DecisionState) -> DecisionPoint | None:
        """None if it cannot come up."""
        points = self._best.space.table_at(now.state).outline.points
        return next((p for p in points if p.key[:2] == (now.question, now.seen)), None)

    def opening(self, state: State) -> list[DecisionState]:
        """The first decision of this turn, and those that best play comes to after it."""
        outline = self._best.space.table_at(state).outline
        action, found = outline.roll, []
        while onward := [lead for lead in action.leads if isinstance(lead, int)]:
            point = outline.points[onward[0]]
            found.append(DecisionState(state, point.key.question, point.key.seen))
            action = point.actions[self._best.action(state, point)]
        return found

    def asking(self, question: str, state: State) -> list[DecisionState]:
        """Each way that this turn can come to it, by the amounts that have been seen."""
        points = self._best.space.table_at(state).outline.points
        seen = dict.fromkeys(p.key.seen for p in points if p.key.question == question)
        names = sorted({name for each in seen for name in each.amounts})
        in_order = sorted(seen, key=lambda each: [each[name] for name in names])
        return [DecisionState(state, question, each) for each in in_order]

    def tip(self, now: DecisionState) -> Tip:
        point = self.point(now)
        assert point
        return tip_for(
            self._best.action(now.state, point), self._best.action_values(now.state, point)
        )

    def shares(self) -> dict[str, float]:
        """How often each action is taken in a fight, where that makes a difference."""
        shares = dict.fromkeys(names := self._best.batch.graph.names, 0.0)
        for name, often in zip(names, self.decisions.of_best_play.taken.tolist(), strict=True):
            shares[name] += often
        return shares

    def rule_of_thumb(
        self,
        cues: Cues,
        finer: Callable[[int], Sequence[Cue]],
        fixed: Iterable[Sequence[str]] = (),
        opening: Sequence[DecisionState] = (),
    ) -> Thumb:
        """For the questions that come up. Each habit is judged by playing it out.

        No habit is worse than the `fixed` orders of preference, and the `opening` is best. If it
        falls well short, it also tries the cues that `finer` gives for so many decision states.
        """
        fixed = list(fixed)
        thumb = _Fitting(self, self.decisions, fixed, opening).thumb(cues)
        if self.value - thumb.value < _WORTH_A_CLOSER_LOOK:
            return thumb
        nodes = max(len(self.decisions.asking(question)) for question in thumb.habits)
        if not (more := finer(nodes * self._best.batch.layout.cells_of_one)):
            return thumb
        closer = _Fitting(self, Decisions(self._best, by_foes_points=True), fixed, opening)
        rival = closer.thumb({question: [*own, *more] for question, own in cues.items()})
        return max(thumb, rival, key=lambda each: each.merit)

    def worth_of(self, thumb: Thumb, baseline: Fraction, baseline_name: str) -> str:
        """How much it keeps of best play's gain over a baseline."""
        best, value = self.value, thumb.value
        if best <= baseline:
            return f"No plan does better than {baseline_name} ({percent(best)})."
        if best - baseline < FALLS_SHORT:
            span = f"{percent(baseline)} to {percent(best)}"
            return f"Best play gains under half a point over {baseline_name} ({span})."
        gives = f"The rule of thumb gives {percent(value)}"
        gain = f"best play's gain over {baseline_name} ({percent(baseline)} to {percent(best)})"
        if value <= baseline:
            return f"{gives}, and keeps none of {gain}: follow the map."
        kept = "all" if value >= best else percent((value - baseline) / (best - baseline))
        return f"{gives}, and keeps {kept} of {gain}."


class _Fitting:
    """Finds a habit for one question after another, with best play at those still to come."""

    def __init__(
        self,
        coach: Coach,
        decisions: Decisions,
        fixed: Sequence[Sequence[str]],
        opening: Sequence[DecisionState],
    ) -> None:
        self._coach, self._decisions, self._fixed, self._opening = coach, decisions, fixed, opening
        self._fitters: dict[str, Habits] = {}

    def thumb(self, cues: Cues) -> Thumb:
        thumb = Thumb({}, {}, self._decisions.best, self._coach.value)
        for question, of_it in cues.items():
            if self._decisions.asking(question):
                self._fitters[question] = Habits(self._decisions, question, of_it)
                thumb = self._with_a_habit(thumb, question)
        return thumb

    def _with_a_habit(self, so_far: Thumb, question: str) -> Thumb:
        """A habit comes to states that best play avoids, so one that falls short is fitted again
        with those, and at last compared with one action every time."""
        fitter, tried = self._fitters[question], dict[Habit, Thumb]()

        def played(habit: Habit) -> Thumb:
            if habit not in tried:
                tried[habit] = self._played({**so_far.habits, question: habit})
            return tried[habit]

        regrets = [self._decisions.of_best_play]
        while len(regrets) <= _MOST_REFITS and (habit := fitter.fitted(regrets)) not in tried:
            if so_far.value - played(habit).value < CHANCE_FOR_A_CLAUSE:
                break
            regrets.append(self._decisions.regrets(played(habit).played))
        if (shortfall := self._coach.value - max(thumb.merit for thumb in tried.values())) > 0:
            most = shortfall * _MARGIN if shortfall < _WORTH_A_CLOSER_LOOK else inf
            for habit in fitter.promising(regrets[0], most):
                played(habit)
        is_short = max(thumb.value for thumb in tried.values()) < so_far.value
        least = max((played(h).value for h in fitter.fixed(self._fixed) if is_short), default=0)
        good = (thumb for thumb in tried.values() if thumb.value >= least)
        return max(good, key=lambda thumb: (thumb.merit, -len(thumb.habits[question].clauses)))

    def _played(self, habits: Mapping[str, Habit]) -> Thumb:
        actions = {n: a for q, h in habits.items() for n, a in self._fitters[q].actions(h).items()}
        best, firsts, places = self._decisions.best, {}, []
        for now in self._opening:
            if now.question in habits and (point := self._coach.point(now)):
                place, tip = best.cell_and_node(now.state, point), self._coach.tip(now)
                usual = self._decisions.action_at(actions, *place)
                if best.action_values(now.state, point)[usual] < tip.value:
                    firsts[now.question] = tip.action
                    places.append(place)
        return Thumb(habits, firsts, self._decisions.following(actions, places), self._coach.value)
