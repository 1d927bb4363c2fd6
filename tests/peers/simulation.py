"""Fights played out with rolled dice, from the rule texts alone."""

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
