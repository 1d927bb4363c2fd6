"""Fights played out with rolled dice, from the rule texts alone."""

from collections import Counter
from itertools import accumulate, count, product
from types import SimpleNamespace


def feat_roll(rng, dice, tn, weary=False, bonus=0):
    feat, faces = rng.randrange(12), [rng.randint(1, 6) for _ in range(dice)]
    total = feat + bonus + sum(face for face in faces if face > 3 or not weary)
    met = feat == 11 or total >= tn
    return SimpleNamespace(feat=feat, met=met, degree=min(faces.count(6), 2) * met)


def one_ring_fight(rng, inputs, choose):
    """`choose(hero, loss, pierces)` says how each hit is taken. Returns the hero at the end."""
    g = SimpleNamespace(**inputs)
    stance = {"forward": 6, "open": 9, "defensive": 12}[g.stance]
    hero = SimpleNamespace(
        endurance=g.endurance,
        wounds=0,
        damaged=False,
        owed=0,
        recovering=False,
        won=False,
        rounds=0,
    )
    hero.foes, hero.foe_endurance, hero.attacks_left = g.foes, g.foe_endurance, 0

    def attack():
        if hero.owed:
            hero.owed -= 1
            return
        hero.recovering = False
        roll = feat_roll(rng, g.skill, stance + g.foe_parry, hero.endurance <= g.fatigue)
        if roll.met:
            hero.foe_endurance -= g.weapon_damage + roll.degree * g.body
            wounded = (
                roll.feat >= g.weapon_edge and not feat_roll(rng, g.foe_armor, g.weapon_injury).met
            )
            if wounded or hero.foe_endurance <= 0:
                hero.foes, hero.foe_endurance = hero.foes - 1, g.foe_endurance

    def be_attacked():
        roll = feat_roll(
            rng, g.foe_skill, stance + g.parry, bonus=g.attribute_level * g.foe_favored
        )
        if not roll.met:
            return
        loss, pierces = g.damage + roll.degree * g.attribute_level, roll.feat >= g.edge
        weary, was_damaged = hero.endurance <= g.fatigue, hero.damaged
        way, halved = choose(hero, loss, pierces), False
        if way == "knockback":
            test = feat_roll(rng, g.athletics, 10 + g.attribute_level, weary)
            halved = test.degree if hero.recovering else test.met
            if not (g.great_keeps_balance and test.degree):
                hero.owed, hero.recovering = hero.owed + 1 if g.lost_turns_stack else 1, True
        elif way == "absorb":
            test = feat_roll(rng, g.armor, g.injury, weary, g.helm)
            halved, hero.damaged = test.degree, test.feat == 0 and not test.met
        hero.endurance -= (loss + 1) // 2 if halved else loss
        damaged = hero.damaged if g.breaks_before_wound else was_damaged
        hero.wounds += (
            pierces and not feat_roll(rng, g.armor, g.injury, weary or damaged, g.helm).met
        )

    while True:
        hero.rounds += 1
        if g.first == "hero":
            attack()
        for hero.attacks_left in range(hero.foes, 0, -1):  # noqa: B020
            be_attacked()
            if hero.endurance <= 0 or hero.wounds == 2:
                return hero
        if g.first == "foes" and hero.rounds != g.hold_out:
            attack()
        if not hero.foes or hero.rounds == g.hold_out:
            hero.won = True
            return hero


def kloane_fight(rng, foes, mob, cleave):
    """The default Knight against pirates. Returns his hit points at the end."""

    def hits(face, bonus, ac):
        return face == 20 or (face > 1 and face + bonus >= ac)

    hp, pirates, stumbled = 14, [5] * foes, False
    while pirates:
        for bonus in [3] if mob and len(pirates) > 1 else [1] * len(pirates):
            hp -= rng.randint(1, 6) * hits(rng.randint(1, 20), bonus, 16)
        if hp <= 0:
            return 0
        face = 0 if stumbled else rng.randint(1, 20)
        stumbled = face == 1
        damage = (
            hits(face, 3, 12) * (rng.randint(1, 8) + rng.randint(1, 8) + 3) * (1 + (face == 20))
        )
        while pirates and damage >= pirates[0]:
            damage = (damage - pirates.pop(0)) * cleave
        if pirates:
            pirates[0] -= damage
    return hp


THREE_DICE = Counter(map(sum, product(range(1, 7), repeat=3)))
WAYS_AT_MOST = dict(zip(range(3, 19), accumulate(THREE_DICE[n] for n in range(3, 19)), strict=True))


def chance_3d6(score):
    return WAYS_AT_MOST[min(max(score, 4), 16)] / 216


def gurps_duel(rng, you, foe, choose):
    """Under the house page, with crushing 2d+1 and every trick. Returns the rounds, and your
    HP if you won.

    `choose(your_hp, foes_hp, shock)` gives your defense and the size of its riposte.
    """
    you, foe = (SimpleNamespace(**each, now=each["hp"], shock=0, riposte=0) for each in (you, foe))

    def dice(count):
        return sum(rng.randint(1, 6) for _ in range(count))

    def makes(score):
        return dice(3) <= min(max(score, 4), 16)

    def scores(target, deception, riposte):
        dodge = int(target.speed) + 3
        dodge = (dodge + 1) // 2 if 3 * target.now < target.hp else dodge
        parry = 2 * target.skill // 3 + 3 if target.fencing else target.skill // 2 + 1
        found = {"dodge": dodge + 3 - riposte // 2, "parry": parry - riposte}
        if target.shield:
            found["block"] = target.shield // 2 + 1 - riposte // 2
        if target.acrobatics:
            found["acrobatic_dodge"] = found["dodge"]
        return {name: score - deception for name, score in found.items()}

    def works(target, name, score):
        if name != "acrobatic_dodge":
            return chance_3d6(score)
        made = chance_3d6(target.acrobatics)
        return made * chance_3d6(score + 2) + (1 - made) * chance_3d6(score - 2)

    def critical_on(skill):
        return 4 + (skill >= 15) + (skill >= 16)

    def attack(attacker, target):
        """Whether it ends the duel."""
        shock, riposte, attacker.shock, attacker.riposte = attacker.shock, attacker.riposte, 0, 0
        skill = attacker.skill - shock

        def lands(deception):
            left = skill - 2 * deception
            stopped = max(
                works(target, *each) for each in scores(target, deception, riposte).items()
            )
            critical = chance_3d6(critical_on(left))
            return critical + (chance_3d6(left) - critical) * (1 - stopped)

        deception = max(range(max(0, skill - 10) // 2 + 1), key=lands)
        skill, roll = skill - 2 * deception, dice(3)
        if roll > min(skill, 16):
            return False
        if roll > critical_on(skill):
            found = scores(target, deception, riposte)
            name, penalty = max(found, key=lambda each: works(target, each, found[each])), 0
            if target is you:
                name, penalty = choose(you.now, foe.now, shock)
            swing = (2 if makes(target.acrobatics) else -2) if name == "acrobatic_dodge" else 0
            if makes(found[name] + swing - penalty):
                target.riposte = penalty
                return False
        injury = max(0, dice(2) + 1 - target.dr)
        target.now, target.shock = target.now - injury, min(4, injury // max(1, target.hp // 10))
        return target.now <= -target.hp or (2 * injury > target.hp and not makes(target.ht))

    for rounds in count(1):
        for attacker, target in (you, foe), (foe, you):
            if attacker.now <= 0 and not makes(attacker.ht):
                return rounds, you.now if target is you else None
            if attack(attacker, target):
                return rounds, you.now if attacker is you else None
    raise AssertionError("the count never ends")
