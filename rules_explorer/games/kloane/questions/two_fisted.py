"""One weapon, or one in each hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from rules_explorer.games.kloane import fight
from rules_explorer.games.kloane.fight import Melee
from rules_explorer.games.kloane.fighters import Target
from rules_explorer.games.kloane.questions.fight import OUTLOOK_NOTE, chances_to_win
from rules_explorer.games.kloane.rules import hands, strike
from rules_explorer.games.kloane.rules.hands import Wielder, single, specialist, two_fisted
from rules_explorer.games.kloane.rules.strike import Swing
from rules_explorer.rules import (
    NOTHING, Aim, Calculator, Chance, Figures, Form, Mean, Node, Odds, Option, Outlook, Pictures,
    Result, Roll, Tone, Verdict, Voice,
)  # fmt: skip
from rules_explorer.rules.rolls import hits
from rules_explorer.rules.words import (
    closeness, contest, in_figures, percent, said, to_roll, to_the_aim,
)  # fmt: skip


@lru_cache(maxsize=64)
def _in_turn(swings: tuple[Swing, ...], target: Target) -> Node:
    """Each with what a house rule remembers of the last."""
    if not swings:
        return NOTHING
    first = swings[0].at(target)
    return first.then(
        lambda end: _in_turn(swings[1:], replace(target, house=target.house.after(end)))
    )


def _option(
    name: str,
    label: str,
    swings: Callable[[Wielder], tuple[Swing, ...]],
    advice: str,
    price: str = "",
) -> Option[Melee]:
    def a_round(facts: Melee) -> Node:
        first, *others = made = swings(facts.wielder)
        target = facts.foe.target
        if target.house.kept:
            return _in_turn(tuple(made), target)
        tree = first.at(target)
        return tree.times(len(made)) if len(set(made)) == 1 else tree + others[0].at(target)

    return Option(
        name,
        label,
        a_round,
        advice=advice,
        price=lambda _: price,
        fight=lambda facts: facts.fought(swings(facts.wielder)),
    )


def _account(figures: Figures) -> str:
    return (
        f"{in_figures(figures['damage'])} damage a round, a hit in {percent(figures['hit'])} of"
        f" rounds and a stumble in {percent(figures['stumble'])}"
    )


def _tell(_: Melee, odds: Odds, aim: Aim) -> Verdict:
    found = contest(odds, aim)
    best, rival = found.best, found.others[0]
    tree = odds.prospects[best.name]
    assert isinstance(tree, Node)
    score = next(node for node in tree.walk() if isinstance(node, Roll)).source.scores[0]
    needed = next(face for face in range(1, 21) if hits(face, score.value))
    roll = "only a 20 hits" if needed == 20 else f"roll {to_roll(needed, over=True)} to hit"
    return said(
        to_the_aim(odds, aim, f"{best.advice}: {roll}"),
        chances_to_win(odds),
        f"{best.label} gives {_account(odds.figures[best.name])}",
        closeness(found),
        f"{rival.label} gives {_account(odds.figures[rival.name])}",
    )


CALCULATOR = Calculator[Melee](
    "kloane.two_fisted",
    "One weapon or two?",
    inputs=Form(Melee).without("damage", "hands"),
    main_inputs=("attack_bonus", "arms", "weapon", "level", "foe_ac", "foes", "foe_hp"),
    options=(
        _option("single", "One weapon", single, "use one weapon"),
        _option(
            "two_fisted",
            "Two-fisted",
            two_fisted,
            "fight two-fisted",
            "No PHY bonus, specialty or form, except the Way of Balance.",
        ),
        _option("specialist", "Specialist", specialist, "use your specialty's extra attack"),
    ),
    figures=(
        Chance("hit", "Hit at least once"),
        Mean("damage", "Damage"),
        Chance("stumble", "Roll a 1", better="lower"),
        Outlook("win", "Win the fight"),
    ),
    aims=(
        Aim("win", "win the fight", ("win", "damage", "stumble")),
        Aim("most_damage", "deal the most damage", ("damage", "stumble")),
        Aim("land_a_blow", "land a blow", ("hit", "damage")),
        Aim("keep_footing", "stumble the least", ("stumble", "damage")),
    ),
    notes=(*hands.NOTES, *strike.NOTES, OUTLOOK_NOTE, *fight.NOTES),
    voice=Voice(_tell),
    pictures=Pictures(
        results=(
            Result("Hit, but a 1 too", Tone.FAIR, ("hit", "stumble")),
            Result("Hit", Tone.GOOD, ("hit",)),
            Result("No hit, and a 1", Tone.BAD, ("stumble",)),
            Result("No hit", Tone.NEUTRAL),
        ),
        opens_on="sweep",
        across="foe_ac",
        down="level",
    ),
)
