"""Example throws: one play told, or many counted. No figure ever comes from these."""

from random import Random
from typing import TYPE_CHECKING, NamedTuple

from rules_explorer.explain.fights.loops import AnyState, dead_ends, is_unhurt, loop_from
from rules_explorer.explain.steps import gains
from rules_explorer.fight.engine import solve_rounded
from rules_explorer.fight.solution import ROUNDS, Onward, Solution
from rules_explorer.fight.tables import DecisionPoint
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.figures import Chance, Figure, Mean, Prospect
from rules_explorer.rolls.tree import NOTHING, Decision, Node, Outcome, Repeat, Roll
from rules_explorer.words import counted, listed, number, sentence

if TYPE_CHECKING:
    from rules_explorer.fight.rounded.solver import RoundedSolution

MOST_TURNS_TOLD = 120
_LULL = 12
"""After so many turns with nobody hurt, see whether anybody can be."""


def running_means(prospect: Prospect, figure: Figure, throws: int, dice: Random) -> list[float]:
    total, means, player = 0, [], _Player(dice)
    for count in range(1, throws + 1):
        amount = player.play(prospect)[figure.name]
        total += bool(amount) if isinstance(figure, Chance) else amount
        means.append(total / count)
    return means


class _Player:
    """Walks a tree, or a fight under its policy, with real dice."""

    def __init__(self, dice: Random) -> None:
        self._dice = dice
        self._solved: dict[Solution, RoundedSolution] = {}

    def play(self, prospect: Prospect) -> Outcome:
        if isinstance(prospect, Solution):
            return self._fight(prospect, prospect.fight.start)
        return self._walk(prospect, NOTHING, None)

    def _walk(self, node: Node, so_far: Outcome, turn: Onward | None) -> Outcome:
        if isinstance(node, Outcome):
            return so_far + node
        if isinstance(node, Roll):
            return self._walk(self._throw(node), so_far, turn)
        if isinstance(node, Decision):
            assert turn
            solution = self._solved[turn.solution]
            table = solution.space.table_at(turn.state)
            action = solution.action(turn.state, point := table.point(node, so_far))
            self._on_decision(solution, turn.state, point, action)
            return self._walk(table.stretch(point.actions[action]).tree, so_far, turn)
        for part in node.children * (node.count if isinstance(node, Repeat) else 1):
            so_far = self._walk(part, so_far, turn)
        return so_far

    def _throw(self, roll: Roll) -> Node:
        """Whole numbers throughout, since `Random.choices` overflows on huge counts of ways."""
        left = self._dice.randrange(roll.total)
        return next(then for _, ways, then in roll.branches if (left := left - ways) < 0)

    def _fight(self, solved: Solution, now: AnyState) -> Outcome:
        """Only the rounded pass keeps its policy."""
        if solved not in self._solved:
            (self._solved[solved],) = solve_rounded(solved.fight)
        solution, fight, rounds, lull = self._solved[solved], solved.fight, 0, 0
        is_new_round = True
        while not (now.is_over or (lull == _LULL and now in dead_ends(loop_from(solution, now)))):
            rounds += is_new_round
            table = solution.space.table_at(now)
            self._on_turn(rounds, table.turn.title)
            outcome = self._walk(table.turn.tree, NOTHING, Onward(solved, now))
            before, now = (
                now,
                fight.after(now, table.turn.covers, table.outline.transition(outcome)),
            )
            self._after_turn(solution, now)
            lull = lull + 1 if is_unhurt(before, now) else 0
            comes_round = before.whose.is_foe != now.whose.is_foe == fight.first.is_foe
            is_new_round = bool(now.foes) and (comes_round or not before.foes)
        self._on_the_end(solution, now, rounds)
        return fight.ending(now.condition, now.you if now.is_over else 0) + Outcome(
            **{ROUNDS: rounds}
        )

    def _on_turn(self, rounds: int, title: str) -> None: ...
    def _on_decision(
        self, solution: "RoundedSolution", now: AnyState, point: DecisionPoint, action: str
    ) -> None: ...
    def _after_turn(self, solution: Solution, now: AnyState) -> None: ...
    def _on_the_end(self, solution: Solution, last: AnyState, rounds: int) -> None: ...


class Passage(NamedTuple):
    """A turn of a fight, or else the whole of a single blow."""

    title: str
    lines: list[str]


class Story(_Player):
    """The dice as thrown, what they meant, and how it ended."""

    def __init__(self, calculator: AnyCalculator, prospect: Prospect, dice: Random) -> None:
        super().__init__(dice)
        self._told, self.ending = [Passage("", [])], ""
        self.outcome = self.play(prospect)
        self.ending = self.ending or _ending(calculator, self.outcome)
        told = [passage for passage in self._told if passage.lines]
        self.passages = told[:MOST_TURNS_TOLD] or [Passage("", ["Nothing is rolled."])]
        self.untold = len(told[MOST_TURNS_TOLD:])

    def _throw(self, roll: Roll) -> Node:
        source = roll.source
        if source.throws.once is None:
            solution, state = source.throws.recipe
            self._after_turn(solution, state)
            return roll.children[
                0 if self._fight(solution, state)[solution.fight.rules.goal] else 1
            ]
        shown, reading = source.throws.once(self._dice)
        label = source.label_of(reading)
        against = "".join(
            f" against {score if score.terms else number(score.value)}" for score in source.scores
        )
        meaning = "" if source.labels is None else f": {label}"
        self._say(f"{source.name}: {source.throws.name}{against}. The dice show {shown}{meaning}")
        return next(branch.then for branch in roll.branches if branch.label == label)

    def _on_turn(self, rounds: int, title: str) -> None:
        self._told.append(Passage(f"Round {rounds}: {title}", []))

    def _on_decision(
        self, solution: "RoundedSolution", now: AnyState, point: DecisionPoint, action: str
    ) -> None:
        rules = solution.fight.rules
        choice = rules.named(action)
        if tied := solution.ties(now, point):
            choice += f" (a tie with {listed(map(rules.named, tied))})"
        self._say(
            f"{sentence(rules.asked(point.key.question, point.key.seen))} Your choice: {choice}"
        )

    def _after_turn(self, solution: Solution, now: AnyState) -> None:
        if not now.is_over:
            self._say(f"Next: {solution.fight.describe(now)}")
        elif not self._told[-1].lines:
            self._say("Nothing is rolled")

    def _on_the_end(self, solution: Solution, last: AnyState, rounds: int) -> None:
        self.ending = "Nobody can be hurt any more, so the fight is never won."
        if last.is_over:
            self.ending = sentence(
                f"{solution.fight.describe(last)}, after {counted(rounds, 'round')}"
            )

    def _say(self, text: str) -> None:
        self._told[-1].lines.append(sentence(text))


def _ending(calculator: AnyCalculator, outcome: Outcome) -> str:
    """The stretch of the option's bar that it falls in, and whatever else is counted."""
    figures = [figure for figure in calculator.rolled_figures if figure.name != ROUNDS]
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
