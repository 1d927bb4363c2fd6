"""Whole battles with rolled dice, from the rule texts alone. Only the choices are asked for."""

from itertools import count
from types import SimpleNamespace

from tests.peers.simulation import chance_3d6, feat_roll


def battle(heroes, *, foes_first):
    """Plays it to a win or to the end of a round with a fall. Returns the rounds."""
    for rounds in count(1):
        fighting = [hero for hero in heroes if hero.foes]
        free = [hero for hero in heroes if not hero.foes and hero.can_help]
        for hero in fighting:
            hero.helpers = free if hero is fighting[0] else []
            turns = [hero.attack, *(lambda e=e, h=hero: e.help(h) for e in hero.helpers)]
            for turn in [hero.be_attacked, *turns] if foes_first else [*turns, hero.be_attacked]:
                if hero.foes and not hero.is_down:
                    turn()
        if any(hero.is_down for hero in heroes) or not any(hero.foes for hero in heroes):
            return rounds
    raise AssertionError("the count never ends")


class Hero:
    """`sheet` and each of `groups` have every input. `choose` gets the hero and what he sees."""

    can_help, is_down = True, False

    def __init__(self, rng, sheet, groups, choose):
        self.rng, self.me, self.choose = rng, SimpleNamespace(**sheet), choose
        self.foes = [
            SimpleNamespace(**group, group=number, lost=0)
            for number, group in enumerate(groups)
            for _ in range(group["foes"])
        ]
        self.all_foes = len(self.foes)
        self.ready()

    def dice(self, text):
        number, _, rest = text.replace("-", "+-").partition("d")
        sides, _, plus = rest.partition("+")
        return sum(self.rng.randint(1, int(sides or 6)) for _ in range(int(number))) + int(
            plus or 0
        )

    def place_of(self, foe):
        return self.all_foes - len(self.foes) + [each is foe for each in self.foes].index(True)


class Ringbearer(Hero):
    """Under v1.0, in the open stance."""

    def ready(self):
        self.left, self.wounds = self.me.endurance, 0
        self.damaged = self.owes = self.recovering = False

    is_down = property(lambda self: self.left <= 0 or self.wounds == 2)
    is_wounded = property(lambda self: self.wounds > 0)
    is_weary = property(lambda self: self.left <= self.me.fatigue)

    def attack(self):
        if not self.owes:
            self.recovering = False
            self.help(self)
        self.owes = False

    def help(self, friend):
        me, foe = self.me, friend.foes[0]
        if (roll := feat_roll(self.rng, me.skill, 9 + foe.foe_parry, self.is_weary)).met:
            foe.lost += me.weapon_damage + roll.degree * me.body
            pierces = roll.feat >= me.weapon_edge
            if foe.lost >= foe.foe_endurance or (
                pierces and not feat_roll(self.rng, foe.foe_armor, me.weapon_injury).met
            ):
                del friend.foes[0]

    def be_attacked(self):
        me, rng = self.me, self.rng
        for foe in self.foes:
            if self.is_down or not (roll := feat_roll(rng, foe.foe_skill, 9 + me.parry)).met:
                continue
            loss, pierces = foe.damage + roll.degree * foe.attribute_level, roll.feat >= foe.edge
            way, weary, halved = self.choose(self, foe, loss, pierces), self.is_weary, False
            if way == "knockback":
                test = feat_roll(rng, me.athletics, 10 + foe.attribute_level, weary)
                halved = test.degree if self.recovering else test.met
                self.owes = self.recovering = True
            elif way == "absorb":
                test = feat_roll(rng, me.armor, foe.injury, weary, me.helm)
                halved, self.damaged = test.degree, test.feat == 0 and not test.met
            self.left -= (loss + 1) // 2 if halved else loss
            if pierces:
                self.wounds += not feat_roll(
                    rng, me.armor, foe.injury, weary or self.damaged, me.helm
                ).met


class Knight(Hero):
    """Under both rules, with one attack a round."""

    def ready(self):
        self.left, self.stumbled, self.razor_is_down = self.me.hp, False, False

    is_down = property(lambda self: self.left <= 0)
    is_wounded = property(lambda self: 2 * self.left <= self.me.hp)

    def attack(self):
        stumbled, self.stumbled, self.razor_is_down = self.stumbled, False, False
        if not stumbled and self.help(self) == 1:
            self.razor_is_down = self.me.move_small_objects and self.choose(self) == "fumble"
            self.stumbled = not self.razor_is_down

    def help(self, friend):
        me, foes, face = self.me, friend.foes, self.rng.randint(1, 20)
        first = foes[0]
        if face == 20 or (face > 1 and face + me.attack_bonus + me.style_bonus >= first.foe_ac):
            damage = self.dice(me.damage) * (2 if face == 20 and not first.foes_psychic else 1)
            while damage > 0 and foes and foes[0].group == first.group:
                foes[0].lost += damage
                if (damage := foes[0].lost - foes[0].foe_hp) >= 0:
                    del foes[0]
                damage *= me.arms == "razors" and not first.foes_psychic
        return face

    def be_attacked(self):
        ac = self.me.ac - self.me.razor_ac * self.razor_is_down
        for group in {foe.group for foe in self.foes}:
            foe, *mob = (each for each in self.foes if each.group == group)
            for _ in range(1 if mob else foe.foe_attacks):
                face = self.rng.randint(1, 20)
                if face == 20 or (face > 1 and face + foe.foe_bonus + 2 * bool(mob) >= ac):
                    self.left -= self.dice(foe.foe_damage)


class Swordsman(Hero):
    """Under the house page, with room to retreat, against foes of under 20 HP and no shield."""

    def ready(self):
        me = self.me
        self.body = SimpleNamespace(
            **{name: vars(me)[name] for name in ("hp", "ht", "dr", "speed", "weapon", "bonus")},
            **{"lost": me.hp_lost, "skill": me.weapon_skill, "shock": 0},
            **{"shield": me.shield_skill, "load": me.encumbrance, "plus": me.enhanced_parry},
        )
        for foe in self.foes:
            vars(foe).update(
                {name: vars(foe)[f"foe_{name}"] for name in ("hp", "ht", "dr", "speed")}
            )
            vars(foe).update(weapon=foe.foe_weapon, skill=foe.attack_skill, shock=0)
            steps = sum(abs(foe.height) >= feet for feet in (3, 4, 5))
            vars(foe).update(
                bonus=0, shield=0, load=0, plus=0, slope=steps if foe.height > 0 else -steps
            )
        self.riposte = 0

    left = property(lambda self: self.body.hp - self.body.lost)
    can_help = property(lambda self: self.left > 0)
    is_wounded = property(lambda self: self.is_down or 3 * self.left < self.body.hp)

    def makes(self, score):
        return self.dice("3d") <= min(max(score, 4), 16)

    def scores(self, who, *, retreat, blocks=0, parries=0):
        dodge = int(who.speed) + 3 + who.bonus
        dodge = (dodge + 1) // 2 if 3 * (who.hp - who.lost) < who.hp else dodge
        nimble = who.weapon == "fencing"
        parry = 2 * who.skill // 3 if nimble or who.weapon == "staff" else who.skill // 2
        parry += who.plus + who.bonus - (who.weapon == "knife") - parries * (2 if nimble else 4)
        found = {
            "dodge": dodge - who.load + 3 * retreat,
            "parry": parry + retreat * (1 + 2 * nimble),
        }
        if who.shield:
            found["block"] = who.shield // 2 + who.bonus + retreat - 5 * blocks
        return found

    def swing(self, skill, defended, *, deceptive=True):
        """Whether it is critical, whether it hits, and the penalty that it gives."""

        def lands(penalty):
            left = skill - 2 * penalty
            critical = chance_3d6(4 + (left >= 15) + (left >= 16))
            return critical + (chance_3d6(left) - critical) * (1 - defended(penalty))

        penalty = max(range(max(0, skill - 10) // 2 * deceptive + 1), key=lands)
        left, total = skill - 2 * penalty, self.dice("3d")
        return total <= 4 + (left >= 15) + (left >= 16), total <= min(left, 16), penalty

    def beats(self, target, dice, kind):
        through = max(0, max(self.dice(dice), kind != "crushing") - target.dr)
        injury = through * {"crushing": 2, "cutting": 3, "impaling": 4}[kind] // 2
        target.lost += injury
        target.shock = min(4, target.shock + injury)
        is_major = 2 * injury > target.hp
        return target.lost >= 2 * target.hp or (is_major and not self.makes(target.ht))

    def strike(self, friend, skill, score, **how):
        critical, hit, less = self.swing(skill, lambda less: chance_3d6(score - less), **how)
        lands = critical or (hit and not self.makes(score - less))
        if lands and self.beats(friend.foes[0], self.me.weapon_damage, self.me.weapon_type):
            del friend.foes[0]

    def attack(self):
        body, riposte, shock = self.body, self.riposte, self.body.shock
        self.riposte = body.shock = 0
        if self.left <= 0 and not self.makes(body.ht):
            self.is_down = True
            return
        found = self.scores(self.foes[0], retreat=True)
        best = max(found["parry"] - riposte, found["dodge"] - riposte // 2)
        self.strike(self, body.skill - shock, best - self.foes[0].slope)

    def help(self, friend):
        busy = self.scores(friend.foes[0], retreat=False, blocks=1, parries=1)
        self.strike(friend, self.body.skill, max(busy.values()), deceptive=False)

    def be_attacked(self):
        self.used = used = SimpleNamespace(retreat=False, acrobatics=False, blocks=0, parries=0)

        def found(retreat):
            level = self.scores(
                self.body, retreat=retreat, blocks=used.blocks, parries=used.parries
            )
            return {defense: score + foe.slope for defense, score in level.items()}

        def defended(less):
            scores, skill = found(not used.retreat), self.me.acrobatics * (not used.acrobatics)
            made, dodge = chance_3d6(skill), scores["dodge"] - less
            flourish = made * chance_3d6(dodge + 2) + (1 - made) * chance_3d6(dodge - 2)
            return max(chance_3d6(max(scores.values()) - less), flourish * bool(skill))

        for foe in list(self.foes):
            if foe.lost >= foe.hp and not self.makes(foe.ht):
                del self.foes[0]
                continue
            lands, hit, less = self.swing(foe.skill - foe.shock, defended)
            if hit and not lands:
                retreats, defense, riposte = self.choose(self, foe)
                score = found(retreats)[defense.removeprefix("acrobatic_")] - less - riposte
                if defense == "acrobatic_dodge":
                    score += 2 if self.makes(self.me.acrobatics) else -2
                lands = not self.makes(score)
                self.riposte += riposte * (not lands)
                used.retreat |= retreats
                used.acrobatics |= defense == "acrobatic_dodge"
                used.blocks += defense == "block"
                used.parries += defense == "parry"
            foe.shock = 0
            if lands and self.beats(self.body, foe.damage, foe.damage_type):
                self.is_down = True
                return
