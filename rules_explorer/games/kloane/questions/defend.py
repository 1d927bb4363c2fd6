"""Defending: a Knight draws the attacks on an ally."""

from dataclasses import replace

from rules_explorer.games.kloane.dials import DefendDials, MobDials
from rules_explorer.games.kloane.fight import Footing, KloaneFight
from rules_explorer.games.kloane.fighters import Armor, Arms, Crowd, FoeAttack, Knight, Striker
from rules_explorer.games.kloane.rules import crowds, strike
from rules_explorer.games.kloane.rules.disarming import Grip
from rules_explorer.games.kloane.rules.hands import Wielder
from rules_explorer.rules import (
    Aim, AllStand, Battle, Calculator, Effect, Fight, Form, Given, Mean, Node, Note, Odds, Option,
    Origin, Pictures, Result, Stand, Tone, Verdict, Voice, against_them_all, forbid_if, number,
    read, record, when,
)  # fmt: skip
from rules_explorer.rules.words import contest, how_often, in_figures, percent, said, to_the_aim

GUARDED_METERS = 5
NOTES = (
    Note(
        Origin.TEXT,
        "Defending (optional)",
        f"With a lit beamrazor you guard a {GUARDED_METERS} m area, and attacks through it must"
        " target you.",
    ),
    Note(
        Origin.RULING,
        "One mob or two",
        "Foes drawn off your ally, who is a player character, join the mob that attacks you.",
        when(MobDials, lambda dials: dials.mob_rule),
        switch="join_mob",
        otherwise="Foes drawn off your ally, who is a player character, attack you as a group of"
        " their own.",
    ),
    Note(
        Origin.RULING,
        "Both come through",
        "This is a whole battle, with cleaving. If you stand aside, each of you fights his own foes"
        " and then helps the other. If you defend, you do so to the end, and your ally helps you.",
    ),
)


@record()
class Shielding:
    you: Armor
    arms: Arms
    foe: FoeAttack
    on_you: Crowd
    dials: DefendDials
    foes_on_ally: int = number("Foes on your ally", 2, 0, 15)
    ally_ac: int = number("Ally's Armor Class", 12, 5, 28)
    ally_hp: int = number("Ally's hit points", 10, 1, 60)
    knight: KloaneFight

    @property
    def ally(self) -> KloaneFight:
        """With one attack a round, and no talents."""
        company = self.knight.company
        return replace(
            self.knight,
            knight=Knight(ac=self.ally_ac, hp=self.ally_hp),
            striker=Striker(attack_bonus=company.bonus, damage=company.damage),
            you=read(Wielder, Given({})),
            grip=replace(read(Grip, Given({})), arms=company.arms),
            hands="one",
        )


def _stand(fighter: KloaneFight, *groups: int) -> Stand:
    def fight(foes: int) -> Fight[Footing]:
        return replace(fighter, foes=replace(fighter.foes, count=foes)).fought(fighter.swings)

    fights = [fight(foes) for foes in groups if foes]
    return fighter.stand(against_them_all(fights) if fights else fight(1).joined(foes=0))


def _side_by_side(facts: Shielding) -> Battle:
    return _stand(facts.knight, facts.on_you.count), _stand(facts.ally, facts.foes_on_ally)


def _shielded(facts: Shielding) -> Battle:
    groups = facts.on_you.count, facts.foes_on_ally
    return _stand(facts.knight, *([sum(groups)] if facts.dials.join_mob else groups)), _stand(
        facts.ally
    )


def stand_aside(facts: Shielding) -> Node:
    ally = crowds.foes_attack(
        facts.foe,
        facts.ally_ac,
        facts.foes_on_ally,
        facts.dials,
        into=Effect("ally_damage"),
    )
    return _on_knight(facts, facts.on_you.count) + ally


def defend(facts: Shielding) -> Node:
    forbid_if(not facts.arms.are_razors, "Defending needs a beamrazor.")
    if facts.dials.join_mob:
        return _on_knight(facts, facts.on_you.count + facts.foes_on_ally)
    return _on_knight(facts, facts.on_you.count) + _on_knight(facts, facts.foes_on_ally)


def _on_knight(facts: Shielding, foes: int) -> Node:
    return crowds.foes_attack(
        facts.foe, facts.you.ac, foes, facts.dials, into=Effect("knight_damage")
    )


def _defend_price(_: Shielding) -> str:
    return f"It needs a lit beamrazor, and your ally inside its {GUARDED_METERS} m area."


def _tell(facts: Shielding, odds: Odds, aim: Aim) -> Verdict:
    aside, defending = odds.figures["aside"], odds.figures.get("defend")
    spared = in_figures(aside["ally_damage"])
    as_it_is = (
        f"you take {in_figures(aside['knight_damage'])} damage a round, and your ally {spared}"
    )
    both = how_often("you both", "come through", aside["both_stand"])
    if not defending:
        return said("Stand aside", odds.unavailable["defend"], f"On average {as_it_is}", both)
    if not aside["ally_damage"]:
        return said("Stand aside: nobody is attacking your ally", f"On average {as_it_is}", both)
    both = (
        f"The chance that you both come through is {percent(defending['both_stand'])} if you"
        f" defend, and {percent(aside['both_stand'])} if you stand aside"
    )
    cost = defending["knight_damage"] - aside["knight_damage"]
    price = f"costs you {in_figures(cost)} more ({in_figures(defending['knight_damage'])} in all)"
    if not cost:
        price = "costs you nothing, since the mob on you still makes one attack"
    if contest(odds, aim).best.name == "aside":
        return said(
            to_the_aim(odds, aim, "stand aside"),
            both,
            f"On average {as_it_is}",
            f"Defending {price}",
        )
    return said(
        to_the_aim(odds, aim, f"defend, and spare your ally {spared} damage a round"),
        f"It {price}",
        both,
        f"Keep your razor lit, and your ally within its {GUARDED_METERS} m area",
    )


CALCULATOR = Calculator[Shielding](
    "kloane.defend",
    "Should I shield my ally?",
    inputs=Form(Shielding)
    .without("allies")
    .adjusted("foes", label="Foes on you", default=2, low=0, high=15, besides="foes_on_ally"),
    main_inputs=("ac", "foes", "foe_bonus", "foes_on_ally", "ally_ac", "mob_rule"),
    options=(
        Option("aside", "Stand aside", stand_aside, battle=_side_by_side),
        Option("defend", "Defend", defend, price=_defend_price, battle=_shielded),
    ),
    figures=(
        Mean("knight_damage", "Damage to you", better="lower"),
        Mean("ally_damage", "Damage to your ally", better="lower"),
        AllStand("both_stand", "Both come through"),
    ),
    aims=(
        Aim("save_ally", "spare your ally", ("ally_damage", "knight_damage")),
        Aim("both", "both come through", ("both_stand", "ally_damage")),
        Aim("stay_safe", "spare yourself", ("knight_damage", "ally_damage")),
    ),
    notes=(*NOTES, *crowds.MOB_NOTES, *strike.NOTES),
    voice=Voice(_tell, saves_over="aside"),
    pictures=Pictures(
        results=(
            Result("Both are hit", Tone.BAD, ("knight_damage", "ally_damage")),
            Result("Your ally is hit", Tone.POOR, ("ally_damage",)),
            Result("You are hit", Tone.NEUTRAL, ("knight_damage",)),
            Result("Nobody is hit", Tone.GOOD),
        ),
        across="foes_on_ally",
        down="foes",
        foe="Soldier in the arena",
    ),
)
