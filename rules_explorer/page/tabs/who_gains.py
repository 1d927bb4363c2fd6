"""In words: who gains from a rule set, who loses, and whether fights get longer."""

from collections.abc import Sequence
from fractions import Fraction

from rules_explorer.analysis.rule_sets import YOURS, RuleSetRow, gains_by_hero, mean_of
from rules_explorer.question.fights import Trial
from rules_explorer.question.figures import CLOSE_CHANCE, CLOSE_SHARE
from rules_explorer.words import counted, listed, number, points


def summaries(rows: Sequence[RuleSetRow], trial: Trial) -> list[str]:
    book, text = trial.book.label, trial.text.label
    compared = [(text, book)]
    if any(row.rule_set == YOURS for row in rows):
        compared = [(YOURS, text), (YOURS, book), *compared]
    return [told for ours, theirs in compared if (told := _summary(rows, ours, theirs))]


def _summary(rows: Sequence[RuleSetRow], ours: str, theirs: str) -> str:
    baseline = {row.pair: row for row in rows if row.rule_set == theirs}
    gains, before, after = [], [], []
    for pair, rule_set, win, rounds in rows:
        _, _, old_win, old_rounds = baseline[pair]
        if rule_set == ours and not (
            win is None or old_win is None or rounds is None or old_rounds is None
        ):
            gains.append((pair, win - old_win))
            before.append(old_rounds)
            after.append(rounds)
    if not gains:
        return ""
    by_hero = sorted(gains_by_hero(gains).items(), key=lambda item: -abs(item[1]))
    helped = [f"{hero} ({points(gain)})" for hero, gain in by_hero if gain >= CLOSE_CHANCE]
    hurt = [f"{hero} ({points(gain)})" for hero, gain in by_hero if gain <= -CLOSE_CHANCE]
    effects = [
        f"{verb} {listed(heroes)}"
        for verb, heroes in (("helps", helped), ("hurts", hurt))
        if heroes
    ]
    effect = ", and ".join(effects) or "moves no hero's mean chance by half a point"
    worse = sum(gain < 0 for _, gain in gains)
    subject = "your rule" if ours == YOURS else f"“{ours}”"
    return (
        f"Next to “{theirs}”, {subject} {effect}. It is worse in {worse} of"
        f" {counted(len(gains), 'fight')}. {lengths(mean_of(before), mean_of(after))}"
    )


def lengths(before: Fraction, after: Fraction) -> str:
    if abs(after - before) <= CLOSE_SHARE * before:
        return f"Fights stay about as long, at {number(after)} rounds."
    effect = "longer" if after > before else "shorter"
    return f"Fights get {effect}: {number(after)} rounds, from {number(before)}."
