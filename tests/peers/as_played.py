"""Each game's fullest fight with rolled dice, under one fixed set of habits. Each returns a win."""

from types import SimpleNamespace

from tests.peers.simulation import chance_3d6, feat_roll

ONE_RING = {
    **{"endurance": 20, "fatigue": 10, "hope_points": 2, "change_stance": True, "foes": 2},
    **{"foe_endurance": 9, "allies": 1, "ally_skill": 2, "fights": 2, "rest": 4, "edge": 9},
}


def one_ring_day(rng):
    """Forward unless Weary, then defensive; Hope whenever it helps; knockback from a blow of 9 or
    more, and otherwise absorb."""
    you = SimpleNamespace(endurance=20, hope=2, wounds=0, damaged=False)

    def own_roll(dice, tn, weary, matters):
        """The same dice are read twice, with and without the Body of 5."""
        state = rng.getstate()
        plain = feat_roll(rng, dice, tn, weary)
        rng.setstate(state)
        aided = feat_roll(rng, dice, tn, weary, bonus=5)
        if you.hope and matters(aided) != matters(plain):
            you.hope -= 1
            return aided
        return plain

    def strike(foes, roll):
        if roll.met:
            foes[0] -= 5 + 5 * roll.degree
            if foes[0] <= 0 or (roll.feat >= 10 and not feat_roll(rng, 2, 16).met):
                del foes[0]

    def breaks(roll):
        return roll.feat == 0 and not roll.met

    for _ in range(2):
        foes, stance, owes, recovering = [9, 9], 9, False, False
        while foes:
            if not owes:
                weary, recovering = you.endurance <= 10, False
                stance = 12 if weary else 6
                strike(foes, own_roll(3, stance + 6, weary, lambda roll: roll.met))
            owes = False
            if foes:
                strike(foes, feat_roll(rng, 2, 9 + 6))
            for _ in foes:
                if not (blow := feat_roll(rng, 3, stance + 5)).met:
                    continue
                loss, weary, halved = 5 + 4 * blow.degree, you.endurance <= 10, False
                if loss >= 9:
                    works = (lambda r: r.degree > 0) if recovering else (lambda r: r.met)
                    halved, owes, recovering = works(own_roll(2, 14, weary, works)), True, True
                elif not you.damaged:
                    test = own_roll(3, 14, weary, lambda roll: (roll.degree > 0, breaks(roll)))
                    halved, you.damaged = test.degree, breaks(test)
                you.endurance -= (loss + 1) // 2 if halved else loss
                if blow.feat >= 9:
                    you.wounds += not own_roll(3, 14, weary or you.damaged, lambda r: r.met).met
                if you.endurance <= 0 or you.wounds == 2:
                    return False
        you.endurance = min(20, you.endurance + 4)
    return True


GURPS = {
    **{"edition": "4e", "weapon_skill": 16, "shield_skill": 0, "acrobatics": 12, "hp": 9, "dr": 1},
    **{"high_pain_threshold": True, "weapon_damage": "1d+3", "damage": "1d+1", "foes": 3},
    **{"attack_skill": 13, "foe_hp": 6, "foe_dr": 0, "attack": "flail", "weight_ratio": 3},
    **{"allies": 1, "ally_skill": 12, "ally_damage": "1d"},
}


def gurps_duel(rng):
    """Retreat from the first hit; riposte at −1 against the nearest; otherwise an Acrobatic Dodge,
    else a parry, else a dodge."""
    you = SimpleNamespace(hp=9, now=9, ht=14, dr=1, riposte=0, broken=False)
    foes = [SimpleNamespace(hp=6, now=6, ht=11, dr=0, shock=0) for _ in range(3)]

    def dice(count):
        return sum(rng.randint(1, 6) for _ in range(count))

    def makes(score):
        return dice(3) <= min(max(score, 4), 16)

    def dodge_of(fighter):
        return 4 if 3 * fighter.now < fighter.hp else 8

    def swing(skill, defended, *, deceptive=True):
        """Whether it is critical, whether it hits, and the penalty that it gives."""

        def lands(penalty):
            left = skill - 2 * penalty
            critical = chance_3d6(4 + (left >= 15) + (left >= 16))
            return critical + (chance_3d6(left) - critical) * (1 - defended(penalty))

        penalty = max(range(max(0, skill - 10) // 2 * deceptive + 1), key=lands)
        left, total = skill - 2 * penalty, dice(3)
        return total <= 4 + (left >= 15) + (left >= 16), total <= min(left, 16), penalty

    def is_beaten(target, damage):
        target.now -= (injury := max(0, damage - target.dr))
        target.shock = min(4, getattr(target, "shock", 0) + injury)
        return target.now <= -target.hp or (2 * injury > target.hp and not makes(target.ht))

    def strike(skill, plus, score, **how):
        critical, hit, penalty = swing(skill, lambda less: chance_3d6(score - less), **how)
        if (critical or (hit and not makes(score - penalty))) and is_beaten(
            foes[0], dice(1) + plus
        ):
            del foes[0]

    def defended(less):
        dodge, parry = dodge_of(you) + 3 * retreat - less, 7 - 4 * parries + retreat - less
        nimble = chance_3d6(12) * chance_3d6(dodge + 2) + (1 - chance_3d6(12)) * chance_3d6(
            dodge - 2
        )
        return max(chance_3d6(dodge), nimble * acrobatics, chance_3d6(parry) * (not you.broken))

    while True:
        if you.now <= 0 and not makes(11):
            return False
        if not you.broken:
            strike(16, 3, max(dodge_of(foes[0]) + 3, 10 - you.riposte, 10))  # Dodge, Parry, Block
        you.riposte, you.broken, retreat, acrobatics, parries = 0, False, True, True, 0
        if foes:
            strike(12, 0, max(dodge_of(foes[0]), 9 - 4), deceptive=False)
        for foe in list(foes):
            if foe.now <= 0 and not makes(11):
                del foes[0]
                continue
            (lands, hit, less), foe.shock = swing(13 - foe.shock, defended), 0
            if hit and not lands:
                ripostes = foe is foes[0] and not you.broken
                if ripostes or not (acrobatics or you.broken):
                    lands = not makes(7 - 4 * parries + retreat - less - ripostes)
                    parries += 1
                    you.riposte += ripostes and not lands
                    if not lands and dice(1) <= 2:
                        you.broken, you.riposte = True, 0
                else:
                    flourish = (2 if makes(12) else -2) if acrobatics else 0
                    lands = not makes(dodge_of(you) + 3 * retreat + flourish - less)
                    acrobatics = False
                retreat = False
            if lands and is_beaten(you, dice(1) + 1):
                return False
        if not foes:
            return True


KLOANE = {
    **{"hands": "two", "weapon": "1d6", "move_small_objects": True, "razor_ac": 3, "hp": 12},
    **{"disarming": True, "foes_disarm": True, "foe_attacks": 3, "foes": 3, "foe_hp": 11},
    **{"foe_bonus": 5, "allies": 1, "ally_damage": "1d8", "ally_cleaves": True},
}


def kloane_fight(rng):
    """Under both rules. Disarm on every 20, and fumble on every 1."""
    hp, is_down = 12, False
    foes = [SimpleNamespace(hp=11, disarmed=False) for _ in range(3)]

    def d(sides):
        return rng.randint(1, sides)

    def cleave(damage):
        while foes and damage >= foes[0].hp:
            damage -= foes.pop(0).hp
        if foes:
            foes[0].hp -= damage

    while foes:
        armed = len(foes) - foes[0].disarmed
        foes[0].disarmed = False
        for bonus in [5 + 2] if armed > 1 else [5] * 3 * armed:
            if (face := d(20)) == 20:
                hp, is_down = hp * (d(20) >= 13), True
            elif face > 1 and face + bonus >= 16 - 3 * is_down:
                hp -= d(6)
        if hp <= 0:
            return False
        is_down = False
        for level in 2, 1:
            face = d(20)
            is_down |= face == 1
            if face == 20 and foes and not foes[0].disarmed:
                foes[0].disarmed = True
                del foes[: d(20) < 13]
            elif face + 3 - 2 >= 12:
                cleave((d(6) + level) * (1 + (face == 20)))
        if (face := d(20)) + 3 >= 12:
            cleave(d(8) * (1 + (face == 20)))
    return True
