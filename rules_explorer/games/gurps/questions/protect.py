"""The sacrificial defenses: stepping in for a friend."""

from functools import partial

from rules_explorer.games.gurps.questions.wording import risk_of_breaking, the_roll
from rules_explorer.games.gurps.rules import guards, sacrifice
from rules_explorer.games.gurps.rules.dice import CRITICAL_NOTES
from rules_explorer.games.gurps.rules.footwork import DROP_NOTE
from rules_explorer.games.gurps.rules.guards import DEFENSES
from rules_explorer.games.gurps.rules.sacrifice import Rescue, attack_on_a_friend
from rules_explorer.rules import (
    Aim, Calculator, Chance, Figures, Form, Odds, Option, Pictures, Result, Tone, Verdict, Voice,
)  # fmt: skip
from rules_explorer.rules.words import closeness, contest, how_often, percent, said, to_the_aim


def _option(name: str, advice: str) -> Option[Rescue]:
    defense = DEFENSES[name]
    price = f"You must be one step away. {defense.price}".strip()
    return Option(
        name,
        defense.label,
        partial(attack_on_a_friend, partial(sacrifice.step_in_with, name)),
        advice=advice,
        price=lambda _: price,
        hue=defense.hue,
    )


def _account(figures: Figures) -> str:
    friend = how_often("your friend", "gets hit", figures["friend_hit"])
    return f"{friend}, and {how_often('you', 'get hit', figures['you_hit'])}"


def _the_roll(name: str, rescue: Rescue) -> str:
    if name == "drop":
        return the_roll("dodge", rescue.blow("drop"))
    _, penalty = rescue.protector.penalty
    return the_roll(name, rescue.blow(), 0 if name == "dodge" else -penalty)


def _tell(rescue: Rescue, odds: Odds, aim: Aim) -> Verdict:
    found, figures = contest(odds, aim), odds.figures
    best = found.best
    if best.name == "stay":
        why = odds.unavailable.get("dodge", "Stepping in would only add to the risk")
        return said(to_the_aim(odds, aim, best.advice), _account(figures["stay"]), why)
    safe = [o for o in found.others if o.name != "stay" and not figures[o.name]["you_hit"]]
    instead = f"If you stay out, your friend's risk is {percent(figures['stay']['friend_hit'])}"
    if safe and figures[best.name]["you_hit"]:
        friend = percent(figures[safe[0].name]["friend_hit"])
        instead += f". {safe[0].label} makes that {friend}, and never gets you hit"
    prices = {"drop": "You both end up on the ground", "parry": risk_of_breaking(rescue.blow())}
    play = f"{best.advice}: {_the_roll(best.name, rescue)}"
    before, after = (1 - figures[name]["nobody_hit"] for name in ("stay", best.name))
    if after > before:
        rise = f"from {percent(before)} to {percent(after)}"
        play += f". That spares your friend, but raises the chance that someone is hit {rise}"
    return said(
        to_the_aim(odds, aim, play),
        f"Then {_account(figures[best.name])}",
        prices.get(best.name, ""),
        closeness(found),
        instead,
    )


CALCULATOR = Calculator[Rescue](
    "gurps.protect",
    "Can I save my friend?",
    inputs=Form(Rescue),
    main_inputs=("speed", "weapon_skill", "shield_skill", "perk", "attack_skill", "friend_defense"),
    at_hand=("attack", "attack_skill", "friend_defense"),
    options=(
        Option(
            "stay",
            "Stay out",
            partial(attack_on_a_friend, sacrifice.stay_out),
            advice="stay out of it",
        ),
        _option("dodge", "dive in front of the blow"),
        Option(
            "drop",
            "Dodge and drop",
            partial(attack_on_a_friend, sacrifice.tackle),
            advice="tackle your friend to the ground",
            price=lambda _: "You must be one step away, and you both end up on the ground.",
            hue=3,
        ),
        _option("block", "block for your friend"),
        _option("parry", "parry for your friend"),
    ),
    plays=lambda _: DEFENSES,
    figures=(
        Chance("friend_hit", "Friend is hit", better="lower"),
        Chance("you_hit", "You are hit", better="lower"),
        Chance("nobody_hit", "Nobody is hit"),
    ),
    aims=(
        Aim("save_friend", "save your friend", ("friend_hit", "you_hit")),
        Aim("stay_safe", "stay safe yourself", ("you_hit", "friend_hit")),
        Aim("save_both", "save you both", ("nobody_hit", "friend_hit")),
    ),
    notes=(*sacrifice.NOTES, DROP_NOTE, *CRITICAL_NOTES, *guards.NOTES),
    voice=Voice(_tell),
    pictures=Pictures(
        results=(
            Result("Friend is hit", Tone.BAD, ("friend_hit",)),
            Result("You are hit", Tone.POOR, ("you_hit",)),
            Result("Nobody is hit", Tone.GOOD),
        ),
        across="weapon_skill",
        down="speed",
    ),
)
