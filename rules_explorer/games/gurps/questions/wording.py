"""What the verdicts about a defense have in common: the roll, the footwork and the price."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from rules_explorer.games.gurps.fighters import Armor, Damage
from rules_explorer.games.gurps.rules.dice import score_rolled
from rules_explorer.games.gurps.rules.dodge import dodge_score
from rules_explorer.games.gurps.rules.footwork import DROP_MELEE, RANGED
from rules_explorer.games.gurps.rules.guards import DEFENSES, chance_to_defend, score_to_defend
from rules_explorer.games.gurps.rules.modifiers import HEARING_UNSEEN
from rules_explorer.games.gurps.rules.parry import if_weapon_holds
from rules_explorer.games.gurps.situation import Blow, OpenBlow
from rules_explorer.rules import NOTHING, Aim, Odds, ranks
from rules_explorer.rules.rolls import number_to_roll
from rules_explorer.rules.words import percent, to_roll

NO_DEFENSE = "no_defense"


def order(defense: str, footwork: str) -> str:
    play = "do not defend" if defense == NO_DEFENSE else DEFENSES[defense].order
    return play if footwork == "none" else f"{play} and {footwork}"


def the_roll(defense: str, blow: Blow, penalty: int = 0) -> str:
    """The number to roll, and any roll that comes before it."""
    if defense == "acrobatic_dodge":
        graceful, clumsy = (
            number_to_roll(score_rolled("dodge", blow, partial(dodge_score, acrobatics=swing)))
            for swing in (blow.dials.acrobatic_swing, -blow.dials.acrobatic_swing)
        )
        return f"roll {to_roll(graceful)}, or {clumsy} if Acrobatics fails"
    needed = to_roll(number_to_roll(score_to_defend(defense, blow) - penalty))
    if blow.around.unseen and defense != "dodge":
        return f"make Hearing − {-HEARING_UNSEEN}, then roll {needed}"
    return f"roll {needed}"


def the_play(defense: str, blow: Blow) -> str:
    if defense == NO_DEFENSE:
        return order(defense, "none")
    works = percent(chance_to_defend(defense, blow))
    risk = ", but risk your weapon" if defense == "parry" and risk_of_breaking(blow) else ""
    return f"{order(defense, blow.footwork)}{risk}: {the_roll(defense, blow)} ({works})"


def risk_of_breaking(blow: Blow) -> str:
    """For a verdict that advises a parry."""
    chance: Fraction = if_weapon_holds(blow, NOTHING).chance("weapon_breaks")
    if not chance:
        return ""
    return f"Against so heavy a blow, {percent(chance)} of the parries that work break your weapon"


def way_to_move(blow: Blow) -> str:
    """A retreat gives nothing at range."""
    return "drop" if blow.attack.kind in RANGED else "retreat"


class Footwork(NamedTuple):
    """One footwork, and the best defense with it."""

    odds: Odds
    defense: str
    blow: Blow


def footing(odds: Odds, aim: Aim, footwork: str) -> Footwork:
    there = odds.at(footwork=footwork)
    return Footwork(there, there.best(aim)[0].name, there.facts)


def advised_footing(blow: OpenBlow, odds: Odds, aim: Aim) -> Footwork:
    """The defense and the footwork that are best together. On a tie, stay put."""
    footworks = ["none", way_to_move(blow)] if blow.can_retreat else ["none"]
    if footworks[-1] == "retreat" and blow.dials.retreat_dodge < DROP_MELEE:
        footworks.append("drop")
    found = {footwork: footing(odds, aim, footwork) for footwork in footworks}
    best = ranks(
        footworks,
        [odds.calculator.figure(name) for name in aim.figures],
        lambda each, figure: found[each].odds.figures[found[each].defense][figure.name],
    )
    return found[next(best)[0]]


def the_footwork(blow: OpenBlow, odds: Odds, aim: Aim) -> dict[str, str]:
    return {"footwork": advised_footing(blow, odds, aim).blow.footwork}


def other_footwork(blow: OpenBlow, odds: Odds, aim: Aim, advised: Footwork) -> list[str]:
    """What to do if you stay put, and with the footwork that was entered."""
    told, moved = [], advised.blow.footwork
    if moved != "none":
        staying = footing(odds, aim, "none")
        lead = (
            "A drop leaves you on the ground. To stay up,"
            if moved == "drop"
            else "If you must stay put,"
        )
        told.append(f"{lead} {the_play(staying.defense, staying.blow)}")
    elif blow.can_retreat:
        told.append(f"A {way_to_move(blow)} would add nothing")
    if blow.footwork not in ("none", moved):
        entered = footing(odds, aim, blow.footwork)
        told.append(f"With the footwork as entered, {the_play(entered.defense, entered.blow)}")
    return told


def proviso(blow: Blow) -> str:
    return "if you stay put" if blow.footwork == "none" else f"with a {blow.footwork}"


def staying_and_moving(odds: Odds) -> dict[str, Odds]:
    blow: OpenBlow = odds.facts
    footwork = blow.footwork
    if footwork == "none" and blow.can_retreat:
        footwork = way_to_move(blow)
    if footwork == "none":
        return {"": odds}
    return {"": odds.at(footwork="none"), f"with a {footwork}": odds.at(footwork=footwork)}


def about_the_blow(damage: Damage, armor: Armor, whose: str) -> Iterator[str]:
    """Where the figures do not follow the plain DR."""
    if (dr := armor.against(damage.kind)) != armor.dr:
        yield f"Against {damage.kind.replace('_', ' ')}, {whose} DR is {dr}, not {armor.dr}"
