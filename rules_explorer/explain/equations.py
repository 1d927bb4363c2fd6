"""The working of a fight: the equation of its first position, and of its first real decision."""

from collections import Counter
from fractions import Fraction
from typing import Any

from rules_explorer.explain.steps import Step
from rules_explorer.fight.model import Position
from rules_explorer.fight.solution import Dilemma, Solution
from rules_explorer.fight.tabling import Fork, Move
from rules_explorer.words import brief, percent

METHOD = (
    "A position is worth the sum, over what can come next, of its chance times its worth. Where"
    " there is a choice, the best one counts. A round of misses leads back to the same position,"
    " so those few equations are solved together, and no fight is cut short."
)

_Next = tuple[str, Fraction]
"""What can come next, in words, and what it is worth."""


def equations(solution: Solution) -> list[Step]:
    steps = [_start(solution)]
    if dilemma := _first_dilemma(solution):
        steps.append(_decision(solution, dilemma))
    return steps


def _start(solution: Solution) -> Step:
    start, ways = solution.fight.start, Counter[_Next]()
    forks = solution.board.forks_at(start)
    for fork, pick in zip(forks, solution.picks(start), strict=True):
        if fork.seen.amounts:
            worth = solution.worth(start, fork.moves[pick])
            ways[_describe(solution, Dilemma(start, fork.seen)), worth] += fork.ways
        else:
            ways += _after(solution, start, fork.moves[0])
    value = solution.tidied(solution.value(start))
    turn = _sum(solution.board.table_at(start).turn.title, ways, value)
    title = f"At the start: {solution.fight.describe(start)}"
    return Step(title, f"worth {percent(value)}", steps=[turn])


def _decision(solution: Solution, dilemma: Dilemma) -> Step:
    position, chosen = dilemma.position, solution.choice(dilemma)
    worths = {move: solution.worth(position, move) for move in solution.fork(dilemma).moves}
    steps = [
        _sum(
            f"{move.choice} (the best choice)" if move.choice == chosen else move.choice,
            _after(solution, position, move),
            worth,
        )
        for move, worth in worths.items()
    ]
    title = f"A decision: {_describe(solution, dilemma)}"
    return Step(title, f"worth {percent(max(worths.values()))}", steps=steps)


def _first_dilemma(solution: Solution) -> Dilemma | None:
    """The first with a real choice that can come up before anyone is hurt."""
    fight = solution.fight
    unhurt = [fight.start]
    for position in unhurt:  # the list grows as positions are found
        forks: list[Fork] = solution.board.forks_at(position)
        if fork := next((fork for fork in forks if len(fork.moves) > 1), None):
            return Dilemma(position, fork.seen)
        for effect in (effect for fork in forks for effect in fork.moves[0].effects):
            after = fight.after(position, effect)
            if not (effect.taken or effect.dealt or after.is_over or after in unhurt):
                unhurt.append(after)
    return None


def _describe(solution: Solution, dilemma: Dilemma) -> str:
    decision = solution.board.table_at(dilemma.position).turn.decision
    assert decision
    return f"{decision.describe(dilemma.seen)}; {solution.fight.describe(dilemma.position)}"


def _after(solution: Solution, position: Position[Any], move: Move) -> Counter[_Next]:
    ways: Counter[_Next] = Counter()
    for count, effect in zip(move.ways, move.effects, strict=True):
        after = solution.fight.after(position, effect)
        ways[solution.fight.describe(after), solution.tidied(solution.value(after))] += count
    return ways


def _sum(title: str, ways: Counter[_Next], worth: Fraction) -> Step:
    chances = {after: Fraction(count, ways.total()) for after, count in ways.items()}
    terms = " + ".join(f"{brief(p)} × {percent(value)}" for (_, value), p in chances.items())
    steps = [Step(told, f"worth {percent(value)}", p) for (told, value), p in chances.items()]
    return Step(title, f"{terms} = {percent(worth)}", steps=steps, long=True)
