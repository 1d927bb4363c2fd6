"""Example throws, to see a rule at work. No figure ever comes from these."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from rules_explorer.fight.solution import ROUNDS, Solution
from rules_explorer.question.figures import Chance, Figure, Prospect
from rules_explorer.rolls.tree import Node, Outcome, Repeat, Roll
from rules_explorer.words import sentence

Picked = TypeVar("Picked")

_MOST_ROUNDS = 100_000  # for a fight that nobody can end


def play_once(prospect: Prospect, dice: Random, story: list[str] | None = None) -> Outcome:
    """Roll it all once. If given a `story`, tell each step in it."""
    return (
        _fight(prospect, dice, story)
        if isinstance(prospect, Solution)
        else _tree(prospect, dice, story)
    )


def running_means(prospect: Prospect, figure: Figure, throws: int, dice: Random) -> list[float]:
    total, means = 0, []
    for count in range(1, throws + 1):
        amount = play_once(prospect, dice)[figure.name]
        total += bool(amount) if isinstance(figure, Chance) else amount
        means.append(total / count)
    return means


def _tree(node: Node, dice: Random, story: list[str] | None) -> Outcome:
    if isinstance(node, Outcome):
        return node
    if isinstance(node, Roll):
        return _tree(_roll(node, dice, story), dice, story)
    outcome = Outcome()
    for part in node.children * (node.count if isinstance(node, Repeat) else 1):
        outcome = outcome.merged(_tree(part, dice, story))
    return outcome


def _roll(roll: Roll, dice: Random, story: list[str] | None) -> Node:
    if story is None or not roll.source.thrown:
        branch = _pick([branch.ways for branch in roll.branches], roll.branches, dice)
        if story is not None:
            story.append(f"{roll.source.name}, from {roll.source.throws.name}, is {branch.label}.")
        return branch.then
    source, throws = roll.source, list(roll.source.throws.each())
    throw = _pick([throw.ways for throw in throws], throws, dice)
    label = source.label_of(throw.reading)
    against = "".join(f" against {score.value}" for score in source.scores)
    result = "" if source.labels is None else f": {label}"
    story.append(
        f"{source.name} ({source.throws.name}{against}). The dice show {throw.shown}{result}."
    )
    return next(branch.then for branch in roll.branches if branch.label == label)


def _fight(solution: Solution, dice: Random, story: list[str] | None) -> Outcome:
    fight, now, rounds = solution.fight, solution.fight.start, 0
    while not now.is_over and rounds < _MOST_ROUNDS:
        rounds += now.turn == fight.start.turn
        forks = solution.board.forks_at(now)
        place = _pick([fork.ways for fork in forks], range(len(forks)), dice)
        fork = forks[place]
        move = fork.moves[solution.picks(now)[place] if len(fork.moves) > 1 else 0]
        before, now = now, fight.after(now, _pick(move.ways, move.effects, dice))
        if story is not None:
            turn = solution.board.table_at(before).turn
            told = turn.title
            if turn.decision and move.choice:
                told += f": {turn.decision.describe(fork.seen)}. Your choice: {move.choice}"
            story.append(f"{sentence(told)} Then: {fight.describe(now)}.")
    ending = fight.ending(now.condition, now.you if now.is_over else 0)
    return ending.merged(Outcome(**{ROUNDS: rounds}))


def _pick(ways: Sequence[int], items: Sequence[Picked], dice: Random) -> Picked:
    """Whole numbers throughout, since `Random.choices` overflows on huge counts of ways."""
    left = dice.randrange(sum(ways))
    for count, item in zip(ways, items, strict=True):
        left -= count
        if left < 0:
            return item
    raise AssertionError("the ways add up to more than any pick")
