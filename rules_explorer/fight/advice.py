"""Best play as a player can read it at the table: a tip for each dilemma, and a rule of thumb."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from rules_explorer.fight.board import Board
from rules_explorer.fight.habit import Cues, Habit, rule_of_thumb
from rules_explorer.fight.model import Fight, Position
from rules_explorer.fight.size import refuse_if_too_large
from rules_explorer.fight.solution import Dilemma
from rules_explorer.words import percent


class Tip(NamedTuple):
    """The best choice in one dilemma, and what the second best would cost."""

    choice: str
    value: Fraction
    second: str
    cost: Fraction


class Advice(NamedTuple):
    across: str
    down: str
    tips: Mapping[tuple[str, str], Tip]
    """By column and row."""
    labels: Mapping[str, tuple[str, int]]
    """Each choice's label and hue."""
    rule_of_thumb: str
    worth: str
    """How much of best play's gain the rule of thumb keeps."""


class Coach:
    """Knows best play in one fight, by the rounded pass. `also` lists further positions to know."""

    def __init__(self, fight: Fight[Any], also: Iterable[Position[Any]] = ()) -> None:
        from rules_explorer.fight.rounded.solver import RoundedSolution

        board = Board(fight, also)
        refuse_if_too_large([board], exact=False)
        self._solution, self._goal = RoundedSolution(board), fight.turns.goal
        self._regrets = dict(self._solution.regrets())

    @property
    def met(self) -> list[Dilemma]:
        """The dilemmas that best play can come to."""
        return list(self._regrets)

    def choices(self, dilemma: Dilemma) -> list[str]:
        return [move.choice for move in self._solution.fork(dilemma).moves]

    def tip(self, dilemma: Dilemma) -> Tip:
        solution = self._solution
        others = {
            m.choice: solution.worth(dilemma.position, m) for m in solution.fork(dilemma).moves
        }
        choice = solution.choice(dilemma)
        value = others.pop(choice)
        second = max(others, key=others.__getitem__, default="")
        return Tip(choice, value, second, max(Fraction(0), value - others.get(second, value)))

    def habit(self, cues: Cues) -> Habit:
        return rule_of_thumb(self._regrets, cues)

    def worth_of(self, habit: Habit, baseline: Fraction, baseline_name: str) -> str:
        """Plays the habit out, and says how much it keeps of best play's gain over a baseline."""
        from rules_explorer.fight.rounded.solver import RoundedSolution

        best = self._solution.chance(self._goal)
        if best <= baseline:
            return f"No plan does better than {baseline_name} ({percent(best)})."
        value = RoundedSolution(Board(self._solution.fight), habit.choose).chance(self._goal)
        gives = f"The rule of thumb gives {percent(value)}"
        gain = f"best play's gain over {baseline_name} ({percent(baseline)} to {percent(best)})"
        if value <= baseline:
            return f"{gives}, and keeps none of {gain}: follow the map."
        kept = "all" if value >= best else percent((value - baseline) / (best - baseline))
        return f"{gives}, and keeps {kept} of {gain}."
