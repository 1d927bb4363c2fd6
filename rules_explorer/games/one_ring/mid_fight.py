"""One blow in the middle of a fight: each way of taking it, and the fight that goes on."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import chain

from rules_explorer.errors import Forbidden
from rules_explorer.fight.gambit import leads_to
from rules_explorer.fight.model import NO_LIMIT, Fight, Gambit, Play, Position
from rules_explorer.games.one_ring.dials import WoundDials
from rules_explorer.games.one_ring.fight import Attacked, Battle, HeroCondition
from rules_explorer.games.one_ring.fighters import Impact, Readiness, Spirit
from rules_explorer.games.one_ring.rules.blow import suffer
from rules_explorer.games.one_ring.rules.hit import Hit
from rules_explorer.games.one_ring.rules.ways import WAYS, ways_of
from rules_explorer.question.inputs import Layer, Side
from rules_explorer.question.records import as_in, fewer, record, switch
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.tree import Node, Outcome

NOTE = Note(
    Origin.RULING,
    "This blow, and the rest of the fight",
    "Each way is worth its chance to win if you then play best under its own rule set. Weariness"
    " follows from Endurance before the blow. Hope serves this blow's rolls alone, and the point"
    " that is spent is shown but not priced.",
)


@record()
class MidFight(Battle):
    impact: Impact
    hope: int = as_in(Spirit, "hope")
    recovering: bool = as_in(Readiness, "recovering")
    pierces: bool = switch("The blow pierces", False)
    wounded: bool = switch("You are Wounded already", False, side=Side.YOU, layer=Layer.STATE)
    turn_owed: bool = switch(
        "Your next turn is lost already",
        False,
        help="You were knocked back since your last turn, so you are recovering too.",
        side=Side.YOU,
        layer=Layer.STATE,
    )
    attacks_left: int = fewer("Attacks still to come this round", 3, than="foes")
    foe_endurance_lost: int = fewer(
        "Endurance that your target has lost",
        89,
        than="foe_endurance",
        side=Side.FOE,
        layer=Layer.STATE,
    )

    @property
    def is_weary(self) -> bool:
        return self.stamina.endurance <= self.stamina.fatigue

    @property
    def hero(self) -> HeroCondition:
        return HeroCondition(
            wounded=self.wounded,
            turns_owed=1 if self.turn_owed else 0,
            recovering=self.recovering or self.turn_owed,
        )

    @property
    def hit(self) -> Hit:
        now = Readiness(weary=self.is_weary, hope=self.hope, recovering=self.hero.recovering)
        turns = self.turns
        return Hit(hero=turns.defenses, now=now, threat=turns.threat, dials=turns.hit_dials)

    @property
    def position(self) -> Position[HeroCondition]:
        return Position(
            self.hero,
            you=self.stamina.endurance,
            foes=self.foes.count * self.foes.endurance - self.foe_endurance_lost,
            turn=self.foes.count - self.attacks_left,
            rounds_left=self.hold_out or NO_LIMIT,
        )

    def on(self, endurance: int, loss: int) -> "MidFight":
        stamina = replace(self.stamina, endurance=endurance)
        return replace(self, stamina=stamina, impact=Impact(loss=loss))

    def best_play(self, rule_set: str) -> Fight[HeroCondition]:
        return self.joined(Play(ways_of(rule_set)), self.position)


def gambit(way: str, facts: MidFight, fight: Fight[HeroCondition]) -> Gambit[HeroCondition]:
    landed = Outcome(blow=facts.impact.loss, pierced=facts.pierces)
    tree = _taken(way, facts.hit, landed, facts.turns.wound_dials)
    return Gambit(fight, tree, Attacked(facts.hero, facts.turns.turn_dials))


@lru_cache(maxsize=256)
def _taken(way: str, hit: Hit, landed: Outcome, dials: WoundDials) -> Node:
    return landed + suffer(way, hit, landed, dials)


def take_and_fight_on(way: str, facts: MidFight) -> Gambit[HeroCondition]:
    return gambit(way, facts, _fight_after(facts, WAYS[way].rule_set or facts.rule_set.name))


def chances_after(
    facts: MidFight, rule_set: str
) -> dict[str, dict[Position[HeroCondition], Fraction]]:
    """For each way that is allowed under a rule set, where it can lead."""
    fight, chances = facts.best_play(rule_set), {}
    for way in ways_of(rule_set):
        with suppress(Forbidden):
            chances[way] = leads_to(gambit(way, facts, fight))
    return chances


@lru_cache(maxsize=8)
def _fight_after(facts: MidFight, rule_set: str) -> Fight[HeroCondition]:
    """One fight serves all the ways of a rule set."""
    return facts.best_play(rule_set).knowing(chain(*chances_after(facts, rule_set).values()))
