"""Whole duels with best play, and without each of your tricks."""

from collections.abc import Callable
from typing import NamedTuple

from rules_explorer.games.gurps import duel, presets
from rules_explorer.games.gurps.duel import RIPOSTES, Duel, DuelCombat, Swordsman
from rules_explorer.games.gurps.duelists import NOT_IN_A_DUEL
from rules_explorer.games.gurps.questions.wording import about_the_blow, risk_of_breaking, the_roll
from rules_explorer.games.gurps.rules import (
    block, condition, counterattack, dodge, exchange, guards, modifiers, parry, wounds,
)  # fmt: skip
from rules_explorer.games.gurps.rules.counterattack import why_no_riposte
from rules_explorer.games.gurps.rules.dice import CRITICAL_NOTES, ROLL_NOTE
from rules_explorer.games.gurps.rules.footwork import RETREAT_NOTE
from rules_explorer.games.gurps.rules.guards import HOW_TO_DEFEND
from rules_explorer.games.gurps.rules.injury import INJURY_NOTE
from rules_explorer.games.gurps.rules.sacrifice import Guardian
from rules_explorer.rules import (
    NOTHING, Aim, Chance, Contender, Fight, FightCalculator, FirstChoice, Forbidden, Form, GamePlan,
    GuardPlay, Mean, Node, Note, Odds, Option, Origin, PartyPlay, Pictures, Plain, Play, Result,
    Tone, Trial, Verdict, Voice, best_play_map, in_company, plan_for, when, with_facts,
)  # fmt: skip
from rules_explorer.rules.rolls import number_to_roll
from rules_explorer.rules.words import (
    how_often, listed, opponents, said, with_allies, worth_of_a_trick,
)  # fmt: skip


class Trick(NamedTuple):
    name: str
    without: Callable[[Duel], Fight]
    why_not: Callable[[Duel], str]
    """Why you never had it, if you did not."""


def _why_no_riposte(facts: Duel) -> str:
    try:
        parry.parry_score(facts.combat.his_thrust(facts.foe.fighter, facts.you.fighter).blow)
    except Forbidden:
        if facts.you.defender.unbalanced:
            return "your weapon is unbalanced, and never parries"
        if facts.you.defender.weapon != "none":
            return "you cannot parry his weapon"
    return why_no_riposte(facts.you.defender, facts.combat.dials, facts.combat.dials.riposte)


TRICKS = {
    "no_riposte": Trick(
        "riposte",
        lambda facts: facts.played(Play(without=RIPOSTES)),
        _why_no_riposte,
    ),
    "no_retreat": Trick(
        "retreat",
        lambda facts: with_facts(facts, {"can_retreat": False}).played(),
        lambda facts: "" if facts.you.can_retreat else "there is no room",
    ),
    "no_acrobatics": Trick(
        "Acrobatic Dodge",
        lambda facts: with_facts(facts, {"acrobatics": 0}).played(),
        lambda facts: "" if facts.you.defender.acrobatics else "you are untrained",
    ),
}


def _unless_lost(play: Callable[[Duel], Fight]) -> Callable[[Duel], Fight | Node]:
    return lambda facts: play(facts) if facts.points_left else NOTHING


def _without(name: str, trick: Trick, hue: int) -> Option[Duel]:
    def without(facts: Duel) -> Fight:
        return facts.played() if trick.why_not(facts) else trick.without(facts)

    return Option(name, f"No {trick.name}", _unless_lost(without), hue=hue)


def _tell(facts: Duel, odds: Odds, _: Aim) -> Verdict:
    if not facts.points_left:
        return said("You are beaten already: the duel ends at −1 × HP, or when you pass out")
    you, foe, combat, win = facts.you, facts.foe, facts.combat, odds.figures["best"]["win"]
    described = f"of skill {foe.defender.weapon_skill} and {foe.hp} HP"
    named = opponents(odds, presets.FOES, presets.NOUNS, count="foes", unknown=described)
    outlook = f"against {named}{with_allies(facts.allies.count)}, {how_often('you', 'win', win)}"
    remarks: tuple[str, ...] = (
        *about_the_blow(foe.blows, you.armor, "your"),
        *about_the_blow(you.blows, foe.armor, "his"),
    )
    if not win and not facts.allies.count:
        return said(outlook, f"Your {you.blows.printed} cannot get through his DR", *remarks)
    fight = facts.played()
    hero = fight.you._replace(band=fight.you.band_at(facts.points_left))
    plan, plays = plan_for(fight), [_how_to_attack(facts, hero)]
    if moves := [each.action for each in plan.opening.values() if each.is_in_your_turn]:
        outlook, plays = f"{listed(combat.words_for(m).order for m in moves)}: {outlook}", []
    thumb = plan.rule_of_thumb
    if first := plan.opening.get(HOW_TO_DEFEND):
        guard, retreats = duel.GUARDS.get(first.action), bool(first.seen[guards.RETREATED])
        blow = combat.his_thrust(foe.fighter, hero).meeting("retreat" if retreats else "none")
        order = f"{combat.words_for(first.action).order}{' and retreat' * retreats}"
        further = [combat.words_for(each.action).order for each in _after_the_defense(plan)]
        if further or not guard:  # the number to roll is then a house rule's
            order = ", then ".join([order, *further])
        else:
            deceived = blow.around.outwitted
            why = f", after −{deceived} for his Deceptive Attack" if deceived else ""
            plays.insert(0, f"To defend, {the_roll(guard.defense, blow, guard.riposte)}{why}")
        plays[:0] = [f"When you defend, {order}"] * bool(moves)
        outlook = outlook if moves else f"{order}: {outlook}"
        if any(
            each.defense == "parry" for name, each in duel.GUARDS.items() if name in plan.actions
        ):
            remarks = (risk_of_breaking(blow), *remarks)
        if retreats and facts.opposition.count == 1:
            thumb = f"Always retreat. {thumb}".strip()
    most, *others = _what_tricks_are_worth(facts, odds)
    told = said(outlook, ". ".join(filter(None, plays)), most, *remarks, *others)
    return told._replace(rule_of_thumb=thumb)


def _after_the_defense(plan: GamePlan) -> list[FirstChoice]:
    ours = HOW_TO_DEFEND, duel.WHETHER_TO_RETREAT
    return [each for q, each in plan.opening.items() if q not in ours and not each.is_in_your_turn]


def _how_to_attack(facts: Duel, hero: Swordsman) -> str:
    if facts.combat.dials.house.changes("your_attack"):
        return ""
    thrust = facts.combat.your_thrust(hero, facts.foe.fighter)
    penalty = facts.you.defender.weapon_skill - thrust.skill.value
    attack = f"Make Deceptive Attacks at −{penalty}" if penalty else "Attack plainly"
    return f"{attack} ({number_to_roll(thrust.skill.value)} or less)"


def _what_tricks_are_worth(facts: Duel, odds: Odds) -> list[str]:
    """From the most down."""
    best, worths, missing = odds.figures["best"]["win"], [], []
    for name, trick in sorted(TRICKS.items(), key=lambda each: odds.figures[each[0]]["win"]):
        if why := trick.why_not(facts):
            missing.append(f"no {trick.name} ({why})")
        else:
            worths.append(worth_of_a_trick(f"the {trick.name}", best, odds.figures[name]["win"]))
    return [*worths, f"you have {listed(missing)}" if missing else ""]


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
        guards.REPEATS_NOTE._replace(when=when(duel.Opposition, lambda them: them.count > 1)),
        guards.FLAIL_NOTE._replace(
            when=when(Duel, lambda facts: "flail" in (facts.you.attack.kind, facts.foe.attack.kind))
        ),
        *parry.HEAVY_NOTES,
        *modifiers.NOTES,
        condition.TIRED_NOTE,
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
    advisor=best_play_map(_unless_lost(Duel.played), DuelCombat, "foe_shock", opens=True),
    party_play=PartyPlay(
        DuelCombat,
        ours=lambda _: "best",
        wounded="under a third of full HP",
        example="Knight with a shield: a bandit; Duelist: a bandit; Monk with a staff: an ogre",
        tactics=("hp_lost", "can_retreat"),
        helping="A helper makes plain attacks on a foe who is busy. One at 0 HP or less does not"
        " help, but counts as standing. A guard above 0 HP meets the first ordinary hit on his"
        " friend in each round, from the front and with no retreat. If he fails, the friend"
        " defends. That Parry or Block counts among his own for the round.",
        take_an_article=presets.HEROES,
        before_it=("foes", "can_retreat"),
        guarding=GuardPlay(Form(Guardian), "guard_with", ("parry", "block")),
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
