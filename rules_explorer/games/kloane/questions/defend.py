"""Defending: a Knight draws the attacks on an ally."""

from dataclasses import replace

from rules_explorer.games.kloane.fight import Melee
from rules_explorer.games.kloane.fighters import OPTIONAL, HitPoints, Target
from rules_explorer.games.kloane.rules import crowds, strike
from rules_explorer.games.kloane.rules.crowds import MobDials
from rules_explorer.games.kloane.rules.hands import Wielder
from rules_explorer.rules import modeling
from rules_explorer.rules import (
    ALLIES_FOLD, NOTHING, Aim, AllStand, Battle, Calculator, Effect, Form, Given, HerosFight, Layer,
    Mean, Node, Note, Odds, Option, Origin, Pictures, Result, Side, Tone, Verdict, Voice,
    against_them_all, forbid_if, number, read, record, switch, when,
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
    modeling(
        "Both come through",
        "This is a whole battle, with cleaving. If you stand aside, each of you fights his own foes"
        " and then helps the other. If you defend, you do so to the end, and your ally helps you.",
    ),
)


@record(fold=ALLIES_FOLD)
class Shielding:
    knight: Melee
    join_mob: bool = switch(
        "Foes drawn off an ally join the mob on you", True,
        side=Side.TABLE, layer=Layer.TABLE, fold=OPTIONAL,
    )  # fmt: skip
    foes_on_ally: int = number("Foes on your ally", 2, 0, 15)
    ally_ac: int = number("Ally's Armor Class", 12, 5, 28)
    ally_hp: int = number("Ally's hit points", 10, 1, 60)

    @property
    def ally(self) -> Melee:
        """With one attack a round, and no talents."""
        sheet = replace(self.knight.allies.sheet, target=Target(ac=self.ally_ac))
        plain, health = read(Wielder, Given({})), HitPoints(hp=self.ally_hp)
        return replace(self.knight, you=sheet, health=health, wielder=plain, hands="one")

    @property
    def drawn(self) -> tuple[int, ...]:
        """The groups that attack you while you defend."""
        groups = self.knight.horde.count, self.foes_on_ally
        return (sum(groups),) if self.join_mob else groups

    def attacks_on(self, ac: int, crowd: int, into: str) -> Node:
        foe, mobs = self.knight.foe.striker, self.knight.combat.mobs
        return crowds.foes_attack(foe, ac, crowd, mobs, into=Effect(into))

    def attacks_on_you(self, crowd: int) -> Node:
        return self.attacks_on(self.knight.you.target.ac, crowd, "knight_damage")


def _against(fighter: Melee, *groups: int) -> HerosFight:
    if fights := [fighter.fought(foes=crowd) for crowd in groups if crowd]:
        return against_them_all(fights, apart=True)
    return HerosFight(fighter.fought(foes=1).joined(foes=0))


def _side_by_side(facts: Shielding) -> Battle:
    return _against(facts.knight, facts.knight.horde.count), _against(
        facts.ally, facts.foes_on_ally
    )


def _shielded(facts: Shielding) -> Battle:
    return _against(facts.knight, *facts.drawn), _against(facts.ally)


def stand_aside(facts: Shielding) -> Node:
    ally = facts.attacks_on(facts.ally_ac, facts.foes_on_ally, "ally_damage")
    return facts.attacks_on_you(facts.knight.horde.count) + ally


def defend(facts: Shielding) -> Node:
    forbid_if(not facts.knight.you.grip.arms.are_razors, "Defending needs a beamrazor.")
    return sum(map(facts.attacks_on_you, facts.drawn), start=NOTHING)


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
    cost = defending["knight_damage"] - aside["knight_damage"]
    price = f"costs you {in_figures(cost)} more ({in_figures(defending['knight_damage'])} in all)"
    if not cost:
        price = "costs you nothing, since the mob on you still makes one attack"
    trade = f"Defending spares your ally {spared} damage a round, and {price}"
    plays = {"aside": "stand aside", "defend": "defend"}
    best, (other,), *_ = contest(odds, aim)
    ours, theirs = (percent(odds.figures[each.name]["both_stand"]) for each in (best, other))
    chances = f"you both come through {ours}, against {theirs} if you {plays[other.name]}"
    reach = f"Keep your razor lit, and your ally within its {GUARDED_METERS} m area"
    last = reach if best.name == "defend" else f"On average {as_it_is}"
    if aim.figures[0] == "both_stand":
        return said(f"{plays[best.name]}: {chances}", trade, last)
    return said(to_the_aim(odds, aim, plays[best.name]), trade, f"Then {chances}", last)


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
        Aim("both", "both come through", ("both_stand", "ally_damage")),
        Aim("save_ally", "spare your ally", ("ally_damage", "knight_damage")),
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
