"""The turns of a whole fight, made of the single-blow rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Annotated, ClassVar, NamedTuple

from rules_explorer.games.one_ring.choices import (
    CLOSE_STANCES, HOW_TO_TAKE_IT, WHICH_STANCE, choices_in, words_for,
)  # fmt: skip
from rules_explorer.games.one_ring.dials import HitDials, RuleSet, TurnDials, WoundDials
from rules_explorer.games.one_ring.fighters import (
    MOST_ENDURANCE, STANCES, TERMS, Day, HeroState, OneRingSheet, Shield, Spirit, Stamina, Tactics,
    Warband, Weapon,
)  # fmt: skip
from rules_explorer.games.one_ring.rules.blow import (
    BLOW, HIT, PIERCED, FoesAttack, HerosAttack, foes_attack, heros_attack, taken,
)  # fmt: skip
from rules_explorer.games.one_ring.rules.hit import (
    ARMOR_BREAKS, LOSS, OFF_BALANCE, Hit, endurance_lost, icons_to_save,
)  # fmt: skip
from rules_explorer.games.one_ring.rules.protection import WOUNDED, Protection, wound_test
from rules_explorer.games.one_ring.rules.version_10 import WITH_ICONS
from rules_explorer.games.one_ring.rules.ways import WAYS, every_way, ways_of
from rules_explorer.rules import modeling
from rules_explorer.rules import (
    EVERYTHING, FIRST_FOE, NOTHING, YOU, ActionWords, AnyFighter, Change, ChoiceWords, Combat,
    Counter, Decision, Effect, Fight, Fighter, House, Mark, Node, Note, Order, Origin, Outcome,
    Play, Reach, Roll, Turn, Whose, allys, as_in, bound, choice, foes, lazy, number, passes,
    pool_of, record, when, yours,
)  # fmt: skip
from rules_explorer.rules.rolls import HOPE_SPENT, FeatDice
from rules_explorer.rules.words import Company, to_roll

TAKES = {stance: Effect(f"{stance} stance") for stance in CLOSE_STANCES}

NOTES = (
    Note(
        Origin.BASE,
        "Weary, and out",
        "You are Weary once Endurance is no more than Fatigue, and out at 0 Endurance or on a"
        " second Wound. A foe is out at 0 Endurance or on its first Wound.",
    ),
    modeling(
        "The fight",
        "Your turn alternates with an attack by each foe. You attack one foe until it falls, and"
        " spare damage is lost. You choose how to take a hit knowing its size and whether it"
        " pierces. Hate, called shots and combat tasks are left out.",
    ),
    Note(
        Origin.RULING,
        "Lost turns",
        "Going off balance twice before your turn costs only that one turn.",
        switch="lost_turns_stack",
        otherwise="Each time that you go off balance costs one more turn. Blows of 0 do not stack.",
    ),
    Note(
        Origin.RULING,
        "Recovering",
        "It lasts from going off balance until you next attack. A later success gives no turn"
        " back.",
    ),
    Note(
        Origin.BASE,
        "Hope points",
        "After seeing a roll of your own, you may spend a point to add an Attribute to it. That is"
        " Body unless you give another. Its icons then count as usual.",
        when(Tactics, lambda tactics: tactics.hope_points),
    ),
    Note(
        Origin.RULING,
        "Changing stance",
        "You pick forward, open or defensive just before each attack, and keep it until your next,"
        " so a lost turn freezes it. From rearward you never change.",
        when(Tactics, lambda tactics: tactics.change_stance),
    ),
    Note(
        Origin.RULING,
        "Great Size",
        "Such a foe stays up until it has two Wounds, or one Wound and 0 Endurance.",
        when(OneRingSheet, lambda foe: foe.great_size),
    ),
    modeling(
        "Allies",
        "Right after your turn, even a lost one, each attacks the nearest foe as you would. They"
        " are not attacked, are not Weary, and spend no Hope.",
        when(Company, lambda company: company.count),
    ),
)
DAY_NOTE = modeling(
    "A day of fights",
    "You must come through them all. After each you regain some Endurance, up to what you began"
    " with. A Wound, damaged armor and the Hope that is left go with you; all else starts afresh.",
    when(Day, lambda day: day.fights > 1),
)


_WOUNDED = Mark(
    "Wounded", lasts=True, on="once you are Wounded",
    foes="Foe Wounded", foes_if=lambda foe: foe.great_size, foes_on="once the foe is Wounded",
)  # fmt: skip
_OFF_BALANCE = Mark("Off balance", name="turn_owed", on="when your next turn is already lost")


class OneRingCondition(NamedTuple):
    wounded: Annotated[bool, _WOUNDED] = False
    armor_damaged: Annotated[bool, Mark("Armor damaged", lasts=True)] = False
    turns_owed: Annotated[int, _OFF_BALANCE] = 0
    recovering: Annotated[bool, Mark("Recovering", off="while you are not recovering")] = False
    stance: Annotated[str, Mark("Stance", choices=STANCES)] = "open"


Warrior = Fighter[OneRingSheet, OneRingCondition]


@record()
class OneRingCombat(Combat):
    """A hero's band is 1 when he is Weary, and a foe's when Great Size alone keeps it up."""

    hit_dials: HitDials
    wound_dials: WoundDials
    turn_dials: TurnDials

    condition, points, bands = OneRingCondition, "Endurance", ("", "Weary")
    counters, helps_as_himself = ("hope_points",), True
    ways_out: ClassVar = {WOUNDED: "felled by a Wound"}
    habits: ClassVar = {"always standing": ("stand",)}
    shrink = "Use fewer foes, fights or Hope points, less Endurance, or fewer rounds to hold out."

    def your_turn(self, you: Warrior, foe: Warrior, order: Order) -> Turn:
        now = you.condition
        if now.turns_owed:
            return passes("recover", now._replace(turns_owed=now.turns_owed - 1, recovering=True))
        tree = _in_some_stance(you.sheet, now.stance, you.band > 0, foe.sheet, self.hit_dials.house)
        return Turn("attack", tree, bound(_struck, foe.sheet.great_size, foe.band > 0))

    def allys_turn(self, ally: Warrior, foe: Warrior, order: Order) -> Turn:
        weapon, stance, spirit = (
            ally.sheet.weapon,
            ally.sheet.posture.stance,
            Spirit(weary=ally.band > 0),
        )
        tree = _attack_on_a_foe(weapon, stance, spirit, foe.sheet, self.hit_dials.house)
        return Turn("attacks", tree, bound(_struck, foe.sheet.great_size, foe.band > 0))

    def foes_turn(self, foe: Warrior, you: Warrior, order: Order) -> Turn:
        tree = _foes_turn(self, foe.sheet.weapon, you.sheet, you.condition, you.band > 0)
        return Turn("attacks", tree, self.suffered, is_one_way=True)

    @property
    def suffered(self) -> Callable[..., Change]:
        return bound(_suffered, self.turn_dials.lost_turns_stack)

    def as_an_ally(self, you: Warrior) -> AnyFighter:
        return Fighter(you.sheet, None, band=you.band)

    def blow_by_hand(self, on: Warrior, amount: int, *, is_on_a_foe: bool) -> Turn:
        change = bound(_struck, on.sheet.great_size, on.band > 0) if is_on_a_foe else self.suffered
        return Turn("is hurt", BLOW(amount), change)

    def ending(self, start: OneRingCondition, end: OneRingCondition) -> Outcome:
        return WOUNDED(end.wounded) + ARMOR_BREAKS(end.armor_damaged and not start.armor_damaged)

    def choices(self, fight: Fight) -> Mapping[str, ChoiceWords]:
        return choices_in(fight)

    def words_for(self, action: str) -> ActionWords:
        return words_for(action, self.hit_dials) or Combat.words_for(self, action)

    def asked(self, question: str, seen: Outcome) -> str:
        if question != HOW_TO_TAKE_IT:
            return question
        return f"hit for {seen[BLOW]}{', piercing' if seen[PIERCED] else ''}"

    def to_roll(self, roll: Roll, seen: Outcome) -> str:
        return to_roll(roll.source.scores[0].value, over=True) + WITH_ICONS[icons_to_save(roll)]

    def caption(self, seen: Outcome) -> str:
        return f"for {seen[BLOW]}" if seen[BLOW] else ""

    def counter_adds(self, roll: Roll) -> str:
        dice = roll.source.throws.recipe
        return f"Hope adds {dice.hope}" if isinstance(dice, FeatDice) and dice.hope else ""


@lru_cache(maxsize=256)
def _in_some_stance(
    you: OneRingSheet, now: str, is_weary: bool, foe: OneRingSheet, house: House
) -> Node:
    stances = sorted(you.stances, key=lambda each: each != now)  # a tie keeps it
    attacks = {
        s: _attack_on_a_foe(you.weapon, s, you.spirit(is_weary), foe, house) for s in stances
    }
    if len(stances) == 1:
        return attacks[stances[0]]
    return Decision(WHICH_STANCE, {stance: TAKES[stance] + attacks[stance] for stance in stances})


@lru_cache(maxsize=128)
def _attack_on_a_foe(
    weapon: Weapon, stance: str, spirit: Spirit, foe: OneRingSheet, house: House
) -> Node:
    attack = HerosAttack(
        weapon=weapon, stance=stance, spirit=spirit, foe=foe.posture, foes_armor=foe.defenses
    )
    test = wound_test(Protection(foe.defenses.armor, weapon.threat.injury, foe.weapon.weary))
    return heros_attack(attack, house).then(lambda hit: test if hit[PIERCED] else NOTHING)


def _struck(
    is_great: bool, is_spent: bool, outcome: Outcome, by: OneRingCondition, on: OneRingCondition
) -> Change:
    """An attack on a foe."""
    if by:
        stance = next((each for each, takes in TAKES.items() if outcome[takes]), by.stance)
        by = by._replace(recovering=False, stance=stance)
    if outcome[WOUNDED] and (on.wounded or is_spent or not is_great):
        return Change(by, on, EVERYTHING + outcome[BLOW])
    if outcome[WOUNDED] or on.wounded:
        return Change(by, on._replace(wounded=True), outcome[BLOW], reach=Reach.FINISHES)
    return Change(
        by, on, outcome[BLOW] * (not is_spent), reach=Reach.SPARES if is_great else Reach.ONE
    )


@lru_cache(maxsize=1024)
def _foes_turn(
    combat: OneRingCombat, weapon: Weapon, you: OneRingSheet, now: OneRingCondition, is_weary: bool
) -> Node:
    state = HeroState(
        armor_damaged=now.armor_damaged, recovering=now.recovering or now.turns_owed > 0
    )
    hit = Hit.on(you.defenses, state, you.spirit(is_weary), weapon.threat, combat.hit_dials)
    attack = FoesAttack(weapon=weapon, hero=replace(you.posture, stance=now.stance))
    return _attack_on_the_hero(attack, hit, combat.wound_dials)


@lru_cache(maxsize=256)
def _attack_on_the_hero(attack: FoesAttack, hit: Hit, dials: WoundDials) -> Node:
    ways = every_way(hit.dials.house)
    plain, piercing = (
        Decision(
            HOW_TO_TAKE_IT,
            {name: partial(taken, way, hit, pierces, dials) for name, way in ways.items()},
        )
        for pierces in (False, True)
    )
    return foes_attack(attack, hit.dials.house).then(
        lambda landed: piercing if landed[PIERCED] else plain if landed[HIT] else NOTHING
    )


def _suffered(
    lost_turns_stack: bool, outcome: Outcome, by: OneRingCondition, on: OneRingCondition
) -> Change:
    """An attack on the hero."""
    if outcome[OFF_BALANCE]:
        owed = max(1, on.turns_owed + (outcome[BLOW] > 0)) if lost_turns_stack else 1
        on = on._replace(turns_owed=owed, recovering=True)
    if outcome[ARMOR_BREAKS]:
        on = on._replace(armor_damaged=True)
    loss = endurance_lost(outcome[BLOW], outcome)[LOSS]
    if outcome[WOUNDED] and on.wounded:
        return Change(by, on, EVERYTHING + loss)
    return Change(by, on._replace(wounded=True) if outcome[WOUNDED] else on, loss)


def best_play(rule_set: str) -> Play:
    return Play(without=frozenset(WAYS) - {way.name for way in ways_of(rule_set)})


@record(fold=TERMS)
class Engagement:
    stamina: Stamina
    state: HeroState
    warband: Warband
    hero: OneRingSheet = yours(OneRingSheet)
    foe: OneRingSheet = foes(OneRingSheet)
    combat: OneRingCombat
    rule_set: RuleSet
    tactics: Tactics
    allies: Company
    ally: OneRingSheet = allys(OneRingSheet)
    hope: int = as_in(Spirit, "hope")
    hold_out: int = number(
        "Rounds to hold out", 0, 0, 10,
        help="You also win by lasting this many rounds. 0 is a fight to the finish.",
    )  # fmt: skip

    @lazy
    def sheet(self) -> OneRingSheet:
        """The hero's, with how he fights."""
        first, tactics = self.hero.posture.stance, self.tactics
        others = CLOSE_STANCES if tactics.change_stance and first in CLOSE_STANCES else ()
        hope = (self.hope or self.hero.weapon.threat.attribute) if tactics.hope_points else 0
        return replace(self.hero, stances=tuple(dict.fromkeys((first, *others))), hope=hope)

    def fought(self, play: Play, first: Whose = YOU, day: Day = Day()) -> Fight:  # noqa: B008
        state, stamina, combat = self.state, self.stamina, self.combat
        marks = state.wounded, state.armor_damaged, state.turns_owed, state.is_recovering
        # With no rest to cap, his points are the most there can be: every Endurance shares a grid.
        most = MOST_ENDURANCE if day.fights == 1 else stamina.endurance
        last = int(self.foe.great_size)  # a point beyond its Endurance, which only a Wound takes
        foe = Fighter(
            self.foe, OneRingCondition(), self.warband.endurance + last, (1,) * last, last
        )
        if "knockback" in play.without:  # the ways that a house rule adds belong to v1.0
            added = (option.name for option in combat.hit_dials.house.options)
            play = play._replace(without=play.without.union(added))
        fight = Fight(
            combat,
            Fighter(
                self.sheet,
                OneRingCondition(*marks, self.sheet.stances[0]),
                most,
                (stamina.fatigue,),
            ),
            pool_of(foe, self.warband.count),
            allies=(Fighter(self.ally, None),) * self.allies.count,
            counters=(Counter(HOPE_SPENT, self.tactics.hope_points, "Hope"),)
            * bool(self.sheet.hope),
            play=play,
            first=first,
            hold_out=self.hold_out,
            fights=day.fights,
            rest=day.rest if day.fights > 1 else 0,
        )
        return fight.joined(you=stamina.endurance)


@record(fold=TERMS)
class OneRingFight(Engagement):
    day: Day
    shield: Shield
    first: str = choice("First to strike", "hero", {"hero": "You", "foes": "Foes"})

    def played(self, play: Play) -> Fight:
        return self.fought(play, YOU if self.first == "hero" else FIRST_FOE, self.day)
