"""A One Ring battle to its end with rolled dice, as a game master would write it for himself.

It is under v1.0, and everyone absorbs while his armor is whole. Nobody has Hope.
"""

from types import SimpleNamespace

STANCES = {"forward": 6, "open": 9, "defensive": 12, "rearward": 12}


def roll(rng, dice, tn, weary=False, bonus=0):
    """The Feat die, whether the roll succeeds, and its icons up to two."""
    feat, total, icons = int(rng.random() * 12), bonus, 0
    for _ in range(dice):
        face = int(rng.random() * 6) + 1
        total += face if face > 3 or not weary else 0
        icons += face == 6
    met = feat == 11 or feat + total >= tn
    return feat, met, min(icons, 2) * met


def attack(rng, hero, line):
    me, foe = hero.sheet, line[0]
    weary, it = hero.left <= me.fatigue, foe.sheet
    feat, met, icons = roll(rng, me.skill, STANCES[me.stance] + it.foe_parry, weary)
    if met:
        foe.left -= me.weapon_damage + icons * me.body
        if feat >= me.weapon_edge:
            armor = roll(rng, it.foe_armor, me.weapon_injury)
            foe.wounds += not armor[1]
        if foe.wounds + (foe.left <= 0) > it.great_size:
            del line[0]


def be_attacked(rng, hero, foe):
    me, it = hero.sheet, foe.sheet
    bonus = it.attribute_level * it.foe_favored
    feat, met, icons = roll(rng, it.foe_skill, STANCES[me.stance] + me.parry, bonus=bonus)
    if not met:
        return
    loss, weary = it.damage + icons * it.attribute_level, hero.left <= me.fatigue
    if not hero.damaged:
        die, absorbed, halved = roll(rng, me.armor, it.injury, weary, me.helm)
        hero.damaged = die == 0 and not absorbed
        loss = (loss + 1) // 2 if halved else loss
    hero.left -= loss
    if feat >= it.edge:
        hero.wounds += not roll(rng, me.armor, it.injury, weary or hero.damaged, me.helm)[1]
    hero.stands = hero.left > 0 and hero.wounds < 2


def battle(rng, heroes):
    """Returns the rounds."""
    rounds = 0
    while any(hero.line for hero in heroes) and (standing := [h for h in heroes if h.stands]):
        rounds += 1
        in_reach = [hero for hero in standing if hero.sheet.stance != "rearward"] or standing
        for hero in heroes:
            while hero.line and not hero.stands:
                min(in_reach, key=lambda each: len(each.line)).line.append(hero.line.pop(0))
        front = next(hero for hero in standing if hero.line).line
        for hero, line in sorted(
            ((h, h.line or front) for h in standing), key=lambda e: not e[0].line
        ):
            if line:
                attack(rng, hero, line)
        for hero in standing:
            for foe in hero.line:
                if hero.stands:
                    be_attacked(rng, hero, foe)
    return rounds


def day(rng, sheets, encounters, rest=0):
    """Each encounter has every hero's foes. Returns who is down, and the rounds."""
    heroes = [
        SimpleNamespace(sheet=sheet, left=sheet.endurance, wounds=0, damaged=False, stands=True)
        for sheet in sheets
    ]
    rounds = 0
    for lines in encounters:
        for hero, line in zip(heroes, lines, strict=True):
            hero.line = [SimpleNamespace(sheet=it, left=it.foe_endurance, wounds=0) for it in line]
        rounds += battle(rng, heroes)
        for hero in heroes:
            hero.left = min(hero.left + rest, hero.sheet.endurance)
    return [not hero.stands for hero in heroes], rounds


def cast(lineup, then, defaults):
    """The sheets and the encounters of a reference case."""

    def sheet(inputs):
        return SimpleNamespace(**defaults | inputs)

    def line(groups):
        return [sheet(group) for group in groups for _ in range(group.get("foes", 1))]

    encounters = [[groups for _, groups in lineup], *then]
    return [sheet(hero) for hero, _ in lineup], [list(map(line, each)) for each in encounters]
