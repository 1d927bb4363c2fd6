"""House rules and a fight, as a user writes them. It is also a file for `--rules`."""

from rules_explorer.rules import (
    HouseRule,
    Number,
    Option,
    Outcome,
    Score,
    amount,
    choose,
    fight,
    roll,
    saves,
    strike_roll,
)


def staggering_knockback(given):
    return given.usual().then(lambda outcome: Outcome(staggered=outcome["halved"]))


def staggered_attack(given):
    attack = given.usual(modifier=-given.stagger_penalty * given.staggered)
    return attack + Outcome(staggered=-given.staggered)


stagger = HouseRule(
    "stagger",
    "Staggering knockback",
    "one_ring",
    text="A knockback that works also gives that foe a penalty on its next attack.",
    replaces={"knockback": staggering_knockback, "foes_attack": staggered_attack},
    dials=[Number("stagger_penalty", "Penalty when staggered", 2, 0, 6)],
    remembers_of_a_foe=["staggered"],
)


def brace(given):
    test = given.roll("Athletics", given.athletics, Score("TN", given.brace_tn))
    return test.case("success", lambda roll: roll.met, saves("third")).otherwise("failure")


bracing = HouseRule(
    "bracing",
    "Bracing",
    "one_ring",
    text="Roll Athletics to save a third of a blow, at no cost.",
    options=[Option("brace", "Brace", brace)],
    dials=[Number("brace_tn", "TN to brace", 12, 6, 20)],
)


def glancing_parry(given):
    return (
        roll("Parry", "3d6", given.score)
        .case("made", lambda total: total <= given.needs, Outcome(works=True))
        .case("missed by 1", lambda total: total == given.needs + 1, saves("half"))
        .otherwise("failed")
    )


glancing = HouseRule("glancing", "Glancing parries", "gurps", replaces={"parry": glancing_parry})


def attack(bonus, armor_class, dice, harm):
    needed = Score("Armor Class", armor_class).plus("bonus", -bonus)
    damage = amount("Damage", dice, lambda total: Outcome(**{harm: total}))
    return strike_roll("Attack", needed, hit=damage)


def your_turn(given):
    swing = choose(
        "Which attack?",
        careful_attack=attack(5, given.foe_ac, "1d8+3", "dealt"),
        power_attack=attack(2, given.foe_ac, "1d8+7", "dealt"),
    )
    heal = amount("Second wind", "1d10+2", lambda total: Outcome(regained=total, winds=1))
    return choose("Before you attack?", press_on=swing, second_wind=heal + swing)


duel = fight(
    "duel",
    "Will my fighter win?",
    inputs=[
        Number("hp", "Your hit points", 20, 1, 60),
        Number("ac", "Your Armor Class", 16, 8, 24),
        Number("foe_hp", "Foe's hit points", 30, 1, 90),
        Number("foe_ac", "Foe's Armor Class", 13, 8, 24),
    ],
    you="hp",
    foe="foe_hp",
    your_turn=your_turn,
    foes_turn=lambda given: attack(4, given.ac, "1d10+2", "taken"),
    uses={"winds": 1},
)
