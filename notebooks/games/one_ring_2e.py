"""The One Ring, second edition: a whole game in one file, to read and to copy.

    rules-explorer app --rules one_ring_2e.py

The rules are Free League's, as public virtual tabletops play them; this is an unofficial fan tool.
Left out: Hate, abilities, Shadow, combat tasks, ranged combat, Fend Off and Shield Thrust.
Our ruling: each icon of a foe's adds its Attribute level to the blow.
"""

from typing import Annotated, NamedTuple

from rules_explorer.rules import (
    NOTHING,
    Gear,
    GearSlot,
    Line,
    Mark,
    Outfit,
    Score,
    Side,
    Upgrade,
    choose,
    feat_roll,
    game,
    knowing,
    like,
    number,
    record,
    replaceable,
    roll,
)

STANCES = {"open": "Open", "forward": "Forward", "defensive": "Defensive"}
PIERCES = 10
"""On the Feat die, where the good icon counts 11 and the bad one 0, for heroes and foes alike."""
MOST_DICE = 8


# What a fighter is. A field with `foe=` is on the foe's sheet too, as foe_strength and so on.


@record(Side.YOU)
class Sheet:
    endurance: int = number("Endurance", 25, 1, 45, foe=like(default=12, high=120))
    skill: int = number(
        "Weapon skill", 2, 0, 6, foe=like(), line=Line("Weapon skill", also="proficiency, skill")
    )
    armor: int = number(
        "Armor dice", 2, 0, 6, help="With any helm.", foe=like(), line=Line("Armor", "protection")
    )
    strength: int = number(
        "Strength",
        5,
        1,
        12,
        foe=like(label="Attribute level", default=3, line=Line("Attribute level", "attribute")),
    )
    load: int = number("Load", 12, 0, 45, help="You are Weary at this Endurance or less.")
    parry: int = number(
        "Parry", 15, 10, 25, help="With any shield.", foe=like(default=0, low=0, high=6, help="")
    )
    damage: int = number("Damage", 4, 0, 12, foe=like(default=3))
    injury: int = number("Injury", 16, 10, 24, foe=like())
    pierce: int = number("Pierce", 1, 0, 3, help="Axes 0, swords 1, bows 2, spears 3.")
    hope_points: int = number("Hope to spend", 0, 0, 10)
    might: int = number(
        "Might", 1, 1, 3, name="foe_might", side=Side.FOE, help="Its attacks, and its Wounds."
    )


class Condition(NamedTuple):
    wounds: Annotated[
        int, Mark("Wounds", most=2, lasts=True, on="once you are Wounded", foes="Foe's Wounds")
    ] = 0
    stance: Annotated[str, Mark("Stance", choices=STANCES)] = "open"
    knocked_back: Annotated[bool, Mark("Knocked back", on="when you are knocked back")] = False


# The dice.


def is_weary(fighter):
    return not fighter.is_foe and fighter.endurance_left <= fighter.load


def skill_roll(name, fighter, dice, target, **how):
    dice = min(max(dice, 0), MOST_DICE)
    return feat_roll(name, dice, target, weary=is_weary(fighter), **how)


def with_hope(you, question, rolled):
    """`rolled` is told how many dice Hope adds. He decides before he rolls."""
    if not you.hope_points_left:
        return rolled(0)
    return choose(question, keep_it=rolled(0), spend_Hope=you.spends("hope_points") + rolled(1))


def attack_roll(fighter, dice, target, landed):
    """`landed` is told a hit's icons, and how far its Feat die is short of piercing."""
    cases = skill_roll("Attack", fighter, dice, target, in_full=True)
    for icons in range(max(dice, 0) + 1):
        hit = "hit" + f" with {icons} T" * (icons > 0)
        cases = cases.case(f"piercing {hit}", hits(icons, 0, 0), landed(icons, 0))
        reach = 0 if fighter.is_foe else min(icons * fighter.pierce, PIERCES - 1)
        for short in range(1, reach + 1):
            label = f"{hit}, Feat die {PIERCES - short}"
            cases = cases.case(label, hits(icons, short, short), landed(icons, short))
        cases = cases.case(hit, hits(icons, 1, PIERCES), landed(icons, PIERCES))
    return cases.otherwise("miss")


def hits(icons, least_short, most_short):
    def fits(throw):
        short = max(0, PIERCES - throw.feat_die)
        return throw.met and throw.icons == icons and least_short <= short <= most_short

    return fits


@replaceable
def protection(fighter, injury, wounded, more_dice=0):
    test = skill_roll("Protection", fighter, fighter.armor + more_dice, Score("Injury", injury))
    return test.case("held", lambda throw: throw.met).otherwise("failed", wounded)


# The hero's turn.


def your_turn(you, foe, table):
    """He picks a stance each round, even one whose attack he has lost."""
    dice = {"open": 0, "forward": 1, "defensive": -table.foes_standing}
    return choose(
        "Which stance?",
        **{
            f"{stance} stance": you.becomes(stance=stance, knocked_back=False)
            + (NOTHING if you.knocked_back else your_attack(you, foe, you.skill + more))
            for stance, more in dice.items()
        },
    )


@replaceable
def your_attack(you, foe, dice):
    target = Score("TN", 20).plus("Strength", -you.strength).plus("Parry", foe.parry)
    wounded = foe.falls() if foe.wounds + 1 >= foe.might else foe.becomes(wounds=foe.wounds + 1)
    pierced = protection(foe, you.injury, wounded)

    def landed(icons, short):
        heavy = foe.loses(you.damage + icons * you.strength)
        if short == 0:
            return heavy + pierced
        if short == PIERCES:  # the Eye has no number to add to, and others are out of reach
            return heavy
        needed = -(-short // you.pierce)
        piercing = foe.loses(you.damage + (icons - needed) * you.strength) + pierced
        return choose("What do your icons buy?", heavy_blow=heavy, pierce=piercing)

    return with_hope(
        you, "Hope on your attack?", lambda more: attack_roll(you, dice + more, target, landed)
    )


# A foe's turn. It has one of these for each point of Might.


def foes_turn(foe, you, table):
    dice = foe.skill + {"open": 0, "forward": 1, "defensive": -1}[you.stance]
    test = with_hope(
        you, "Hope on Protection?", lambda more: protection(you, foe.injury, wound(you), more)
    )

    def landed(icons, short):
        blow, piercing = foe.damage + icons * foe.strength, short == 0
        taken = knowing(blow=blow, piercing=piercing) + take_the_blow(you, foe, blow)
        return taken + test if piercing else taken

    return attack_roll(foe, dice, Score("Parry", you.parry), landed)


@replaceable
def take_the_blow(you, foe, blow):
    """Once a round, he may give up his next attack to halve one."""
    if you.knocked_back:
        return you.loses(blow)
    halved = you.loses((blow + 1) // 2) + you.becomes(knocked_back=True)
    return choose("How do you take it?", stand=you.loses(blow), be_knocked_back=halved)


def wound(you):
    if you.wounds:
        return you.falls()
    severity = roll("Severity", "1d12").case("grievous", lambda face: face == 1, you.falls())
    return severity.otherwise("not grievous", you.becomes(wounds=1))


# The examples are invented, and are no official statistics.

# What a hero can carry and buy, for `improve`. The weight of gear is added to his Load.

ARMORS = [
    Gear("no armor", {"armor": 0}),
    Gear("leather shirt", {"armor": 1}, weight=3),
    Gear("leather corslet", {"armor": 2}, weight=6),
    Gear("mail shirt", {"armor": 3}, weight=9),
    Gear("coat of mail", {"armor": 4}, weight=12),
    Gear("coat of mail and helm", {"armor": 5}, weight=16),
]
WEAPONS = [
    Gear("short sword", {"damage": 3, "injury": 16, "pierce": 1}, weight=1),
    Gear("sword", {"damage": 4, "injury": 16, "pierce": 1}, weight=2),
    Gear("spear", {"damage": 4, "injury": 14, "pierce": 3}, weight=3),
    Gear("axe", {"damage": 5, "injury": 18, "pierce": 0}, weight=2),
]
OUTFIT = Outfit(
    slots=[
        GearSlot("armor", ARMORS, unlisted=lambda hero: 16),
        GearSlot(
            "weapon",
            WEAPONS,
            unlisted=lambda hero: 2,
            proviso="Another weapon is used at the same skill.",
        ),
    ],
    load="load",
    upgrades=[Upgrade("proficiency", {"skill": 1}, {1: 4, 2: 8, 3: 12, 4: 20, 5: 26, 6: 30})],
    currency="Adventure points",
)

GAME = game(
    "one_ring_2e",
    "The One Ring, second edition",
    sheet=Sheet,
    condition=Condition,
    points="endurance",
    uses=["hope_points"],
    steps="might",
    your_turn=your_turn,
    foes_turn=foes_turn,
    heroes={
        "Ranger": {"strength": 6, "endurance": 26, "load": 11, "parry": 16, "damage": 5},
        "Dwarf": {"strength": 7, "endurance": 29, "load": 20, "armor": 5, "damage": 6, "pierce": 0},
        "Burglar": {
            "strength": 3,
            "endurance": 21,
            "load": 6,
            "parry": 18,
            "armor": 1,
            "damage": 3,
        },
    },
    foes={
        "Orc": {"endurance": 12, "strength": 3, "parry": 1, "skill": 3},
        "Warg": {"endurance": 16, "strength": 4, "parry": 2, "armor": 1, "skill": 3, "damage": 4},
        "Troll": {"endurance": 40, "strength": 6, "armor": 3, "skill": 2, "damage": 6, "might": 2},
    },
    credits="The One Ring, second edition, is published by Free League.",
    outfit=OUTFIT,
)
