"""A whole fight as states and moves, built from the single-blow rules."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rules_explorer.errors import Forbidden
from rules_explorer.fight.model import Fight, Move, Moves, Size, as_ways
from rules_explorer.games.one_ring.blow import (
    Attack,
    Blow,
    attack_roll,
    blow_of,
    foe_attack,
    suffer,
    wound_test,
)
from rules_explorer.games.one_ring.hit import hit_from
from rules_explorer.games.one_ring.ways import Hit, endurance_lost
from rules_explorer.question.inputs import Given
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.tree import NOTHING, Node, Outcome
from rules_explorer.words import counted

ALWAYS = (1,)


class Hero(NamedTuple):
    endurance: int
    wounds: int = 0
    armor_damaged: bool = False
    turns_owed: int = 0
    recovering: bool = False


class Field(NamedTuple):
    foes: int
    foe_endurance: int
    """Of the foe that the hero is attacking."""
    attacks_left: int
    """By the foes, this round. At 0 it is the hero's turn."""
    rounds_left: int
    """To hold out. In a fight to the finish it stays at -1."""


State = tuple[Hero, Field, Blow | None]
"""With a blow, the hero is choosing how to take it."""


class Melee:
    """The fight that `given` describes, where hits may be taken in these `ways`."""

    def __init__(self, given: Given, ways: Sequence[str]) -> None:
        self.given, self.ways, self._hit = given, ways, hit_from(given)
        self._foe_ways, landed = _tabled(attack_roll(foe_attack(given)))
        self.blows = [blow_of(outcome) for outcome in landed]
        self._hero_attacks = {weary: _tabled(self._hero_attack(weary)) for weary in (False, True)}
        self._takings: dict[tuple[Hero, Blow], list[tuple[str, Sequence[int], list[Hero]]]] = {}

    def fight(self) -> Fight:
        given = self.given
        opening_attacks = given.foes if given.first == "foes" else 0
        field = Field(given.foes, given.foe_endurance, opening_attacks, given.hold_out or -1)

        def starts_round(state: State) -> bool:
            _, field, blow = state
            return not blow and field.attacks_left == (field.foes if opening_attacks else 0)

        return Fight(
            (Hero(given.endurance), field, None),
            self.moves,
            goal="win",
            describe=describe,
            size=self._size(),
            shrink="Use fewer foes, less Endurance, larger Damage or fewer rounds to hold out.",
            starts_round=starts_round,
        )

    def moves(self, state: State) -> Moves:
        hero, field, blow = state
        if blow:
            field = _after_an_attack(field)
            takings = self._takings.get((hero, blow)) or self._take(hero, blow)
            return {
                way: (ways, [(after, field, None) for after in heroes])
                for way, ways, heroes in takings
            }
        if not (hero.endurance and field.foes and field.rounds_left):
            return Outcome(
                win=hero.endurance > 0,
                left=hero.endurance,
                wounded=hero.wounds > 0,
                armor_breaks=hero.armor_damaged,
            )
        if field.attacks_left:
            missed = (hero, _after_an_attack(field), None)
            after = [(hero, field, landed) if landed else missed for landed in self.blows]
            return {"a foe attacks": (self._foe_ways, after)}
        if hero.turns_owed:
            hero = hero._replace(turns_owed=hero.turns_owed - 1)
            return {
                "you recover": (ALWAYS, [(hero, field._replace(attacks_left=field.foes), None)])
            }
        return {"you attack": self._attack(hero, field)}

    def _hero_attack(self, weary: bool) -> Node:
        g = self.given
        attack = Attack(
            g.stance, g.foe_parry, g.skill, 0, weary, g.weapon_damage, g.body, g.weapon_edge
        )
        foe = Hit(0, g.foe_armor, 0, 0, g.weapon_injury, great_keeps_balance=False)
        return attack_roll(attack).then(lambda hit: wound_test(foe) if hit["pierced"] else NOTHING)

    def _attack(self, hero: Hero, field: Field) -> Move:
        ways, outcomes = self._hero_attacks[hero.endurance <= self.given.fatigue]
        foes, endurance, _, rounds_left = field
        hero = hero._replace(recovering=False) if hero.recovering else hero
        felled = Field(foes - 1, self.given.foe_endurance, foes - 1, rounds_left)
        fields = [
            felled
            if outcome["wounded"] or outcome["blow"] >= endurance
            else Field(foes, endurance - outcome["blow"], foes, rounds_left)
            for outcome in outcomes
        ]
        return ways, [(hero, after, None) for after in fields]

    def _take(self, hero: Hero, blow: Blow) -> list[tuple[str, Sequence[int], list[Hero]]]:
        hit = self._hit._replace(
            weary=hero.endurance <= self.given.fatigue,
            recovering=hero.recovering,
            armor_damaged=hero.armor_damaged,
        )
        takings = self._takings[hero, blow] = []
        for way in self.ways:
            with suppress(Forbidden):
                ways, outcomes = _suffered(way, hit, blow, self.given.breaks_before_wound)
                takings.append((way, ways, [self._after(hero, outcome) for outcome in outcomes]))
        return takings

    def _after(self, hero: Hero, outcome: Outcome) -> Hero:
        endurance, wounds = hero.endurance - outcome["loss"], hero.wounds + outcome["wounded"]
        damaged = hero.armor_damaged or bool(outcome["armor_breaks"])
        if endurance <= 0 or wounds == 2:
            return Hero(0, min(wounds, 1), damaged)
        if not outcome["off_balance"]:
            return Hero(endurance, wounds, damaged, hero.turns_owed, hero.recovering)
        owed = hero.turns_owed + 1 if self.given.lost_turns_stack else 1
        return Hero(endurance, wounds, damaged, owed, recovering=True)

    def _size(self) -> Size:
        given, ways = self.given, set(self.ways)
        losses = {blow.loss for blow in self.blows if blow}
        if ways != {"stand"}:
            losses |= {endurance_lost(loss, Outcome(halved=True))["loss"] for loss in losses}
        dealt = {outcome["blow"] for outcome in self._hero_attacks[False][1] if outcome["hit"]}
        hits_taken, hits_dealt = given.endurance // min(losses), given.foe_endurance // min(dealt)
        balances = 1.0
        if ways - {"stand", "absorb"}:
            balances = 2 + hits_taken / 2 if given.lost_turns_stack else 2.6
        heroes = _totals(given.endurance, losses) * 2 * (1 + ("absorb" in ways)) * balances
        if given.hold_out:
            rounds = range(1, given.hold_out + 1)
            fields = sum(
                _totals(min(given.foe_endurance, done * max(dealt)), dealt) * foes
                for done in rounds
                for foes in range(max(1, given.foes - done), given.foes + 1)
            )
            steps = given.hold_out * (given.foes + 1) * 2
        else:
            fields = _totals(given.foe_endurance, dealt) * sum(range(given.foes + 1))
            steps = (hits_taken + hits_dealt + 2) * sum(range(2, given.foes + 2))
        positions = int(heroes * fields)
        dice = max(given.skill, given.foe_skill, given.armor, given.athletics)
        return Size(positions * 7, positions * (10 + 20 * len(ways)), steps * (8 + 5 * dice))


def describe(state: State) -> str:
    hero, field, blow = state
    marks = {
        "Wounded": hero.wounds,
        "armor damaged": hero.armor_damaged,
        "recovering": hero.recovering,
    }
    you = ", ".join([f"Endurance {hero.endurance}", *(mark for mark in marks if marks[mark])])
    if not hero.endurance:
        return "you are out"
    if not (field.foes and field.rounds_left):
        return f"you win at {you}"
    foes = f"{counted(field.foes, 'foe')}, the nearest at {field.foe_endurance}"
    if blow:
        moment = f"hit for {blow.loss}{', piercing' if blow.pierces else ''}"
    else:
        moment = (
            f"{counted(field.attacks_left, 'attack')} to face"
            if field.attacks_left
            else "your turn"
        )
    rounds = f"; {counted(field.rounds_left, 'round')} to go" if field.rounds_left > 0 else ""
    return f"{moment} ({you}; {foes}{rounds})"


@lru_cache(maxsize=4096)
def _after_an_attack(field: Field) -> Field:
    foes, endurance, attacks_left, rounds_left = field
    round_ends = attacks_left == 1 and rounds_left > 0
    return Field(foes, endurance, attacks_left - 1, rounds_left - round_ends)


def _tabled(node: Node) -> tuple[tuple[int, ...], tuple[Outcome, ...]]:
    return as_ways(node.outcomes())


@lru_cache(maxsize=512)
def _suffered(
    way: str, hit: Hit, blow: Blow, breaks_before_wound: bool
) -> tuple[tuple[int, ...], tuple[Outcome, ...]]:
    return _tabled(suffer(way, hit, blow, breaks_before_wound))


def _totals(limit: int, amounts: Iterable[int]) -> int:
    """How many sums of these amounts stay under `limit`."""
    sums = {0}
    for total in range(limit):
        if total in sums:
            sums.update(total + amount for amount in amounts if total + amount < limit)
    return len(sums)


NOTES = (
    Note(
        Origin.BASE,
        "Weary, and out",
        "You are Weary once Endurance is no more than Fatigue, and out at"
        " 0 Endurance or on a second"
        " Wound. A foe is out at 0 Endurance or on its first Wound.",
    ),
    Note(
        Origin.RULING,
        "The fight",
        "Your turn alternates with an attack by each foe. You attack one foe until it falls, and"
        " spare damage is lost. You choose how to take a hit knowing its size and whether it"
        " pierces. Hope, Hate, called shots and changes of stance are left out.",
    ),
    Note(
        Origin.RULING,
        "Lost turns",
        "Going off balance twice before your turn costs only that one turn.",
        switch="lost_turns_stack",
    ),
    Note(
        Origin.RULING,
        "Recovering",
        "It lasts from going off balance until you next attack. A later"
        " success gives no turn back.",
    ),
)
