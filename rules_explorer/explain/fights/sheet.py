"""A sheet of a fight's working: a state, the loop of misses around it, and the ways out."""

from collections.abc import Sequence
from fractions import Fraction
from string import ascii_uppercase
from typing import NamedTuple

from rules_explorer.explain.fights.loops import AnyState, Leads, Unknown, loop_from, solved_loop
from rules_explorer.explain.fights.turns import Choosing, turn_at
from rules_explorer.explain.steps import Path, Step, Told
from rules_explorer.fight.rounded.solver import RoundedSolution

MOST_TURNS_SHOWN = 4
"""Of one loop. The others have their equations, and open like any next state."""


class Lead(NamedTuple):
    chance: Fraction
    to: Told
    worth: Fraction


class Stop(NamedTuple):
    """A state, with its turn."""

    letter: str
    title: str
    turn: str
    steps: list[Step]
    choices: list[Choosing]
    leads: list[Lead]


class Sheet:
    def __init__(self, solution: RoundedSolution, state: AnyState, path: Path = ()) -> None:
        self.state, self.path, self._solution = state, path, solution
        self._loop = loop_from(solution, state)
        self._letters = {p: _letter(place) for place, p in enumerate(self._loop)}
        self._shown = list(self._loop)[:MOST_TURNS_SHOWN]
        self.onward: list[AnyState] = []
        """The states that open from here. A path holds their places."""
        self.stops = [self._stop(each) for each in self._shown]
        self.unshown = [self._signpost(p) for p in self._loop if p not in self._shown]

    def opened(self, place: int) -> "Sheet":
        return Sheet(self._solution, self.onward[place], (*self.path, place))

    def likeliest(self) -> "Sheet | None":
        """The sheet of the state that most often comes next."""
        leads = self._loop[self.state]
        places = [place for place, state in enumerate(self.onward) if state in leads]
        return self.opened(max(places, key=lambda p: leads[self.onward[p]])) if places else None

    def unknowns(self) -> list[Unknown]:
        return list(solved_loop(self._solution, self._loop, self._letters).values())

    def _stop(self, state: AnyState) -> Stop:
        solution = self._solution
        return Stop(
            self._letters[state],
            solution.fight.describe(state),
            solution.space.table_at(state).turn.title,
            *turn_at(solution, state, self._signpost),
            self._leads(self._loop[state]),
        )

    def _leads(self, leads: Leads) -> list[Lead]:
        """Endings that are told alike are one row."""
        rows: dict[Told, Lead] = {}
        for state, chance in leads.items():
            told, worth = self._signpost(state), self._solution.value(state)
            before = rows[told].chance if told in rows else 0
            rows[told] = Lead(before + chance, told, self._solution.tidied(worth))
        return sorted(rows.values(), key=lambda lead: -lead.chance)

    def _signpost(self, state: AnyState) -> Told:
        text = self._solution.fight.describe(state)
        if state in self._letters:
            text = f"{self._letters[state]}: {text}"
        if state.is_over or state in self._shown:
            return Told(text)
        if state not in self.onward:
            self.onward.append(state)
        return Told(text, (*self.path, self.onward.index(state)))


def sheets_along(first: Sheet, places: Sequence[int]) -> list[Sheet]:
    """As far as the path goes: other inputs may have made it shorter."""
    sheets = [first]
    for place in places:
        if place >= len(sheets[-1].onward):
            break
        sheets.append(sheets[-1].opened(place))
    return sheets


def _letter(place: int) -> str:
    rounds, letter = divmod(place, len(ascii_uppercase))
    return f"{ascii_uppercase[letter]}{rounds + 1 if rounds else ''}"
