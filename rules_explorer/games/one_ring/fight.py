"""The turns of a whole fight, made of the single-blow rules."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from rules_explorer.fight.model import (
    EVERYTHING,
    NO_LIMIT,
    YOUR_TURN,
    Bands,
    Decision,
    Effect,
    Fight,
    Play,
    Pool,
    Position,
    Turn,
    Turns,
)
from rules_explorer.games.one_ring.dials import HitDials, RuleSet, TurnDials, WoundDials
from rules_explorer.games.one_ring.fighters import (
    MOST_ENDURANCE,
    Defenses,
    FoeDefenses,
    FoeWeapon,
    Footing,
    HeroWeapon,
    Readiness,
    Stamina,
    Threat,
    Warband,
)
from rules_explorer.games.one_ring.rules.blow import (
    Swing,
    attack_roll,
    attempt_when_pierced,
    foes_swing,
)
from rules_explorer.games.one_ring.rules.hit import Hit, endurance_lost
from rules_explorer.games.one_ring.rules.protection import Protection, wound_test
from rules_explorer.games.one_ring.rules.ways import WAYS, attempt
from rules_explorer.question.records import choice, number, record
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.tree import NOTHING, Node, Outcome
from rules_explorer.words import counted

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


class HeroCondition(NamedTuple):
    wounded: bool = False
    armor_broken: bool = False
    """In this fight."""
    turns_owed: int = 0
    recovering: bool = False


@dataclass(frozen=True)
class Attacked:
    """What a foe's attack does to a hero in this condition."""

    hero: HeroCondition
    dials: TurnDials

    def __call__(self, outcome: Outcome) -> Effect[HeroCondition]:
        hero = self.hero
        if outcome["off_balance"]:
            owed = hero.turns_owed + 1 if self.dials.lost_turns_stack else 1
            hero = hero._replace(turns_owed=owed, recovering=True)
        if outcome["armor_breaks"]:
            hero = hero._replace(armor_broken=True)
        if outcome["wounded"] and hero.wounded:
            return Effect(hero, taken=EVERYTHING)
        if outcome["wounded"]:
            hero = hero._replace(wounded=True)
        return Effect(hero, taken=endurance_lost(outcome["blow"], outcome)["loss"])


@dataclass(frozen=True)
class _Attacking:
    """What the hero's own attack does."""

    hero: HeroCondition

    def __call__(self, outcome: Outcome) -> Effect[HeroCondition]:
        dealt = EVERYTHING if outcome["wounded"] else outcome["blow"]
        return Effect(self.hero._replace(recovering=False), dealt=dealt)


@lru_cache(maxsize=64)
def _heros_attack(swing: Swing, armor: Protection) -> Node:
    return attack_roll(swing).then(lambda hit: wound_test(armor) if hit["pierced"] else NOTHING)


@lru_cache(maxsize=16)
def _how_to_take(hit: Hit, dials: WoundDials) -> Decision:
    @cache
    def for_way(way: str) -> Hit:
        """Fights that differ only in another way's dials then share this way's trees."""
        return replace(hit, dials=hit.dials.keeping(WAYS[way].dials))

    @cache
    def trees(way: str) -> tuple[Node, Node]:
        return attempt(way, for_way(way)), attempt_when_pierced(way, for_way(way), dials)

    return Decision("hit", lambda way, landed: trees(way)[landed["pierced"]], _blow)


@record()
class OneRingTurns(Turns[HeroCondition]):
    """The hero's band is 1 when he is Weary."""

    weapon: HeroWeapon
    defenses: Defenses
    footing: Footing
    foe_weapon: FoeWeapon
    threat: Threat
    foe_defenses: FoeDefenses
    hit_dials: HitDials
    wound_dials: WoundDials
    turn_dials: TurnDials

    shrink = "Use fewer foes, less Endurance, larger Damage or fewer rounds to hold out."

    def yours(self, hero: HeroCondition, bands: Bands) -> Turn[HeroCondition]:
        if hero.turns_owed:
            rested = hero._replace(turns_owed=hero.turns_owed - 1)
            return Turn("you recover", NOTHING, lambda _: Effect(rested))
        weapon = self.weapon
        swing = Swing(
            stance=self.footing.stance,
            parry=self.foe_defenses.parry,
            skill=weapon.skill,
            weary=bool(bands.you),
            damage=weapon.damage,
            damage_bonus=weapon.body,
            edge=weapon.edge,
        )
        armor = Protection(self.foe_defenses.armor, weapon.injury, self.foe_weapon.weary)
        return Turn("you attack", _heros_attack(swing, armor), _Attacking(hero))

    def theirs(self, hero: HeroCondition, bands: Bands) -> Turn[HeroCondition]:
        hit = Hit(
            hero=replace(self.defenses, armor_damaged=True) if hero.armor_broken else self.defenses,
            now=Readiness(weary=bool(bands.you), recovering=hero.recovering),
            threat=self.threat,
            dials=self.hit_dials,
        )
        return Turn(
            "a foe attacks",
            attack_roll(foes_swing(self.foe_weapon, self.threat, self.footing)),
            Attacked(hero, self.turn_dials),
            _how_to_take(hit, self.wound_dials),
        )

    def named(self, choice: str) -> str:
        return WAYS[choice].label

    def ending(self, hero: HeroCondition) -> Outcome:
        return Outcome(wounded=hero.wounded, armor_breaks=hero.armor_broken)

    def describe(self, fight: Fight[HeroCondition], now: Position[HeroCondition]) -> str:
        if not now.you:
            return "you are out"
        hero = now.condition
        marks = {
            "Wounded": hero.wounded,
            "armor damaged": hero.armor_broken,
            "recovering": hero.recovering and not hero.turns_owed,
            f"{counted(hero.turns_owed, 'turn')} to lose": hero.turns_owed,
        }
        you = ", ".join([f"Endurance {now.you}", *(mark for mark in marks if marks[mark])])
        if now.is_over:
            return f"you win at {you}"
        standing = fight.foes.standing(now.foes)
        foes = f"{standing} foes, the nearest" if standing > 1 else "the foe"
        facts = [you, f"{foes} at {fight.foes.nearest(now.foes)}"]
        if fight.hold_out:
            facts.append(f"{counted(now.rounds_left, 'round')} to go")
        return f"{fight.whose_turn(now)} ({'; '.join(facts)})"


def _blow(landed: Outcome) -> str:
    return f"hit for {landed['blow']}{', piercing' if landed['pierced'] else ''}"


@record()
class Battle:
    stamina: Stamina
    foes: Warband
    turns: OneRingTurns
    rule_set: RuleSet
    hold_out: int = number(
        "Rounds to hold out",
        0,
        0,
        10,
        help="You also win by lasting this many rounds. 0 is a fight to the finish.",
    )

    def joined(self, play: Play, at: Position[HeroCondition]) -> Fight[HeroCondition]:
        # The pool is the largest there is, so that every Endurance shares the same tables.
        return Fight(
            self.turns,
            at.condition,
            you=Pool(MOST_ENDURANCE, thresholds=(self.stamina.fatigue,)),
            foes=Pool(self.foes.endurance, fighters=self.foes.count),
            play=play,
            hold_out=self.hold_out,
            joined_at=at,
        )


@record()
class OneRingFight(Battle):
    first: str = choice("First to strike", "hero", {"hero": "You", "foes": "Foes"})

    def played(self, play: Play) -> Fight[HeroCondition]:
        start = Position(
            HeroCondition(),
            you=self.stamina.endurance,
            foes=self.foes.count * self.foes.endurance,
            turn=YOUR_TURN if self.first == "hero" else YOUR_TURN + 1,
            rounds_left=self.hold_out or NO_LIMIT,
        )
        return self.joined(play, start)
