"""Long fights with all that a table does to them. After every step, the page must show what an
independent tally has. The tally knows the rules' own words, and reads only the screen."""

import re
from dataclasses import dataclass
from random import Random

import pytest

from rules_explorer.characters.files import characters_in
from tests.play.phone import Phone
from tests.tiers import slow

UNTIDY = [
    *("join", "fell", "hurt", "points", "remove", "target", "raise"),
    *("harm", "heal", "reload", "swap", "undone"),
]


@dataclass(eq=False)
class Fighter:
    kind: str
    full: int
    damage: int = 0
    number: int = 0
    is_out: bool = False
    is_gone: bool = False
    wounded: bool = False
    owes_a_turn: bool = False
    shock: int = 0

    def __post_init__(self):
        self.left = self.full


class Tally:
    """One hero's fight."""

    mobs = False

    def __init__(self, table, name, kind):
        self.table, self.hero = table, Fighter(name, self.heroes[name])
        self.foes, self.line, self.wanted = [], [], None
        self.to_act = None
        """The foes who have yet to act, or None in the hero's turn."""
        self.has_acted = False
        self.join(kind)
        self.join(kind)

    def floor(self, who):
        return 0

    @property
    def is_over(self):
        return self.hero.is_out or not self.line

    @property
    def target(self):
        return self.wanted if self.wanted in self.line else self.line[0]

    def join(self, kind):
        self.foes.append(foe := Fighter(kind, *self.kinds[kind], number=len(self.foes) + 1))
        self.enter(foe)

    def enter(self, foe):
        if not self.line:
            self.to_act = None
        alike = [at for at, each in enumerate(self.line) if self.mobs and each.kind == foe.kind]
        self.line.insert(place := alike[-1] + 1 if alike else len(self.line), foe)
        if self.to_act and (not self.has_acted or place > self.line.index(self.to_act[0])):
            self.to_act = self.line[self.line.index(self.to_act[0]) :]

    def lose(self, who, amount):
        who.left = max(who.left - amount, self.floor(who) if who is not self.hero else -999)
        who.is_out |= who.left <= self.floor(who)

    def settle(self):
        """Those who are out leave the line, and turns with nothing to tell pass."""
        self.line = [each for each in self.line if not each.is_out]
        if self.to_act is not None:
            self.to_act = [each for each in self.to_act if not each.is_out] or None
            self.has_acted = bool(self.to_act) and self.to_act[0] is not self.line[0]
        if self.line and not (self.to_act and self.has_acted):
            first, self.wanted = self.target, None
            self.line.sort(key=lambda each: each is not first)
            kinds = [each.kind for each in self.line]
            self.line.sort(key=lambda each: kinds.index(each.kind) * self.mobs)
            self.to_act = self.to_act and list(self.line)
        if self.to_act is None and self.hero.owes_a_turn and not self.is_over:
            self.hero.owes_a_turn, self.to_act, self.has_acted = False, list(self.line), False

    def name_of(self, foe):
        alike = [each for each in self.foes if each.kind == foe.kind]
        return f"{foe.kind} {alike.index(foe) + 1}" if len(alike) > 1 else foe.kind

    def turn(self):
        if self.to_act is None:
            self.attack(self.line[0])
            self.to_act = list(self.line)
            return
        foe = self.to_act[0]
        mob = [each for each in self.to_act if each.kind == foe.kind] if self.mobs else [foe]
        who = "The mob" if len(mob) > 1 else self.name_of(foe)
        assert f"{who} attacks" in self.table.advice
        self.be_attacked(foe)
        self.to_act = self.to_act[len(mob) :]

    def by_hand(self, who, amount):
        self.lose(who, amount)

    def shown(self):
        cards = {
            each.number: (self.name_of(each), None if each.is_out else each.left)
            for each in self.foes
            if not each.is_gone
        }
        left = self.hero.left if self.floor(self.hero) else max(0, self.hero.left)
        return left, cards, self.target.number if self.line else None


class OneRing(Tally):
    game, table = "one_ring", ""
    heroes, kinds = {"Hildith": 24, "Náli": 30}, {"Goblin": (8, 3), "Ghoul": (13, 5)}
    party = (
        "name,game,role,endurance,fatigue,armor,body,damage,attribute_level,foes\n"
        "Hildith,one_ring,hero,24,10,3,3,4,,\nNáli,one_ring,hero,30,10,3,3,4,,\n"
        "Goblin,one_ring,foe,8,,2,,3,2,2\nGhoul,one_ring,foe,13,,2,,5,2,2\n"
    )

    def blow(self, damage, bonus):
        said = self.table.tap(likely="Miss").lower()
        size = damage + bonus * (("great" in said) + 2 * ("extraordinary" in said))
        return 0 if said == "miss" else size, "piercing" in said

    def attack(self, foe):
        size, pierces = self.blow(4, 3)
        self.lose(foe, size)
        foe.is_out |= pierces and self.table.tap() == "Failure"

    def be_attacked(self, foe):
        size, pierces = self.blow(foe.damage, 2)
        if not size:
            return
        hero, recovering = self.hero, "Recovering" in self.table.phone.text("chips")
        way = self.table.choose("stand", "knockback", "absorb")
        said = "" if way == "stand" else self.table.tap()
        halves = ["Great success", *["Success"] * (way == "knockback" and not recovering)]
        hero.owes_a_turn |= way == "knockback"
        is_wounded = pierces and self.table.tap(likely="Success") == "Failure"
        self.lose(hero, (size + 1) // 2 if said in halves else size)
        hero.is_out |= is_wounded and hero.wounded
        hero.wounded |= is_wounded


class Gurps(Tally):
    game = "gurps"
    heroes, kinds = {"Kay": 10, "Bors": 8}, {"Thug": (5,), "Brute": (7,)}
    party = (
        "name,game,role,hp,dr,weapon_skill,damage,damage_type,foes\n"
        "Kay,gurps,hero,10,0,12,1d,crushing,\nBors,gurps,hero,8,0,12,1d,crushing,\n"
        "Thug,gurps,foe,5,0,12,1d,crushing,2\nBrute,gurps,foe,7,0,10,1d,crushing,2\n"
    )

    def floor(self, who):
        return -who.full

    def by_hand(self, who, amount):
        self.lose(who, amount)
        who.shock = min(4, who.shock + amount)
        if 2 * amount > who.full:
            assert "HT roll after a major wound" in self.table.advice
            if self.table.tap(likely="Made") == "Failed":
                who.is_out, who.shock = True, 0

    def exchange(self, by, on):
        assert ("to stay up" in self.table.advice) == (by.left <= 0)
        shock, by.shock = by.shock, 0
        if by.left <= 0 and self.table.tap(likely="Made") == "Failed":
            by.is_out = True
            return
        if by is not self.hero:
            skill = {"Thug": 12, "Brute": 10}[by.kind] - shock
            assert f" {skill} or less" in self.table.advice
        if (said := self.table.tap(likely="Miss")) == "Miss":
            return
        if said == "Critical hit" or self.table.tap(likely="Made") == "Failed":
            self.by_hand(on, int(self.table.tap()))

    def attack(self, foe):
        self.exchange(self.hero, foe)

    def be_attacked(self, foe):
        self.exchange(foe, self.hero)


class Kloane(Tally):
    game, mobs = "kloane", True
    heroes, kinds = {"Rex": 20, "Ilo": 26}, {"Pirate": (5,), "Trooper": (9,)}
    party = (
        "name,game,role,hp,arms,damage,foes\n"
        "Rex,kloane,hero,20,razors,1d8,\nIlo,kloane,hero,26,razors,1d8,\n"
        "Pirate,kloane,foe,5,,1d3,2\nTrooper,kloane,foe,9,,1d4,2\n"
    )

    def attack(self, foe):
        if (said := self.table.tap()) == "Natural 1":
            assert {"Stumble", "Fumble"} <= {each.split()[0] for each in self.table.phone.buttons}
            self.table.tap()
            self.hero.owes_a_turn = True
        elif said != "Miss":
            damage = int(self.table.tap()) * (1 + (said == "Natural 20"))
            for each in (each for each in self.line if each.kind == foe.kind):
                damage -= (loss := min(damage, each.left))
                self.lose(each, loss)

    def be_attacked(self, foe):
        if self.table.tap() == "Hit":
            self.lose(self.hero, int(self.table.tap()))


class Table:
    def __init__(self, kind, seed):
        self.kind, self.dice, self.tallies = kind, Random(seed), {}
        self.party = characters_in(kind.party.encode(), "party.csv")
        self.phone = Phone(party=self.party)

    @property
    def advice(self):
        return self.phone.text("advice")

    def tap(self, likely=""):
        """Any button for what the dice showed. Now and then the page is reloaded in mid-turn."""
        if self.dice.random() < 0.03:
            self.reload()
        said = self.dice.choice(
            [*self.phone.happened, *[likely] * 3 * (likely in self.phone.happened)]
        )
        self.phone.ask("report", self.phone.buttons[said])
        return said

    def choose(self, *ways):
        """The one that the headline advises, or another that is offered."""
        advised = re.search(r'rx-headline">(\w+)', self.phone.parts["advice"])[1].lower()
        offered = [way for way in ways if way in self.phone.text("controls").lower()]
        if (way := self.dice.choice([advised, *offered])) in offered:
            self.phone.tap(way)
        return way

    def reload(self):
        self.phone = self.phone.reopened(party=self.party)

    def play_as(self, name):
        self.phone.ask("play_as", f"{self.kind.game}/{name}")
        if name not in self.tallies:
            foe = list(self.kind.kinds)[len(self.tallies)]
            first = "you" if self.kind is Gurps else "hero"
            self.phone.ask("choose", f"foe={foe}").ask("begin", first)
            self.tallies[name] = self.kind(self, name, foe)
        self.tally = self.tallies[name]

    def step(self):
        tally, dice, phone = self.tally, self.dice, self.phone
        hero, foe = tally.hero, dice.choice(tally.line or [None])
        fallen = [each for each in tally.foes if each.is_out and not each.is_gone]
        what = dice.choice(["turn"] * 9 + UNTIDY)
        if hero.is_out and hero.left > tally.floor(hero):
            phone.ask("deed", "recover")
            hero.is_out, hero.owes_a_turn, hero.shock, tally.to_act = False, False, 0, None
        elif hero.is_out or what == "heal":
            hero.left, hero.is_out = dice.randint(max(1, hero.left), hero.full), False
            phone.ask("set", f"now_left={hero.left}")
        elif not foe or (what == "join" and len(tally.line) < 3):
            phone.ask("add_foe", kind := dice.choice(list(tally.kinds)))
            tally.join(kind)
        elif what in ("fell", "remove"):
            phone.ask("deed", f"{what} {foe.number}")
            foe.is_out, foe.is_gone = True, what == "remove"
        elif what == "hurt":
            phone.ask("deed", f"hurt {foe.number}={(amount := dice.randint(1, 6))}")
            tally.by_hand(foe, amount)
        elif what == "harm":
            phone.ask("harm", str(amount := dice.randint(1, 6)))
            tally.by_hand(hero, amount)
        elif what == "points":
            phone.ask("deed", f"points {foe.number}={(left := dice.randint(0, foe.full))}")
            tally.lose(foe, foe.left - left)
        elif what == "target":
            phone.ask("deed", f"target {foe.number}")
            tally.wanted = foe
        elif what == "raise" and fallen and len(tally.line) < 3:
            phone.ask("deed", f"raise {(foe := dice.choice(fallen)).number}")
            foe.is_out, foe.shock, foe.left = False, 0, max(foe.left, tally.floor(foe) + 1)
            tally.enter(foe)
        elif what == "undone":
            phone.ask(
                *dice.choice([("deed", f"fell {foe.number}"), ("add_foe", foe.kind), ("harm", "1")])
            )
            self.reload()
            self.phone.ask("undo")
        elif what == "reload":
            self.reload()
        elif what == "swap":
            self.play_as(dice.choice(list(self.kind.heroes)))
        else:
            tally.turn()
        self.tally.settle()
        return what

    def shown(self):
        cards = self.phone.cards
        target = next((number for number, card in cards.items() if card.is_the_target), None)
        return self.phone.number("now_left"), {n: card[:2] for n, card in cards.items()}, target


@pytest.mark.parametrize("kind", [OneRing, Gurps, Kloane], ids=lambda kind: kind.game)
@pytest.mark.parametrize(("seed", "steps"), [(0, 30), *(slow(seed, 120) for seed in range(1, 4))])
def test_the_page_shows_what_a_tally_has_after_every_step(kind, seed, steps):
    table, done = Table(kind, seed), []
    table.play_as(next(iter(kind.heroes)))
    for _ in range(steps):
        done.append(table.step())
        tally, chips = table.tally, table.phone.text("chips")
        assert table.shown() == tally.shown(), done
        assert "rx-notice" not in table.phone.parts["advice"]
        assert ("You have won" in table.advice) == (not tally.line and not tally.hero.is_out)
        assert ("Wounded" in chips) == tally.hero.wounded
        if not tally.is_over:
            assert re.findall(r"shock: (\d)", chips) == [str(tally.hero.shock)] * (
                tally.hero.shock > 0
            )
        if kind is Gurps:
            assert table.phone["hp_lost"] == min(
                tally.hero.full - tally.hero.left, 6 * tally.hero.full
            )
