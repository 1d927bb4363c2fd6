"""Whole fights under each rule set, and under two fixed habits."""

from rules_explorer.games.authoring import (
    Aim, Chance, Contender, FightCalculator, Form, Mean, Odds, Option, Pictures, Plain, Play,
    Result, Tone, Trial, Verdict, Voice, said,
)  # fmt: skip
from rules_explorer.games.naming import opponents
from rules_explorer.games.one_ring import fight, presets
from rules_explorer.games.one_ring.dials import rule_set_label
from rules_explorer.games.one_ring.fight import OneRingFight, best_play
from rules_explorer.games.one_ring.questions.fight_advice import ADVISOR, rule_of_thumb
from rules_explorer.games.one_ring.questions.wording import relabeled
from rules_explorer.games.one_ring.rules import blow, ways
from rules_explorer.games.one_ring.rules.dice import ROLL_NOTE
from rules_explorer.games.one_ring.rules.ways import ways_of
from rules_explorer.words import counted, how_often, percent, points


def _option(name: str, label: str, play: Play) -> Option[OneRingFight]:
    return Option(name, label, lambda facts: facts.played(play))


def _tell(facts: OneRingFight, odds: Odds, _: Aim) -> Verdict:
    win, rules = {name: row["win"] for name, row in odds.figures.items()}, facts.rule_set.name
    foes = opponents(
        odds,
        presets.FOES,
        presets.NOUNS,
        count="foes",
        unknown=f"of Endurance {facts.foes.endurance}",
    )
    goal = f"win or last {counted(facts.hold_out, 'round')}" if facts.hold_out else "win"
    dials = facts.rules.hit_dials
    house = "v09" if rules == "v09" else "v10"
    gain = win[house] - win["book"]
    effect = f"{'helps' if gain > 0 else 'hurts'} you by {points(gain)}"
    if odds.calculator.figure("win").is_close(win[house], win["book"]):
        effect = "makes almost no difference" if gain else "changes nothing"
    told = said(
        f"Against {foes}, {how_often('you', goal, win[rules])}",
        f"That is with best play under {rule_set_label(rules, dials)}; always standing gets"
        f" {percent(win['never'])}",
        f"Next to the book ({percent(win['book'])}), {rule_set_label(house, dials)} {effect}",
    )
    return told._replace(rule_of_thumb=rule_of_thumb(facts) if win[rules] else "")


CALCULATOR = FightCalculator[OneRingFight](
    "one_ring.fight",
    "Will I win the whole fight, and how?",
    inputs=Form(OneRingFight).without("recovering", "turn_owed"),
    main_inputs=("endurance", "athletics", "armor", "foes", "foe_endurance", "hold_out", "rules"),
    options=(
        _option("never", "Always stand", Play(always=("stand",))),
        _option("book", "Best play: book", best_play("book")),
        _option("v09", "Best play: v0.9", best_play("v09")),
        _option("v10", "Best play: v1.0", best_play("v10")),
        _option("always_knockback", "Always knockback", Play(always=("knockback",))),
        _option("always_absorb", "Always absorb", Play(always=("absorb", "stand"))),
    ),
    figures=(Chance("win", "Win"),),
    course=(
        Plain("rounds", "Mean rounds", better=None),
        Mean("left", "Endurance left"),
        Chance("wounded", "Wounded", better="lower"),
        Chance("armor_breaks", "Armor breaks", better="lower"),
    ),
    aims=(Aim("win", "win", ("win",)),),
    notes=(*fight.NOTES, *ways.NOTES, *blow.NOTES, ROLL_NOTE),
    voice=Voice(
        _tell,
        featured=lambda facts: facts.rule_set.name,
        relabeled=lambda facts: relabeled(facts.rules.hit_dials),
    ),
    pictures=Pictures(
        (Result("Win", Tone.GOOD, ("win",)), Result("Lose", Tone.BAD)), across="athletics"
    ),
    advisor=ADVISOR,
    trial=Trial(
        book=Contender("The book", "book"),
        text=Contender("v1.0", "v10"),
        others=(Contender("v0.9", "v09"),),
        crowd="foes",
        choices={way.label: (way.name,) for way in ways_of("v10")},
    ),
)
