"""Two rolls, side by side."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from random import Random

from rules_explorer.rules import (
    Aim, Calculator, Cases, Chance, Form, Mean, Node, Note, Odds, Option, Origin, Outcome, Pictures,
    Result, Score, Side, Tone, Verdict, Voice, amount, dice, number, record,
)  # fmt: skip
from rules_explorer.rules.rolls import Throw, Throws, parse, throws_of
from rules_explorer.rules.words import in_figures, percent, said

LOWER, EQUAL, HIGHER = -1, 0, 1


@record(Side.SITUATION)
class TwoRolls:
    first: str = dice("First roll", "2d6+3")
    second: str = dice("Second roll", "3d4")
    target: int = number("A total to reach", 10, -20, 100)


@lru_cache(maxsize=8)
def _running_counts(notation: str) -> tuple[list[int], list[int]]:
    ways = throws_of(notation).readings
    return list(ways), list(accumulate(ways.values(), initial=0))


def _next_to(total: int, notation: str) -> Throws[int]:
    """Read only as lower, equal or higher, so that two large rolls are still quick."""
    throws, (totals, below) = throws_of(notation), _running_counts(notation)
    lower, at_most = below[bisect_left(totals, total)], below[bisect_right(totals, total)]
    ways = {LOWER: lower, EQUAL: at_most - lower, HIGHER: below[-1] - at_most}

    def read(other: int) -> int:
        return (other > total) - (other < total)

    def each() -> Iterator[Throw[int]]:
        return (Throw(other, read(other), count) for other, count in throws.readings.items())

    def once(dice: Random) -> tuple[str, int]:
        told, other = parse(notation).thrown(dice)
        return told, read(other)

    return Throws(notation, {r: n for r, n in ways.items() if n}, each, throws.factors, once=once)


def _rolled(ours: str, theirs: str, target: int) -> Node:
    def then(total: int) -> Node:
        return Outcome(total=total, reaches=total >= target) + (
            Cases("The other roll", _next_to(total, theirs), (Score("this roll", total),))
            .case("lower", lambda other: other == LOWER, Outcome(beats=True))
            .case("the same", lambda other: other == EQUAL, Outcome(ties=True))
            .otherwise("higher")
        )

    return amount("This roll", ours, then)


def _tell(rolls: TwoRolls, odds: Odds, _: Aim) -> Verdict:
    named = (rolls.first, odds.figures["first"]), (rolls.second, odds.figures["second"])
    (leader, ahead), (other, behind) = sorted(named, key=lambda each: -each[1]["beats"])
    wins = f"{leader} beats {other} in {percent(ahead['beats'])} of contests"
    if ahead["beats"] == behind["beats"]:
        wins = f"neither has the edge: {wins}"
    means = (in_figures(each["total"]) for each in (ahead, behind))
    return said(
        f"Rolled together, {wins}",
        f"They tie in {percent(ahead['ties'])}, and {other} wins {percent(behind['beats'])}",
        f"Their means are {' and '.join(means)}",
        f"To reach {in_figures(rolls.target)}, {leader} has {percent(ahead['reaches'])} and"
        f" {other} has {percent(behind['reaches'])}",
    )


CALCULATOR = Calculator[TwoRolls](
    "dice.compare",
    "Which of two rolls is better?",
    inputs=Form(TwoRolls),
    options=(
        Option("first", "First roll", lambda r: _rolled(r.first, r.second, r.target), hue=1),
        Option("second", "Second roll", lambda r: _rolled(r.second, r.first, r.target), hue=3),
    ),
    figures=(
        Chance("beats", "Beats the other"),
        Chance("ties", "Ties", better=None),
        Chance("reaches", "Reaches the total"),
        Mean("total", "Total"),
    ),
    aims=(Aim("beat", "beat the other", ("beats",)),),
    notes=(Note(Origin.RULING, "A contest", "Both are rolled once, and the higher total wins."),),
    voice=Voice(_tell),
    pictures=Pictures(
        (
            Result("Higher", Tone.GOOD, ("beats",)),
            Result("Tie", Tone.NEUTRAL, ("ties",)),
            Result("Lower", Tone.POOR),
        ),
        opens_on="distribution",
    ),
)
