"""In words: who gains from a rule set, who loses, and whether fights get longer."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from rules_explorer import progress
from rules_explorer.analysis.lineup import Pair, off_the_text
from rules_explorer.analysis.rule_sets import (
    YOURS,
    RuleSetRow,
    gains_by_hero,
    gains_over,
    mean_of,
    yours,
)
from rules_explorer.catalog.games import game_of
from rules_explorer.page.tabs.tab import Scene
from rules_explorer.page.tabs.workshop import fights_in, on_trial, played_with
from rules_explorer.question.fights import Circumstance, Contender, Trial
from rules_explorer.question.figures import CLOSE_CHANCE, CLOSE_SHARE
from rules_explorer.words import counted, listed, number, points


def summaries(rows: Sequence[RuleSetRow], trial: Trial) -> list[str]:
    book, text = trial.book.label, trial.text.label
    compared = [(text, book)]
    if any(row.rule_set == YOURS for row in rows):
        compared = [(YOURS, text), (YOURS, book), *compared]
    pairs = (pair for pair in dict.fromkeys(compared) if pair[0] != pair[1])
    return [told for pair in pairs if (told := _summary(rows, *pair))]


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
    worse = sum(gain < 0 for _, gain in gains)
    return (
        f"Next to “{theirs}”, {named(ours)} {_effect(gains)}. It is worse in {worse} of"
        f" {counted(len(gains), 'fight')}. {lengths(mean_of(before), mean_of(after))}"
    )


def _effect(gains: Iterable[tuple[Pair, Fraction]]) -> str:
    by_hero = sorted(gains_by_hero(gains).items(), key=lambda item: -abs(item[1]))
    helped = [f"{hero} ({points(gain)})" for hero, gain in by_hero if gain >= CLOSE_CHANCE]
    hurt = [f"{hero} ({points(gain)})" for hero, gain in by_hero if gain <= -CLOSE_CHANCE]
    effects = [
        f"{verb} {listed(heroes)}"
        for verb, heroes in (("helps", helped), ("hurts", hurt))
        if heroes
    ]
    return ", and ".join(effects) or "moves no hero's mean chance by half a point"


def causes(scene: Scene) -> list[str]:
    """What each change from the text does: the rule with it, next to the rule without it."""
    (calculator, _), table, fights = on_trial(scene), scene.odds.given, fights_in(scene)
    own, told = off_the_text(calculator.table_inputs, table), []
    ours = yours(calculator, table)
    for each in own:
        without = yours(calculator, table, **{each.name: each.in_the_text})
        gains = gains_over(calculator, fights, ours, without)
        change = f"“{each.label}: {each.show(table[each.name])}”"
        if gains and not any(gains.values()):
            told.append(f"{change} changes none of these fights.")
        elif gains and len(own) > 1:
            told.append(f"With the rest of your rule in force, {change} {_effect(gains.items())}.")
    inputs, asked = game_of(calculator).inputs, vars(table)
    return told + [
        f"“{inputs[name].label}” is not used in a whole fight, so these figures leave it out."
        for name, value in scene.rulings.items()
        if name not in asked and value != inputs[name].in_the_text
    ]


def named(rule_set: str) -> str:
    return "your rule" if rule_set == YOURS else f"“{rule_set}”"


def reversals(scene: Scene, ours: Contender, theirs: Contender, subject: str) -> list[str]:
    """For each way of playing that turns some hero's gain into a loss, or back."""
    (calculator, trial), played = on_trial(scene), played_with(scene)

    def gains(circumstances: list[Circumstance]) -> dict[Pair, Fraction]:
        return gains_over(calculator, fights_in(scene, circumstances), ours, theirs)

    def told_of(each: Circumstance) -> str:
        others = [other for other in played if other != each]
        without, within = gains(others), gains([*others, each])
        before, after = (
            gains_by_hero((pair, found[pair]) for pair in without if pair in within)
            for found in (without, within)
        )
        parts = []
        for first, second, sign in ("helps", "hurts", 1), ("hurts", "helps", -1):
            heroes = [h for h in before if min(sign * before[h], -sign * after[h]) >= CLOSE_CHANCE]
            if heroes:
                who = "them" if len(heroes) > 1 else heroes[0]
                parts.append(
                    f"{first} {listed(heroes)} {each.otherwise}, but {second} {who} {each.words}"
                )
        return " It ".join(f"{part}." for part in parts)

    tried = [each for each in trial.circumstances if each in played or not each.is_slow]
    found = [told for told in progress.in_stages(told_of, tried) if told]
    if not tried:
        return []
    if not found:
        ways = listed((each.words for each in tried), "or")
        return [f"Playing {ways} turns no hero's gain into a loss, or back."]
    lead = f"The answer turns on how you play. Next to “{theirs.label}”, {subject}"
    return [f"{lead} {' It '.join(found)}"]


def lengths(before: Fraction, after: Fraction) -> str:
    if abs(after - before) <= CLOSE_SHARE * before:
        return f"Fights stay about as long, at {number(after)} rounds."
    effect = "longer" if after > before else "shorter"
    return f"Fights get {effect}: {number(after)} rounds, from {number(before)}."
