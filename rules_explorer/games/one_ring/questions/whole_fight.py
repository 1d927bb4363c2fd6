"""Whole fights under each rule set, and under two fixed habits."""

from rules_explorer.fight.model import Play
from rules_explorer.games.one_ring import fight, presets
from rules_explorer.games.one_ring.dials import RULE_SETS
from rules_explorer.games.one_ring.fight import OneRingFight
from rules_explorer.games.one_ring.questions.fight_advice import ADVISOR
from rules_explorer.games.one_ring.rules import blow, ways
from rules_explorer.games.one_ring.rules.dice import ROLL_NOTE
from rules_explorer.games.one_ring.rules.ways import ways_of
from rules_explorer.question.calculator import Option
from rules_explorer.question.fights import FightCalculator, Trial
from rules_explorer.question.figures import Aim, Chance, FiguresByOption, Mean, Plain, Result, Tone
from rules_explorer.question.presentation import Pictures, Voice
from rules_explorer.question.records import Form
from rules_explorer.words import how_often, percent, points


def _option(name: str, label: str, play: Play) -> Option[OneRingFight]:
    return Option(name, label, lambda facts: facts.played(play))


def _headline(facts: OneRingFight, figures: FiguresByOption) -> str:
    rules = facts.rule_set.name
    name = {"book": "the book", "v09": "v0.9", "v10": "v1.0"}[rules]
    return f"With best play under {name} you win {how_often(figures[rules]['win'])}."


def _comparison(facts: OneRingFight, figures: FiguresByOption) -> str:
    win = {name: row["win"] for name, row in figures.items()}
    house = "v09" if facts.rule_set.name == "v09" else "v10"
    gain = win[house] - win["book"]
    effect = "changes nothing"
    if gain:
        effect = f"{'helps' if gain > 0 else 'hurts'} you by {points(gain)}"
    return (
        f"Against the book ({percent(win['book'])}), {RULE_SETS[house].lower()} {effect}."
        f" Always standing wins {percent(win['never'])}, and v1.0's knockback on every hit"
        f" {percent(win['always_knockback'])}."
    )


CALCULATOR = FightCalculator[OneRingFight](
    "one_ring.fight",
    "Will I win the whole fight, and how?",
    inputs=Form(OneRingFight),
    main_inputs=("endurance", "athletics", "armor", "foes", "foe_endurance", "hold_out", "rules"),
    options=(
        _option("never", "Always stand", Play(("stand",))),
        _option("book", "Best play: book", Play(ways_of("book"))),
        _option("v09", "Best play: v0.9", Play(ways_of("v09"))),
        _option("v10", "Best play: v1.0", Play(ways_of("v10"))),
        _option("always_knockback", "Always knockback", Play(("knockback",))),
        _option("always_absorb", "Always absorb", Play(("absorb", "stand"), in_order=True)),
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
    voice=Voice(_headline, featured=lambda facts: facts.rule_set.name, remark=_comparison),
    pictures=Pictures(
        (Result("Win", Tone.GOOD, ("win",)), Result("Lose", Tone.BAD)), across="athletics"
    ),
    advisor=ADVISOR,
    trial=Trial(
        ("book", "v09", "v10"),
        {
            f"{hero} / {foe}": {**presets.HEROES[hero], **presets.FOES[foe]}
            for hero in presets.HEROES
            for foe in presets.FOES
        },
        "Example hero / foe",
        from_defaults=True,
    ),
)
