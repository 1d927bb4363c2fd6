"""One blow in the middle of a fight: each way of taking it, and the fight that goes on."""

from dataclasses import replace
from functools import lru_cache

from rules_explorer.games.one_ring.dials import WoundDials
from rules_explorer.games.one_ring.fight import Engagement, best_play
from rules_explorer.games.one_ring.fighters import (
    MOMENT, MOST_FOE_ENDURANCE, MOST_FOES, Impact, Spirit,
)  # fmt: skip
from rules_explorer.games.one_ring.rules.blow import BLOW, PIERCED, suffer
from rules_explorer.games.one_ring.rules.hit import Hit
from rules_explorer.games.one_ring.rules.ways import Way
from rules_explorer.rules import modeling
from rules_explorer.rules import (
    Fight, FirstAction, Layer, Node, Outcome, Side, Turn, Whose, fewer, record,
    switch,
)  # fmt: skip

NOTE = modeling(
    "This blow, and the rest of the fight",
    "Each way is worth its chance to win if you then play best under its own rule set. Weariness"
    " follows from Endurance before the blow. With no Hope points to spend, Hope serves this"
    " blow's rolls alone, and the point that is spent is shown but not priced.",
)


@record(fold=MOMENT)
class MidFight(Engagement):
    impact: Impact
    pierces: bool = switch("The blow pierces", False)
    attacks_left: int = fewer("Attacks still to come this round", MOST_FOES - 1, than="foes")
    foe_endurance_lost: int = fewer(
        "Endurance that your target has lost",
        MOST_FOE_ENDURANCE - 1,
        than="foe_endurance",
        side=Side.FOE,
        layer=Layer.STATE,
    )

    @property
    def hit(self) -> Hit:
        """Without any Hope that is his to decide about."""
        hope = 0 if self.tactics.hope_points else self.hope
        return self.hit_in(Spirit(weary=self.stamina.is_weary, hope=hope))

    def hit_in(self, now: Spirit) -> Hit:
        return Hit.on(
            self.hero.defenses, self.state, now, self.foe.weapon.threat, self.combat.hit_dials
        )

    def on(self, endurance: int, loss: int) -> "MidFight":
        stamina = replace(self.stamina, endurance=endurance)
        return replace(self, stamina=stamina, impact=Impact(loss=loss))


def take_and_fight_on(way: Way, facts: MidFight) -> FirstAction:
    landed = BLOW(facts.impact.loss) + PIERCED(facts.pierces)
    hit = (
        facts.hit_in(facts.sheet.spirit(facts.stamina.is_weary)) if facts.sheet.hope else facts.hit
    )
    tree = _taken(way, hit, landed, facts.combat.wound_dials)
    fight = _at_this_blow(facts, way.rule_set or facts.rule_set.name)
    return fight.opening_with(Turn("are hit", tree, facts.combat.suffered, who="you"))


@lru_cache(maxsize=8)
def _at_this_blow(facts: MidFight, rule_set: str) -> Fight:
    fight = facts.fought(best_play(rule_set))
    attacker = Whose(True, facts.warband.count - 1 - facts.attacks_left)
    return fight.joined(foes=fight.foes.total - facts.foe_endurance_lost, whose=attacker)


@lru_cache(maxsize=256)
def _taken(way: Way, hit: Hit, landed: Outcome, dials: WoundDials) -> Node:
    return landed + suffer(way, hit, landed, dials)
