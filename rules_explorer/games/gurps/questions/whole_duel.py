"""Whole duels with best play, and without each of your tricks."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rules_explorer.games.gurps import duel, presets
from rules_explorer.games.gurps.duel import RIPOSTES, Duel, Edge
from rules_explorer.games.gurps.duelists import NOT_IN_A_DUEL
from rules_explorer.games.gurps.questions.duel_advice import ADVISOR, guard_order, plan_for
from rules_explorer.games.gurps.questions.wording import about_the_blow, risk_of_breaking, the_roll
from rules_explorer.games.gurps.rules import (
    block, condition, counterattack, dodge, exchange, guards, parry, wounds,
)  # fmt: skip
from rules_explorer.games.gurps.rules.counterattack import why_no_riposte
from rules_explorer.games.gurps.rules.dice import CRITICAL_NOTES, ROLL_NOTE
from rules_explorer.games.gurps.rules.footwork import RETREAT_NOTE
from rules_explorer.games.gurps.rules.injury import INJURY_NOTE
from rules_explorer.rules import (
    NOTHING, Aim, Chance, Contender, Fight, FightCalculator, Forbidden, Form, Mean, Muster, Node,
    Note, Number, Odds, Option, Origin, Outcome, Pictures, Plain, Play, Result, Roll, Switch, Tone,
    Tracking, Trial, Verdict, Voice, in_company, when,
)  # fmt: skip
from rules_explorer.rules.rolls import number_to_roll
from rules_explorer.rules.words import (
    how_often, listed, opponents, percent, points, said, sentence, signed, to_roll, with_allies,
)  # fmt: skip


class Trick(NamedTuple):
    name: str
    without: Callable[[Duel], Fight[Edge]]
    why_not: Callable[[Duel], str]
    """Why you never had it, if you did not."""


def _why_no_riposte(facts: Duel) -> str:
    try:
        parry.parry_score(facts.you.attacked(facts.dials, facts.opponent.attack))
    except Forbidden:
        if facts.you.defender.unbalanced:
            return "your weapon is unbalanced, and never parries"
        if facts.you.defender.weapon != "none":
            return "you cannot parry his weapon"
    return why_no_riposte(facts.you.defender, facts.dials, facts.dials.riposte)


TRICKS = {
    "no_riposte": Trick(
        "riposte",
        lambda facts: facts.played(Play(without=RIPOSTES)),
        _why_no_riposte,
    ),
    "no_retreat": Trick(
        "retreat",
        lambda facts: replace(facts, you=replace(facts.you, can_retreat=False)).played(),
        lambda facts: "" if facts.you.can_retreat else "there is no room",
    ),
    "no_acrobatics": Trick(
        "Acrobatic Dodge",
        lambda facts: replace(
            facts, you=replace(facts.you, defender=replace(facts.you.defender, acrobatics=0))
        ).played(),
        lambda facts: "" if facts.you.defender.acrobatics else "you are untrained",
    ),
}


def _unless_lost(play: Callable[[Duel], Fight[Edge]]) -> Callable[[Duel], Fight[Edge] | Node]:
    return lambda facts: play(facts) if facts.points_left else NOTHING


def _without(name: str, trick: Trick, hue: int) -> Option[Duel]:
    def without(facts: Duel) -> Fight[Edge]:
        return facts.played() if trick.why_not(facts) else trick.without(facts)

    return Option(name, f"No {trick.name}", _unless_lost(without), hue=hue)


def _tell(facts: Duel, odds: Odds, _: Aim) -> Verdict:
    if not facts.points_left:
        return said("You are beaten already: the duel ends at −1 × HP")
    you, foe, rules, win = facts.you, facts.foe, facts.rules, odds.figures["best"]["win"]
    described = f"of skill {foe.defender.weapon_skill} and {foe.hp} HP"
    named = opponents(odds, presets.FOES, presets.NOUNS, count="foes", unknown=described)
    outlook = f"against {named}{with_allies(facts.company.count)}, {how_often('you', 'win', win)}"
    remarks: tuple[str, ...] = (
        *about_the_blow(foe.blows, you.armor, "your"),
        *about_the_blow(you.blows, foe.armor, "his"),
    )
    if not win and not facts.company.count:
        return said(outlook, f"Your {you.damage.printed} cannot get through his DR", *remarks)
    thrust = rules.your_thrust(you, foe, 0, Edge())
    attack = "Attack plainly"
    if thrust.deception:
        attack = f"Make Deceptive Attacks at −{you.defender.weapon_skill - thrust.skill.value}"
    plays = f"{attack} ({number_to_roll(thrust.skill.value)} or less)"
    thumb = ""
    if plan := plan_for(facts):
        guard, retreats, thumb, may_parry = plan
        his = rules.his_thrust(facts.opponent, you, you.fighter.band(facts.points_left), Edge())
        blow = his.meeting("retreat" if retreats else "none")
        outlook = f"{guard_order(guard)}{' and retreat' * retreats}: {outlook}"
        plays = f"To defend, {the_roll(guard.defense, blow, guard.riposte)}. {plays}"
        remarks = (risk_of_breaking(blow) * may_parry, *remarks)
    told = said(outlook, plays, _what_tricks_are_worth(facts, odds), *remarks)
    return told._replace(rule_of_thumb=thumb)


def _what_tricks_are_worth(facts: Duel, odds: Odds) -> str:
    best, worths, missing = odds.figures["best"]["win"], [], []
    for name, trick in TRICKS.items():
        without = odds.figures[name]["win"]
        if why := trick.why_not(facts):
            missing.append(f"no {trick.name} ({why})")
        elif odds.calculator.figure("win").is_close(best, without):
            worths.append(f"the {trick.name} adds {'next to ' if without != best else ''}nothing")
        else:
            worth = f"{points(best - without)} ({percent(without)} without it)"
            worths.append(f"the {trick.name} is worth {worth}")
    clauses = [*worths, f"you have {listed(missing)}" if missing else ""]
    return " ".join(map(sentence, filter(None, clauses)))


def _to_roll(roll: Roll, seen: Outcome) -> str:
    score = roll.source.scores[0]
    told = to_roll(number_to_roll(score.value))
    if deception := dict(score.terms).get(exchange.DECEPTIVE_ATTACK):
        return f"{told}, deceptive at {signed(deception)}"
    is_defending = seen[guards.RETREATED] and not seen[wounds.INJURY]
    return f"{told}, with a retreat" if is_defending else told


HALVING_NOTE = Note(
    Origin.RULING,
    "A halved Dodge",
    "Under a third of his HP a fighter's base Dodge is halved, and the modifiers come after.",
    switch="halve_last",
    otherwise="Under a third of his HP a fighter's Dodge is halved after all of its modifiers.",
)

CALCULATOR = FightCalculator[Duel](
    "gurps.duel",
    "Who wins, and what are my tricks worth?",
    inputs=Form(Duel).without(*NOT_IN_A_DUEL),
    main_inputs=(
        *("weapon_skill", "weapon_damage", "speed", "hp_lost"),
        *("attack_skill", "damage", "foes", "can_retreat", "edition"),
    ),
    options=(
        Option("best", "Best play", _unless_lost(Duel.played), hue=1),
        *(_without(*trick, hue) for trick, hue in zip(TRICKS.items(), (3, 4, 2), strict=True)),
    ),
    figures=(Chance("win", "Win"),),
    course=(Plain("rounds", "Mean rounds", better=None), Mean("left", "HP left")),
    aims=(Aim("win", "win", ("win",)),),
    notes=(
        *duel.NOTES,
        dodge.BASE_NOTE,
        block.NOTE,
        parry.BASE_NOTE,
        guards.NO_PLUS_NOTE,
        guards.FOURTH_EDITION_NOTE,
        guards.PARRY_PLUS_NOTE,
        guards.REPEATS_NOTE._replace(when=when(duel.Opposition, lambda foes: foes.count > 1)),
        guards.FLAIL_NOTE._replace(
            when=when(Duel, lambda facts: "flail" in (facts.you.attack, facts.foe.attack))
        ),
        *parry.HEAVY_NOTES,
        RETREAT_NOTE,
        dodge.ACROBATIC_NOTE._replace(when=None),
        counterattack.RIPOSTE_NOTE,
        *exchange.NOTES,
        INJURY_NOTE,
        *wounds.NOTES,
        HALVING_NOTE,
        condition.PASSING_OUT_NOTE,
        *CRITICAL_NOTES,
        ROLL_NOTE,
    ),
    voice=Voice(
        _tell,
        featured=lambda _: "best",
        is_moot=lambda facts, option: option in TRICKS and bool(TRICKS[option].why_not(facts)),
    ),
    pictures=Pictures(
        (Result("Win", Tone.GOOD, ("win",)), Result("Lose", Tone.BAD)),
        across="weapon_skill",
        caption="In each “No …” row you fight without that trick. The foe keeps his own, and knows"
        " that you lack it. HP below 0 count as 0 left.",
        hero="Duelist",
        foe="Master fencer",
    ),
    advisor=ADVISOR,
    muster=Muster(
        Duel.stand,
        ours=lambda _: "best",
        nouns=presets.NOUNS,
        wounded="under a third of full HP",
        example="Knight with a shield: a bandit; Duelist: a bandit; Monk with a staff: an ogre",
        tactics=("hp_lost", "can_retreat"),
        helping="A helper makes plain attacks on a foe who is busy. One at 0 HP or less does not"
        " help, but counts as standing.",
        take_an_article=presets.HEROES,
    ),
    tracking=Tracking(
        "HP",
        marks={
            "shock": Number("shock", "Your shock", 0, 0, wounds.MOST_SHOCK),
            "foes_shock": Number("foes_shock", "His shock", 0, 0, wounds.MOST_SHOCK),
            "riposte": Number("riposte", "Riposte won", 0, 0, counterattack.LARGEST_PENALTY),
            "is_broken": Switch("is_broken", "Weapon broken", False),
            "spent.retreat": Switch("retreated", "Retreat used", False),
            "spent.acrobatics": Switch("tumbled", "Acrobatic Dodge used", False),
            "spent.blocks": Number("blocks_used", "Blocks used", 0, 0, 3),
            "spent.parries": Number("parries_used", "Parries used", 0, 0, 3),
        },
        to_roll=_to_roll,
        before_it=("foes", "can_retreat"),
        targets_rolls=("Dodge", "Block", "Parry", "Acrobatics", "HT roll after a major wound"),
        attackers_rolls=("HT roll to stay up",),
        bands=("", "Dodge halved", "Dodge halved, and roll HT each turn"),
    ),
    trial=Trial(
        book=Contender("Fourth edition", "best", {"edition": "4e"}),
        text=Contender("The house page", "best", {"edition": "house"}),
        choices={
            **{name: (name,) for name, guard in duel.GUARDS.items() if not guard.riposte},
            "Riposte": tuple(RIPOSTES),
        },
        examples=(
            ("Knight with a shield", "Duelist", "Monk with a staff"),
            ("Ogre with a maul", "Master fencer"),
        ),
        circumstances=(in_company(2),),
    ),
)
