"""One blow that has hit: dodge, block or parry, and with what footwork?"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rules_explorer.games.gurps.questions.wording import (
    Footwork, advised_footing, other_footwork, proviso, staying_and_moving, the_footwork, the_play,
)  # fmt: skip
from rules_explorer.games.gurps.rules import guards
from rules_explorer.games.gurps.rules.dodge import ACROBATIC_NOTE
from rules_explorer.games.gurps.rules.footwork import DROP_NOTE, RETREAT_NOTES, footwork_price
from rules_explorer.games.gurps.rules.guards import DEFENSES, chance_to_defend, score_to_defend
from rules_explorer.games.gurps.rules.parry import (
    HEAVY_NOTES, LIMB_NOTE, if_weapon_holds, strike_the_limb,
)  # fmt: skip
from rules_explorer.games.gurps.situation import Blow, OpenBlow
from rules_explorer.rules import (
    NOTHING, Aim, BreakEven, Calculator, Chance, Form, Node, Odds, Option, Outcome, Pictures, Plain,
    Result, Tone, Verdict, Voice,
)  # fmt: skip
from rules_explorer.rules.words import closeness, contest, how_often, percent, said, to_the_aim

BlowFacts = TypeVar("BlowFacts", bound=Blow)

NOTES = (*guards.NOTES, ACROBATIC_NOTE, *RETREAT_NOTES, DROP_NOTE)
STOP = Aim("stop", "stop the blow", ("success", "weapon_breaks", "counter_hits"))


def defend(name: str, blow: Blow) -> Node:
    defense, made = DEFENSES[name], Outcome(success=True)
    after = if_weapon_holds(blow, strike_the_limb(blow)) if name == "parry" else NOTHING
    rolled = defense.rule(blow, made + after, NOTHING)
    return Outcome(score=score_to_defend(name, blow)) + rolled


def an_option_for_each_defense(rule: Callable[[str, BlowFacts], Node]) -> list[Option[BlowFacts]]:
    def option(name: str) -> Option[BlowFacts]:
        defense = DEFENSES[name]
        return Option(
            name,
            defense.label,
            partial(rule, name),
            price=lambda blow: f"{defense.price} {footwork_price(blow)}".strip(),
            hue=defense.hue,
        )

    return [option(name) for name in DEFENSES]


def its_price(advised: Footwork) -> str:
    """A weapon that may break, and the best defense that spares it."""
    figures = advised.odds.figures
    if not (breaks := figures[advised.defense]["weapon_breaks"]):
        return ""
    others = [name for name in figures if name in DEFENSES and name != "parry"]
    safe = max(others, key=lambda name: chance_to_defend(name, advised.blow))
    return (
        f"That breaks your weapon {percent(breaks)} of the time."
        f" To keep it whole, {the_play(safe, advised.blow)}"
    )


def _tell(blow: OpenBlow, odds: Odds, aim: Aim) -> Verdict:
    advised = advised_footing(blow, odds, aim)
    counter = advised.odds.figures[advised.defense]["counter_hits"]
    limb = how_often("it also", "hurts the attacker's limb", counter) if counter else ""
    if aim.figures[0] == "counter_hits" and not counter:
        aim, limb = STOP, "No defense here can hurt the attacker"
    return said(
        to_the_aim(odds, aim, the_play(advised.defense, advised.blow)),
        its_price(advised),
        limb,
        closeness(contest(advised.odds, aim)) if aim.figures[0] == "success" else "",
        *other_footwork(blow, odds, aim, advised),
    )


CALCULATOR = Calculator[OpenBlow](
    "gurps.defense",
    "Dodge, block or parry? Retreat?",
    inputs=Form(OpenBlow),
    main_inputs=(
        *("speed", "weapon_skill", "shield_skill", "acrobatics", "hp_lost"),
        *("attack", "direction", "can_retreat", "footwork"),
    ),
    at_hand=("direction", "attack", "modifier", "parries", "can_retreat"),
    options=an_option_for_each_defense(defend),
    plays=lambda _: DEFENSES,
    figures=(
        Plain("score", "Score"),
        Chance("success", "Defense works"),
        Chance("weapon_breaks", "Weapon breaks", better="lower"),
        Chance("counter_hits", "You hurt the limb"),
    ),
    aims=(
        STOP,
        Aim("keep_weapon", "keep your weapon whole", ("weapon_breaks", "success")),
        Aim("hurt_attacker", "hurt the attacker", ("counter_hits", "success")),
    ),
    notes=(*NOTES, *HEAVY_NOTES, LIMB_NOTE),
    voice=Voice(_tell, proviso=proviso, picks=the_footwork),
    pictures=Pictures(
        results=(
            Result("Stopped, weapon breaks", Tone.FAIR, ("weapon_breaks",)),
            Result("Stopped", Tone.GOOD, ("success",)),
            Result("You are hit", Tone.POOR),
        ),
        side_by_side=staying_and_moving,
        across="footwork",
        formula_in=("modifier",),
        down="speed",
        break_evens=(
            BreakEven(
                "Acrobatics pays",
                "acrobatic_dodge",
                "dodge",
                "success",
                unknown="a",
                meaning="the chance to make the Acrobatics roll",
                input="acrobatics",
                cases={
                    "staying put": {"footwork": "none"},
                    "with a retreat": {"footwork": "retreat"},
                },
            ),
        ),
    ),
)
