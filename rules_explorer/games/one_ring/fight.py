"""The turns of a whole fight, made of the single-blow rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import NamedTuple

from rules_explorer.games.one_ring.dials import HitDials, RuleSet, TurnDials, WoundDials
from rules_explorer.games.one_ring.fighters import (
    MOST_ENDURANCE, Attacker, Company, Day, Foe, Hero, HeroState, HeroWeapon, Posture, Spirit,
    Stamina, Tactics, Thrifty, Warband,
)  # fmt: skip
from rules_explorer.games.one_ring.rules.blow import (
    BLOW, HIT, PIERCED, FoesAttack, HerosAttack, foes_attack, heros_attack, taken,
)  # fmt: skip
from rules_explorer.games.one_ring.rules.hit import (
    ARMOR_BREAKS, LOSS, OFF_BALANCE, Hit, endurance_lost,
)  # fmt: skip
from rules_explorer.games.one_ring.rules.protection import WOUNDED, Protection, wound_test
from rules_explorer.games.one_ring.rules.ways import WAYS, every_way, ways_of
from rules_explorer.rules import (
    EVERYTHING, FIRST_FOE, NOTHING, YOU, Change, Counter, Decision, Effect, Fight, Fighter, House,
    Kept, Memory, Node, Note, Origin, Outcome, Play, Rules, Stand, State, Turn, View, Whose, as_in,
    choice, number, passes, pool_of, record, when,
)  # fmt: skip
from rules_explorer.rules.rolls import HOPE_SPENT
from rules_explorer.rules.words import counted

HOW_TO_TAKE_IT, WHICH_STANCE = "How do you take it?", "Which stance do you take?"
CLOSE_STANCES = ("forward", "open", "defensive")
TAKES = {stance: Effect(f"{stance} stance") for stance in CLOSE_STANCES}

NOTES = (
    Note(
        Origin.BASE,
        "Weary, and out",
        "You are Weary once Endurance is no more than Fatigue, and out at 0 Endurance or on a"
        " second Wound. A foe is out at 0 Endurance or on its first Wound.",
    ),
    Note(
        Origin.RULING,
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
        "Allies",
        "Right after your turn, even a lost one, each attacks the nearest foe as you would. They"
        " are not attacked, are not Weary, and spend no Hope.",
        when(Company, lambda company: company.count),
    ),
)
DAY_NOTE = Note(
    Origin.RULING,
    "A day of fights",
    "You must come through them all. After each you regain some Endurance, up to what you began"
    " with. A Wound, damaged armor and the Hope that is left go with you; all else starts afresh.",
    when(Day, lambda day: day.fights > 1),
)


@record()
class Footing(HeroState):
    """A fight's condition."""

    stance: str = as_in(Posture, "stance")
    memory: Memory = ()


@dataclass(frozen=True)
class Attacked:
    """What a foe's attack does to a hero in this state."""

    hero: Footing
    dials: TurnDials

    def __call__(self, outcome: Outcome) -> Change[Footing]:
        hero = self.hero
        if outcome[OFF_BALANCE]:
            stacked = max(1, hero.turns_owed + (outcome[BLOW] > 0))
            owed = stacked if self.dials.lost_turns_stack else 1
            hero = replace(hero, turns_owed=owed, recovering=True)
        if outcome[ARMOR_BREAKS]:
            hero = replace(hero, armor_damaged=True)
        if outcome[WOUNDED] and hero.wounded:
            return Change(hero, taken=EVERYTHING)
        if outcome[WOUNDED]:
            hero = replace(hero, wounded=True)
        return Change(hero, taken=endurance_lost(outcome[BLOW], outcome)[LOSS])


@dataclass(frozen=True)
class _Attacking:
    """What an attack on the foes does, leaving the hero in this state but for his stance."""

    hero: Footing

    def __call__(self, outcome: Outcome) -> Change[Footing]:
        taken_up = [stance for stance, takes in TAKES.items() if outcome[takes]]
        hero = replace(self.hero, stance=taken_up[0]) if taken_up else self.hero
        return Change(hero, dealt=EVERYTHING if outcome[WOUNDED] else outcome[BLOW])


class Campaigner(NamedTuple):
    """The hero, and how he fights."""

    hero: Hero
    stances: tuple[str, ...]
    """Those that he may attack in, with the one that he starts in first."""
    hope: int
    """What a point adds, if he has any."""
    rest: int

    def spirit(self, weary: bool) -> Spirit:
        return Thrifty(weary=weary, hope=self.hope) if self.hope else Spirit(weary=weary)


class Ally(NamedTuple):
    attacker: Attacker
    spirit: Spirit = Spirit()


@record()
class OneRingRules(Rules[Footing]):
    """The hero's band is 1 when he is Weary."""

    hit_dials: HitDials
    wound_dials: WoundDials
    turn_dials: TurnDials

    shrink = "Use fewer foes, fights or Hope points, less Endurance, or fewer rounds to hold out."

    @property
    def kept(self) -> tuple[Kept, ...]:
        return self.hit_dials.house.kept

    def recalling(self, remembered: Mapping[str, int]) -> "OneRingRules":
        return self.under(self.hit_dials.house.recalling(remembered))

    def under(self, house: House) -> "OneRingRules":
        return replace(self, hit_dials=replace(self.hit_dials, house=house))

    def yours(self, now: Footing, view: View) -> Turn[Footing]:
        return _heros_turn(view.actor, now, view.your_band > 0, view.target, self.hit_dials.house)

    def allys(self, now: Footing, view: View) -> Turn[Footing]:
        tree = _attack_on_a_foe(*view.actor, view.target, self.hit_dials.house)
        return Turn("an ally attacks", tree, _Attacking(now))

    def theirs(self, now: Footing, view: View) -> Turn[Footing]:
        return _foes_turn(self, view.you, now, view.your_band > 0, view.actor)

    def between_fights(self, now: Footing, you: "Campaigner") -> Turn[Footing]:
        rested = replace(self.rested(now), stance=you.hero.posture.stance)
        return passes("you rest", rested, taken=-you.rest)

    def rested(self, now: Footing) -> Footing:
        return replace(now, recovering=False, turns_owed=0)

    def asked(self, question: str, seen: Outcome) -> str:
        if question != HOW_TO_TAKE_IT:
            return question
        return f"hit for {seen[BLOW]}{', piercing' if seen[PIERCED] else ''}"

    def named(self, action: str) -> str:
        ways = every_way(self.hit_dials.house)
        return ways[action].label if action in ways else super().named(action)

    def ending(self, start: Footing, end: Footing) -> Outcome:
        return WOUNDED(end.wounded) + ARMOR_BREAKS(end.armor_damaged and not start.armor_damaged)

    def describe(self, fight: Fight[Footing], now: State[Footing]) -> str:
        if not now.you:
            return "you are out"
        hero = now.condition
        marks = [
            f"Endurance {now.you}",
            "Wounded" * hero.wounded,
            "armor damaged" * hero.armor_damaged,
            "recovering" * (hero.recovering and not hero.turns_owed),
            f"{counted(hero.turns_owed, 'turn')} to lose" * (hero.turns_owed > 0),
            f"{hero.stance} stance" * (len(fight.you.sheet.stances) > 1),
            *(f"Hope {left}" for left in now.counters),
        ]
        you = ", ".join(filter(None, marks))
        if now.is_over:
            return f"you win at {you}"
        later = now.ahead.later_fights
        if not (standing := fight.foes.standing(now.foes)):
            return f"{fight.whose_turn(now)} ({you}; {counted(later, 'fight')} to come)"
        foes = f"{standing} foes, the nearest" if standing > 1 else "the foe"
        facts = [you, f"{foes} at {fight.foes.nearest(now.foes)}"]
        if fight.hold_out:
            facts.append(f"{counted(now.ahead.rounds, 'round')} to go")
        if later:
            facts.append(f"{counted(later, 'more fight')} to come")
        return f"{fight.whose_turn(now)} ({'; '.join(facts)})"


@lru_cache(maxsize=1024)
def _heros_turn(
    you: Campaigner, now: Footing, weary: bool, foe: Foe, house: House
) -> Turn[Footing]:
    if now.turns_owed:
        return passes("you recover", replace(now, turns_owed=now.turns_owed - 1, recovering=True))
    stances = tuple(sorted(you.stances, key=lambda each: each != now.stance))  # a tie keeps it
    tree = _in_some_stance(you.hero.weapon, stances, you.spirit(weary), foe, house)
    return Turn("you attack", tree, _Attacking(replace(now, recovering=False)))


@lru_cache(maxsize=64)
def _in_some_stance(
    weapon: HeroWeapon, stances: tuple[str, ...], spirit: Spirit, foe: Foe, house: House
) -> Node:
    attacks = {
        s: _attack_on_a_foe(Attacker(weapon=weapon, stance=s), spirit, foe, house) for s in stances
    }
    if len(stances) == 1:
        return attacks[stances[0]]
    return Decision(WHICH_STANCE, {stance: TAKES[stance] + attacks[stance] for stance in stances})


@lru_cache(maxsize=128)
def _attack_on_a_foe(attacker: Attacker, spirit: Spirit, foe: Foe, house: House) -> Node:
    attack = heros_attack(HerosAttack(attacker=attacker, spirit=spirit, foe=foe.defenses), house)
    test = wound_test(Protection(foe.defenses.armor, attacker.weapon.injury, foe.weapon.weary))
    return attack.then(lambda hit: test if hit[PIERCED] else NOTHING)


@lru_cache(maxsize=1024)
def _foes_turn(
    rules: OneRingRules, you: Campaigner, now: Footing, weary: bool, foe: Foe
) -> Turn[Footing]:
    hit = Hit.on(you.hero.defenses, now, you.spirit(weary), foe.threat, rules.hit_dials)
    posture = replace(you.hero.posture, stance=now.stance)
    attack = FoesAttack(weapon=foe.weapon, threat=foe.threat, hero=posture)
    tree = _attack_on_the_hero(attack, hit, rules.wound_dials)
    return Turn("a foe attacks", tree, Attacked(now, rules.turn_dials))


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


def best_play(rule_set: str) -> Play:
    return Play(without=frozenset(WAYS) - {way.name for way in ways_of(rule_set)})


@record()
class Engagement:
    stamina: Stamina
    state: HeroState
    foes: Warband
    hero: Hero
    foe: Foe
    rules: OneRingRules
    rule_set: RuleSet
    tactics: Tactics
    company: Company
    hope: int = as_in(Spirit, "hope")
    hold_out: int = number(
        "Rounds to hold out",
        0,
        0,
        10,
        help="You also win by lasting this many rounds. 0 is a fight to the finish.",
    )

    @property
    def stances(self) -> tuple[str, ...]:
        first = self.hero.posture.stance
        changes = self.tactics.change_stance and first in CLOSE_STANCES
        return tuple(dict.fromkeys((first, *CLOSE_STANCES))) if changes else (first,)

    def campaigner(self, rest: int = 0) -> Campaigner:
        hope = (self.hope or self.hero.weapon.body) if self.tactics.hope_points else 0
        return Campaigner(self.hero, self.stances, hope, rest)

    def fought(self, play: Play, first: Whose = YOU, day: Day = Day()) -> Fight[Footing]:  # noqa: B008
        state, is_one_fight = self.state, day.fights == 1
        you = self.campaigner(0 if is_one_fight else day.rest)
        # With no rest to cap, his points are the most there can be: every Endurance shares a grid.
        most = MOST_ENDURANCE if is_one_fight else self.stamina.endurance
        fight = Fight(
            self.rules.under(House()) if "knockback" in play.without else self.rules,  # not v1.0
            Footing(
                wounded=state.wounded,
                armor_damaged=state.armor_damaged,
                recovering=state.is_recovering,
                turns_owed=state.turns_owed,
                stance=self.stances[0],
            ),
            you=Fighter(most, (self.stamina.fatigue,), you),
            foes=pool_of(Fighter(self.foes.endurance, sheet=self.foe), self.foes.count),
            allies=(Ally(self.company.each),) * self.company.count,
            counters=(Counter(HOPE_SPENT, self.tactics.hope_points),) if you.hope else (),
            play=play,
            first=first,
            hold_out=self.hold_out,
            fights=day.fights,
        )
        return fight.joined(you=self.stamina.endurance)


@record()
class OneRingFight(Engagement):
    day: Day
    first: str = choice("First to strike", "hero", {"hero": "You", "foes": "Foes"})

    def played(self, play: Play) -> Fight[Footing]:
        return self.fought(play, YOU if self.first == "hero" else FIRST_FOE, self.day)

    def stand(self, fight: Fight[Footing]) -> Stand:
        attacker = Attacker(weapon=self.hero.weapon, stance=self.hero.posture.stance)
        return Stand(fight, tuple(Ally(attacker, Spirit(weary=weary)) for weary in (False, True)))
