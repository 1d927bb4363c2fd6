"""Example throws, to see a rule at work. No figure ever comes from these."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from rules_explorer.explain.fights.positions import Spot, dead_ends, loop_from
from rules_explorer.fight.solution import ROUNDS, Solution
from rules_explorer.question.figures import Chance, Figure, Prospect
from rules_explorer.rolls.tree import Node, Outcome, Repeat, Roll

Picked = TypeVar("Picked")

_LULL = 12
"""After so many turns with nobody hurt, see whether anybody can be."""


def running_means(prospect: Prospect, figure: Figure, throws: int, dice: Random) -> list[float]:
    total, means = 0, []
    for count in range(1, throws + 1):
        amount = _play_once(prospect, dice)[figure.name]
        total += bool(amount) if isinstance(figure, Chance) else amount
        means.append(total / count)
    return means


def tree_played(node: Node, throw: Callable[[Roll], Node]) -> Outcome:
    """`throw` says what follows each roll that is met."""
    if isinstance(node, Outcome):
        return node
    if isinstance(node, Roll):
        return tree_played(throw(node), throw)
    outcome = Outcome()
    for part in node.children * (node.count if isinstance(node, Repeat) else 1):
        outcome = outcome.merged(tree_played(part, throw))
    return outcome


def fight_played(
    solution: Solution, now: Spot, take_turn: Callable[[Spot], Spot]
) -> tuple[Spot, Outcome]:
    """The last position, which is not over if nobody can end the fight; and what is counted."""
    fight, rounds, lull = solution.fight, 0, 0
    while not now.is_over:
        if lull == _LULL and now in dead_ends(loop_from(solution, now)):
            break
        rounds += now.turn == fight.start.turn
        before, now = now, take_turn(now)
        lull = lull + 1 if (before.you, before.foes) == (now.you, now.foes) else 0
    ending = fight.ending(now.condition, now.you if now.is_over else 0)
    return now, ending.merged(Outcome(**{ROUNDS: rounds}))


def _play_once(prospect: Prospect, dice: Random) -> Outcome:
    if not isinstance(prospect, Solution):
        return tree_played(
            prospect, lambda r: _pick([b.ways for b in r.branches], r.children, dice)
        )

    def take_turn(now: Spot) -> Spot:
        forks = prospect.board.forks_at(now)
        place = _pick([fork.ways for fork in forks], range(len(forks)), dice)
        moves = forks[place].moves
        move = moves[prospect.picks(now)[place] if len(moves) > 1 else 0]
        return prospect.fight.after(now, _pick(move.ways, move.effects, dice))

    return fight_played(prospect, prospect.fight.start, take_turn)[1]


def _pick(ways: Sequence[int], items: Sequence[Picked], dice: Random) -> Picked:
    """Whole numbers throughout, since `Random.choices` overflows on huge counts of ways."""
    left = dice.randrange(sum(ways))
    for count, item in zip(ways, items, strict=True):
        left -= count
        if left < 0:
            return item
    raise AssertionError("the ways add up to more than any pick")
