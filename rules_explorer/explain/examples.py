"""Example throws, to see a rule at work. No figure ever comes from these."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from rules_explorer.fight.solver import ROUNDS, Solution
from rules_explorer.question.figures import Chance, Figure, Play
from rules_explorer.rolls.tree import Node, Outcome, Repeat, Roll

Item = TypeVar("Item")


def play_once(play: Play, dice: Random, story: list[str] | None = None) -> Outcome:
    """Roll it all once. If given a `story`, tell each step in it."""
    return _fight(play, dice, story) if isinstance(play, Solution) else _tree(play, dice, story)


def running_means(play: Play, figure: Figure, throws: int, dice: Random) -> list[float]:
    total, means = 0, []
    for count in range(1, throws + 1):
        amount = play_once(play, dice)[figure.name]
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
    if story is None:
        return _pick([branch.ways for branch in roll.branches], roll.branches, dice).then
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
    fight, state, rounds = solution.fight, solution.fight.start, 0
    while not isinstance(choices := fight.moves(state), Outcome):
        rounds += fight.starts_round(state)
        choice = solution.choice(state)
        state = _pick(*choices[choice], dice)
        if story is not None:
            story.append(f"{choice[0].upper()}{choice[1:]}. Then: {fight.describe(state)}.")
    return choices.merged(Outcome(**{ROUNDS: rounds}))


def _pick(ways: Sequence[int], items: Sequence[Item], dice: Random) -> Item:
    """Whole numbers throughout, since `Random.choices` overflows on huge counts of ways."""
    left = dice.randrange(sum(ways))
    for count, item in zip(ways, items, strict=True):
        left -= count
        if left < 0:
            return item
    raise AssertionError("the ways add up to more than any pick")
