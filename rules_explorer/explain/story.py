"""One play with real dice, told: the dice as thrown, what they meant, and how it ended."""

from random import Random
from typing import NamedTuple

from rules_explorer.explain.examples import fight_played, tree_played
from rules_explorer.explain.fights.positions import Spot
from rules_explorer.explain.steps import gains
from rules_explorer.fight.solution import ROUNDS, Dilemma, Solution
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.figures import Chance, Mean, Prospect
from rules_explorer.rolls.tree import Node, Outcome, Roll
from rules_explorer.words import counted, number, sentence

MOST_TURNS_TOLD = 120


class Passage(NamedTuple):
    """A turn of a fight, or else the whole of a single blow."""

    title: str
    lines: list[str]


class Story:
    def __init__(self, calculator: AnyCalculator, prospect: Prospect, dice: Random) -> None:
        self._dice, self._told = dice, [Passage("", [])]
        self._fights_end = ""
        if isinstance(prospect, Solution):
            self.outcome = self._fight(prospect, prospect.fight.start)
            self.ending = self._fights_end
        else:
            self.outcome = tree_played(prospect, self._throw)
            self.ending = self._fights_end or _ending(calculator, self.outcome)
        told = [passage for passage in self._told if passage.lines]
        self.passages = told[:MOST_TURNS_TOLD] or [Passage("", ["Nothing is rolled."])]
        self.untold = len(told[MOST_TURNS_TOLD:])

    def _throw(self, roll: Roll) -> Node:
        source = roll.source
        if source.throws.once is None:
            solution, position = source.throws.recipe
            self._say(f"Next: {solution.fight.describe(position)}")
            won = self._fight(solution, position)[solution.fight.turns.goal]
            return roll.children[0 if won else 1]
        shown, reading = source.throws.once(self._dice)
        label = source.label_of(reading)
        against = "".join(f" against {number(score.value)}" for score in source.scores)
        meaning = "" if source.labels is None else f": {label}"
        self._say(f"{source.name} ({source.throws.name}{against}). The dice show {shown}{meaning}")
        return next(branch.then for branch in roll.branches if branch.label == label)

    def _fight(self, solution: Solution, first: Spot) -> Outcome:
        fight, rounds = solution.fight, 0

        def take_turn(now: Spot) -> Spot:
            nonlocal rounds
            rounds += now.turn == first.turn
            turn = solution.board.table_at(now).turn
            self._told.append(Passage(f"Round {rounds}: {turn.title}", []))
            outcome = tree_played(turn.tree, self._throw)
            if (decision := turn.decision) and outcome[decision.when]:
                choice = solution.choice(Dilemma(now, outcome))
                named = fight.turns.named(choice)
                self._say(f"{decision.describe(outcome)}. Your choice: {named}")
                outcome = outcome.merged(
                    tree_played(decision.follows(choice, outcome), self._throw)
                )
            after = fight.after(now, turn.effect(outcome))
            if not after.is_over:
                self._say(f"Next: {fight.describe(after)}")
            elif not self._told[-1].lines:
                self._say("Nothing is rolled")
            return after

        last, outcome = fight_played(solution, first, take_turn)
        self._fights_end = "Nobody can be hurt any more, so the fight is never won."
        if last.is_over:
            self._fights_end = sentence(f"{fight.describe(last)}, after {counted(rounds, 'round')}")
        return outcome

    def _say(self, text: str) -> None:
        self._told[-1].lines.append(sentence(text))


def _ending(calculator: AnyCalculator, outcome: Outcome) -> str:
    """The stretch of the option's bar that it falls in, and whatever else is counted."""
    figures = [figure for figure in calculator.figures if figure.name != ROUNDS]
    chances = [figure for figure in figures if isinstance(figure, Chance)]
    if calculator.pictures.results:
        result = next(each for each in calculator.pictures.results if each.fits(outcome))
        parts = [result.label]
    else:
        parts = [gains(outcome, chances).text or (f"“{chances[0].label}”: no" if chances else "")]
    means = [figure for figure in figures if isinstance(figure, Mean)]
    counts = [f for f in means if outcome[f.name]] or means[:1]
    parts += [f"{f.label}: {number(int(outcome[f.name]))}" for f in counts]
    if counts and parts[0] == counts[0].label:  # the amount says it all
        del parts[0]
    return " ".join(map(sentence, filter(None, parts)))
