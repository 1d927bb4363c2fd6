"""Knows best play in one fight: a tip for any decision state, and a rule of thumb."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rules_explorer.fight.advice import Cue, Tip, tip_for
from rules_explorer.fight.model import DecisionState, State
from rules_explorer.fight.rounded.habit import CHANCE_FOR_A_CLAUSE, Habit, Habits
from rules_explorer.fight.rounded.regret import Decisions
from rules_explorer.fight.rounded.solver import RoundedSolution
from rules_explorer.fight.tables import DecisionPoint
from rules_explorer.lazy import lazy
from rules_explorer.words import mid_sentence, percent, sentence

_MOST_REFITS = 3
FALLS_SHORT = Fraction(1, 200)


class Thumb(NamedTuple):
    """A habit for each question, and the fight as it goes under them."""

    habits: Mapping[str, Habit]
    played: RoundedSolution
    best: Fraction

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
        self._best, self.value = best, best.chance(best.fight.rules.goal)

    @lazy
    def decisions(self) -> Decisions:
        return Decisions(self._best)

    def point(self, now: DecisionState[Any]) -> DecisionPoint | None:
        """None if it cannot come up."""
        points = self._best.space.table_at(now.state).outline.points
        return next((p for p in points if p.key[:2] == (now.question, now.seen)), None)

    def first_asking(
        self, question: str, states: Iterable[State[Any]]
    ) -> DecisionState[Any] | None:
        """In the first of these turns that has it, with as little as can be seen before it."""
        for state in states:
            points = self._best.space.table_at(state).outline.points
            if seen := [point.key.seen for point in points if point.key.question == question]:
                return DecisionState(state, question, min(seen, key=lambda each: len(each.amounts)))
        return None

    def tip(self, now: DecisionState[Any]) -> Tip:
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
        self, cues: Mapping[str, Sequence[Cue]], fixed: Sequence[Sequence[str]] = ()
    ) -> Thumb:
        """For the questions that come up. Each habit is judged by playing it out.

        It is never worse than one action every time, or else than the `fixed` orders of preference.
        """
        thumb = Thumb({}, self._best, self.value)
        fitters: dict[str, Habits] = {}
        for question, of_it in cues.items():
            if self.decisions.asking(question):
                fitters[question] = Habits(self.decisions, question, of_it)
                thumb = self._with_a_habit(thumb, question, fitters, fixed)
        return thumb

    def plan(
        self, first: DecisionState[Any], thumb: Thumb, orders: Mapping[str, str]
    ) -> tuple[str, str]:
        """The action to take first, and a rule of thumb that agrees with it."""
        point, words = self.point(first), thumb.habits[first.question].in_words(orders)
        assert point
        usual, best = thumb.played.action(first.state, point), self.tip(first)
        if self._best.action_values(first.state, point)[usual] >= best.value:
            return usual, words
        by_habit = thumb.played.action_values(first.state, point)
        if by_habit[best.action] < by_habit[usual]:  # it pays only with best play after it
            return best.action, words
        later = mid_sentence(words)
        return best.action, sentence(f"{orders[best.action]} the first time. After that, {later}")

    def worth_of(self, thumb: Thumb, baseline: Fraction, baseline_name: str) -> str:
        """How much it keeps of best play's gain over a baseline."""
        best, value = self.value, thumb.value
        if best <= baseline:
            return f"No plan does better than {baseline_name} ({percent(best)})."
        gives = f"The rule of thumb gives {percent(value)}"
        gain = f"best play's gain over {baseline_name} ({percent(baseline)} to {percent(best)})"
        if value <= baseline:
            return f"{gives}, and keeps none of {gain}: follow the map."
        kept = "all" if value >= best else percent((value - baseline) / (best - baseline))
        return f"{gives}, and keeps {kept} of {gain}."

    def _with_a_habit(
        self,
        so_far: Thumb,
        question: str,
        fitters: Mapping[str, Habits],
        fixed: Sequence[Sequence[str]],
    ) -> Thumb:
        """A habit comes to states that best play avoids, so one that falls short is fitted again
        with those, and at last compared with the fixed habits."""
        tried: dict[Habit, Thumb] = {}

        def played(habit: Habit) -> Thumb:
            if habit not in tried:
                habits = {**so_far.habits, question: habit}
                actions = {
                    n: a for q, h in habits.items() for n, a in fitters[q].actions(h).items()
                }
                tried[habit] = Thumb(habits, self.decisions.following(actions), self.value)
            return tried[habit]

        regrets = [self.decisions.of_best_play]
        for _ in range(_MOST_REFITS):
            *_, habit = fitters[question].fitted(regrets)
            if habit in tried:
                break
            if played(habit).value >= so_far.value - Fraction(CHANCE_FOR_A_CLAUSE):
                break
            regrets.append(self.decisions.regrets(played(habit).played))
        if max(thumb.value for thumb in tried.values()) < so_far.value:
            for habit in fitters[question].fixed(fixed):
                played(habit)
        return max(tried.values(), key=lambda t: (t.value, -len(t.habits[question].clauses)))
