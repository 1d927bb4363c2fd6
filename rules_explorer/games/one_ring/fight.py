"""Whole fights under each rule set, and under two fixed habits."""

from collections.abc import Callable

from rules_explorer.fight.model import Fight
from rules_explorer.games.one_ring import blow, melee, presets, ways
from rules_explorer.games.one_ring import inputs as i
from rules_explorer.games.one_ring.advice import ADVISOR
from rules_explorer.games.one_ring.attack import ATTACK_INPUTS
from rules_explorer.games.one_ring.dice import ROLL_NOTE
from rules_explorer.games.one_ring.melee import Melee
from rules_explorer.games.one_ring.ways import ways_of
from rules_explorer.question.calculator import Calculator, Opening, Option, Trial
from rules_explorer.question.figures import Aim, Chance, Mean, Plain, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.question.odds import Odds
from rules_explorer.words import how_often, percent, points


def best_play(*among: str) -> Callable[[Given], Fight]:
    return lambda given: Melee(given, among).fight()


def always_absorb(given: Given) -> Fight:
    return best_play("stand", "absorb")(given).following(lambda _, allowed: allowed[-1])


def _headline(odds: Odds) -> str:
    rules = odds.given.rules
    name = {"book": "the book", "v09": "v0.9", "v10": "v1.0"}[rules]
    return f"With best play under {name} you win {how_often(odds.figures[rules]['win'])}."


def _comparison(odds: Odds) -> str:
    win = {name: figures["win"] for name, figures in odds.figures.items()}
    house = "v09" if odds.given.rules == "v09" else "v10"
    gain = win[house] - win["book"]
    effect = (
        f"{'helps' if gain > 0 else 'hurts'} you by {points(gain)}" if gain else "changes nothing"
    )
    return (
        f"Against the book ({percent(win['book'])}), {i.RULE_SETS[house].lower()} {effect}."
        f" Always standing wins {percent(win['never'])}, and v1.0's knockback on every hit"
        f" {percent(win['always_knockback'])}."
    )


CALCULATOR = Calculator(
    "one_ring.fight",
    "Will I win the whole fight, and how?",
    inputs=(
        *(i.ENDURANCE, i.FATIGUE, i.SKILL, i.ATHLETICS, i.ARMOR, i.HELM, i.BODY),
        *(i.WEAPON_DAMAGE, i.WEAPON_EDGE, i.WEAPON_INJURY, i.FOES, i.FOE_ENDURANCE),
        *(*ATTACK_INPUTS, i.ATTRIBUTE_LEVEL, i.INJURY, i.FOE_PARRY, i.FOE_ARMOR),
        *(i.FIRST, i.HOLD_OUT, i.RULES),
        *(i.GREAT_KEEPS_BALANCE, i.BREAKS_BEFORE_WOUND, i.LOST_TURNS_STACK),
    ),
    main_inputs=("endurance", "athletics", "armor", "foes", "foe_endurance", "hold_out", "rules"),
    options=(
        Option("never", "Always stand", best_play("stand")),
        Option("book", "Best play: book", best_play(*ways_of("book"))),
        Option("v09", "Best play: v0.9", best_play(*ways_of("v09"))),
        Option("v10", "Best play: v1.0", best_play(*ways_of("v10"))),
        Option("always_knockback", "Always knockback", best_play("knockback")),
        Option("always_absorb", "Always absorb", always_absorb),
    ),
    figures=(Chance("win", "Win"),),
    course=(
        Plain("rounds", "Mean rounds", better=None),
        Mean("left", "Endurance left"),
        Chance("wounded", "Wounded", better="lower"),
        Chance("armor_breaks", "Armor breaks", better="lower"),
    ),
    aims=(Aim("win", "win", ("win",)),),
    results=(Result("Win", Tone.GOOD, ("win",)), Result("Lose", Tone.BAD)),
    notes=(*melee.NOTES, *ways.NOTES, *blow.NOTES, ROLL_NOTE),
    opening=Opening(across="athletics"),
    headline=_headline,
    featured=lambda given: given.rules,
    remark=_comparison,
    is_fight=True,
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
