"""Number a fight's states, and put them in an order in which they can be solved."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.fight.model import Fight, State
from rules_explorer.rolls.tree import Outcome

REPORT_EVERY = 512

Link = tuple[str, Sequence[int], list[int]]
"""A choice, the ways to reach each next state, and those states' numbers."""


class Numbering(dict[State, int]):
    """Gives a state the next number the first time that it is looked up."""

    def __init__(self) -> None:
        super().__init__()
        self.states: list[State] = []

    def __missing__(self, state: State) -> int:
        number = self[state] = len(self.states)
        self.states.append(state)
        return number


class Graph(NamedTuple):
    numbers: Numbering
    links: list[list[Link]]
    endings: dict[int, Outcome]
    groups: list[list[int]]
    """Single states and cycles of states, each after all that it leads to."""


def explore(fight: Fight, also: Iterable[State]) -> Graph:
    numbers = Numbering()
    number_of, moves = numbers.__getitem__, fight.moves
    for state in (fight.start, *also):
        number_of(state)
    links: list[list[Link]] = []
    endings: dict[int, Outcome] = {}
    for number, state in enumerate(numbers.states):  # the list grows as states are found
        if not number % REPORT_EVERY:
            progress.report(number / max(fight.size.states, len(numbers)))
        choices = moves(state)
        if type(choices) is Outcome:
            endings[number] = choices
            links.append([])
        else:
            links.append(
                [
                    (choice, ways, list(map(number_of, states)))
                    for choice, (ways, states) in choices.items()  # type: ignore[union-attr]
                ]
            )
    return Graph(numbers, links, endings, _groups(links))


def _groups(links: list[list[Link]]) -> list[list[int]]:
    """Tarjan's strongly connected components, on a stack of its own so that depth is free."""
    finished = len(links) + 1
    rank = [0 if choices else finished for choices in links]  # 0: not seen yet
    groups: list[list[int]] = []
    pending: list[int] = []

    def enter(state: int) -> tuple[int, int, Iterator[int]]:
        pending.append(state)
        rank[state] = len(pending)
        choices = links[state]
        after = choices[0][2] if len(choices) == 1 else chain(*[link[2] for link in choices])
        return state, len(pending), iter(after)

    for root in range(len(links)):
        if rank[root]:
            continue
        path = [enter(root)]
        while path:
            state, depth, after = path[-1]
            for following in after:
                if not rank[following]:
                    path.append(enter(following))
                    break
                if rank[following] < rank[state]:
                    rank[state] = rank[following]
            else:
                path.pop()
                if rank[state] == depth:
                    groups.append(pending[depth - 1 :])
                    del pending[depth - 1 :]
                    for member in groups[-1]:
                        rank[member] = finished
                elif rank[state] < rank[path[-1][0]]:
                    rank[path[-1][0]] = rank[state]
    return groups
