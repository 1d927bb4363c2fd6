"""Best play as a player can read it at the table: a tip for each dilemma, and a rule of thumb."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from rules_explorer.fight.engine import solve_rounded
from rules_explorer.fight.habit import Cues, Habit, rule_of_thumb
from rules_explorer.fight.model import Fight
from rules_explorer.fight.solution import Dilemma
from rules_explorer.lazy import lazy
from rules_explorer.words import mid_sentence, percent, sentence


class Tip(NamedTuple):
    """The best choice in one dilemma, and what the second best would cost."""

    choice: str
    value: Fraction
    second: str
    cost: Fraction


def tip_for(choice: str, worths: Mapping[str, Fraction]) -> Tip:
    value = worths[choice]
    second = max((other for other in worths if other != choice), key=worths.__getitem__, default="")
    return Tip(choice, value, second, max(Fraction(0), value - worths.get(second, value)))


class Advice(NamedTuple):
    across: str
    down: str
    tips: Mapping[tuple[str, str], Tip]
    """By column and row."""
    labels: Mapping[str, tuple[str, int]]
    """Each choice's label and hue."""
    worth: str = ""
    """How much of best play's gain the rule of thumb keeps."""
    now: tuple[str, str] | None = None
    """The column and row of the moment that was asked about."""


class Coach:
    """Knows best play in one fight, by the rounded pass."""

    def __init__(self, fight: Fight[Any]) -> None:
        self._solution, self._goal = solve_rounded(fight), fight.turns.goal

    @lazy
    def _regrets(self) -> dict[Dilemma, dict[str, float]]:
        return dict(self._solution.regrets())

    @property
    def met(self) -> list[Dilemma]:
        """The dilemmas that best play can come to."""
        return list(self._regrets)

    def can_come_up(self, dilemma: Dilemma) -> bool:
        forks = self._solution.board.forks_at(dilemma.position)
        return any(fork.seen == dilemma.seen for fork in forks)

    def choices(self, dilemma: Dilemma) -> list[str]:
        return [move.choice for move in self._solution.fork(dilemma).moves]

    def tip(self, dilemma: Dilemma) -> Tip:
        solution = self._solution
        moves = solution.fork(dilemma).moves
        worths = {move.choice: solution.worth(dilemma.position, move) for move in moves}
        return tip_for(solution.choice(dilemma), worths)

    def habit(self, cues: Cues) -> Habit:
        return rule_of_thumb(self._regrets, cues)

    def plan(self, first: Dilemma, cues: Cues, orders: Mapping[str, str]) -> tuple[str, str]:
        """The choice to make first, and a rule of thumb that agrees with it."""
        habit, allowed, best = self.habit(cues), self.choices(first), self.tip(first)
        thumb, usual = habit.in_words(orders, simplest=allowed[0]), habit.choose(first, allowed)
        move = self._solution.fork(first).moves[allowed.index(usual)]
        if self._solution.worth(first.position, move) >= best.value:
            return usual, thumb
        later = mid_sentence(thumb)
        return best.choice, sentence(f"{orders[best.choice]} the first time. After that, {later}")

    def worth_of(self, habit: Habit, baseline: Fraction, baseline_name: str) -> str:
        """Plays the habit out, and says how much it keeps of best play's gain over a baseline."""
        from rules_explorer.fight.rounded.solver import RoundedSolution

        best = self._solution.chance(self._goal)
        if best <= baseline:
            return f"No plan does better than {baseline_name} ({percent(best)})."
        value = RoundedSolution(self._solution.board, habit.choose).chance(self._goal)
        gives = f"The rule of thumb gives {percent(value)}"
        gain = f"best play's gain over {baseline_name} ({percent(baseline)} to {percent(best)})"
        if value <= baseline:
            return f"{gives}, and keeps none of {gain}: follow the map."
        kept = "all" if value >= best else percent((value - baseline) / (best - baseline))
        return f"{gives}, and keeps {kept} of {gain}."
