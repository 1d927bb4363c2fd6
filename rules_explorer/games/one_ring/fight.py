"""The turns of a whole fight, made of the single-blow rules."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

from rules_explorer.games.authoring import (
    EVERYTHING, FIRST_FOE, NOTHING, YOU, Change, Decision, Fight, Fighter, Node, Note, Origin,
    Outcome, Play, Rules, State, Turn, View, Whose, choice, number, passes, pool_of, record,
)  # fmt: skip
from rules_explorer.games.one_ring.dials import HitDials, RuleSet, TurnDials, WoundDials
from rules_explorer.games.one_ring.fighters import (
    MOST_ENDURANCE, Foe, Hero, HeroState, Spirit, Stamina, Warband,
)  # fmt: skip
from rules_explorer.games.one_ring.rules.blow import (
    BLOW, HIT, PIERCED, Swing, attack_roll, foes_swing, taken,
)  # fmt: skip
from rules_explorer.games.one_ring.rules.hit import (
    ARMOR_BREAKS, LOSS, OFF_BALANCE, Hit, endurance_lost,
)  # fmt: skip
from rules_explorer.games.one_ring.rules.protection import WOUNDED, Protection, wound_test
from rules_explorer.games.one_ring.rules.ways import WAYS, ways_of
from rules_explorer.words import counted

HOW_TO_TAKE_IT = "How do you take it?"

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
        " pierces. Hope, Hate, called shots and changes of stance are left out.",
    ),
    Note(
        Origin.RULING,
        "Lost turns",
        "Going off balance twice before your turn costs only that one turn.",
        switch="lost_turns_stack",
        otherwise="Each time that you go off balance costs one more turn.",
    ),
    Note(
        Origin.RULING,
        "Recovering",
        "It lasts from going off balance until you next attack. A later success gives no turn"
        " back.",
    ),
)


@dataclass(frozen=True)
class Attacked:
    """What a foe's attack does to a hero in this state."""

    hero: HeroState
    dials: TurnDials

    def __call__(self, outcome: Outcome) -> Change[HeroState]:
        hero = self.hero
        if outcome[OFF_BALANCE]:
            owed = hero.turns_owed + 1 if self.dials.lost_turns_stack else 1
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
    """What an attack on the foes does, leaving the hero in this state."""

    hero: HeroState

    def __call__(self, outcome: Outcome) -> Change[HeroState]:
        return Change(self.hero, dealt=EVERYTHING if outcome[WOUNDED] else outcome[BLOW])


@record()
class OneRingRules(Rules[HeroState]):
    """The hero's band is 1 when he is Weary."""

    hit_dials: HitDials
    wound_dials: WoundDials
    turn_dials: TurnDials

    shrink = "Use fewer foes, less Endurance, larger Damage or fewer rounds to hold out."

    def yours(self, now: HeroState, view: View) -> Turn[HeroState]:
        return _heros_turn(view.actor, now, view.your_band > 0, view.target)

    def theirs(self, now: HeroState, view: View) -> Turn[HeroState]:
        return _foes_turn(self, view.you, now, view.your_band > 0, view.actor)

    def asked(self, question: str, seen: Outcome) -> str:
        return f"hit for {seen[BLOW]}{', piercing' if seen[PIERCED] else ''}"

    def named(self, action: str) -> str:
        return WAYS[action].label

    def ending(self, start: HeroState, end: HeroState) -> Outcome:
        return WOUNDED(end.wounded) + ARMOR_BREAKS(end.armor_damaged and not start.armor_damaged)

    def describe(self, fight: Fight[HeroState], now: State[HeroState]) -> str:
        if not now.you:
            return "you are out"
        hero = now.condition
        marks = [
            f"Endurance {now.you}",
            "Wounded" * hero.wounded,
            "armor damaged" * hero.armor_damaged,
            "recovering" * (hero.recovering and not hero.turns_owed),
            f"{counted(hero.turns_owed, 'turn')} to lose" * (hero.turns_owed > 0),
        ]
        you = ", ".join(filter(None, marks))
        if now.is_over:
            return f"you win at {you}"
        standing = fight.foes.standing(now.foes)
        foes = f"{standing} foes, the nearest" if standing > 1 else "the foe"
        facts = [you, f"{foes} at {fight.foes.nearest(now.foes)}"]
        if fight.hold_out:
            facts.append(f"{counted(now.ahead.rounds, 'round')} to go")
        return f"{fight.whose_turn(now)} ({'; '.join(facts)})"


@lru_cache(maxsize=1024)
def _heros_turn(hero: Hero, now: HeroState, weary: bool, foe: Foe) -> Turn[HeroState]:
    if now.turns_owed:
        return passes("you recover", replace(now, turns_owed=now.turns_owed - 1, recovering=True))
    swing = Swing(
        stance=hero.posture.stance,
        parry=foe.defenses.parry,
        skill=hero.weapon.skill,
        weary=weary,
        damage=hero.weapon.damage,
        damage_bonus=hero.weapon.body,
        edge=hero.weapon.edge,
    )
    armor = Protection(foe.defenses.armor, hero.weapon.injury, foe.weapon.weary)
    return Turn(
        "you attack", _attack_on_a_foe(swing, armor), _Attacking(replace(now, recovering=False))
    )


@lru_cache(maxsize=64)
def _attack_on_a_foe(swing: Swing, armor: Protection) -> Node:
    return attack_roll(swing).then(lambda hit: wound_test(armor) if hit[PIERCED] else NOTHING)


@lru_cache(maxsize=1024)
def _foes_turn(
    rules: OneRingRules, hero: Hero, now: HeroState, weary: bool, foe: Foe
) -> Turn[HeroState]:
    hit = Hit.on(hero.defenses, now, Spirit(weary=weary), foe.threat, rules.hit_dials)
    tree = _attack_on_the_hero(
        foes_swing(foe.weapon, foe.threat, hero.posture), hit, rules.wound_dials
    )
    return Turn("a foe attacks", tree, Attacked(now, rules.turn_dials))


@lru_cache(maxsize=256)
def _attack_on_the_hero(swing: Swing, hit: Hit, dials: WoundDials) -> Node:
    plain, piercing = (
        Decision(
            HOW_TO_TAKE_IT,
            {name: partial(taken, way, hit, pierces, dials) for name, way in WAYS.items()},
        )
        for pierces in (False, True)
    )
    return attack_roll(swing).then(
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
    hold_out: int = number(
        "Rounds to hold out",
        0,
        0,
        10,
        help="You also win by lasting this many rounds. 0 is a fight to the finish.",
    )

    def fought(self, play: Play, first: Whose = YOU) -> Fight[HeroState]:
        # His points are the most there can be, so that every Endurance shares one grid.
        fight = Fight(
            self.rules,
            replace(self.state, recovering=self.state.is_recovering),
            you=Fighter(MOST_ENDURANCE, (self.stamina.fatigue,), self.hero),
            foes=pool_of(Fighter(self.foes.endurance, sheet=self.foe), self.foes.count),
            play=play,
            first=first,
            hold_out=self.hold_out,
        )
        return fight.joined(you=self.stamina.endurance)


@record()
class OneRingFight(Engagement):
    first: str = choice("First to strike", "hero", {"hero": "You", "foes": "Foes"})

    def played(self, play: Play) -> Fight[HeroState]:
        return self.fought(play, YOU if self.first == "hero" else FIRST_FOE)
