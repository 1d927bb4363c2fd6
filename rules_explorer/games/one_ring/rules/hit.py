"""A hit that is still to be taken, and what the ways of taking it have in common."""

from rules_explorer.games.one_ring.dials import SHARES, TWELFTHS, HitDials, RuleSet
from rules_explorer.games.one_ring.fighters import Defenses, Readiness, Threat
from rules_explorer.games.one_ring.rules.dice import HopefulCases, feat_roll
from rules_explorer.games.one_ring.rules.protection import (
    Protection,
)
from rules_explorer.question.records import record
from rules_explorer.rolls.notes import When, when
from rules_explorer.rolls.score import Score
from rules_explorer.rolls.tree import Outcome


def saving(share: str) -> Outcome:
    """The figure is named for the text's share, whatever the dials make it."""
    return Outcome(halved=True, twelfths_saved=TWELFTHS[share])


HALVED = saving("half")
OFF_BALANCE = Outcome(off_balance=True)

LOSE_A_TURN = "You are off balance: you lose your next turn, and cannot change stance."
MAY_LOSE_A_TURN = "Without a great success you lose your next turn, and cannot change stance."
MAY_BREAK = "If it breaks, the armor cannot absorb again, and every Protection test is Weary."
FREE = "It never costs you a turn."


@record()
class Hit:
    """All that bears on how a hit can be taken, apart from its size."""

    hero: Defenses
    now: Readiness
    threat: Threat
    dials: HitDials

    @property
    def protection(self) -> Protection:
        """Damaged armor tests as if Weary."""
        return Protection(
            dice=self.hero.armor,
            injury=self.threat.injury,
            weary=self.now.weary or self.hero.armor_damaged,
            helm=self.hero.helm,
            hope=self.now.hope,
        )


@record()
class TableRules:
    rule_set: RuleSet
    dials: HitDials


def under(rule_set: str) -> When:
    return when(RuleSet, lambda played: played.name == rule_set)


def endurance_lost(loss: int, outcome: Outcome) -> Outcome:
    """What remains rounds up."""
    return Outcome(loss=loss - loss * outcome["twelfths_saved"] // 12)


def saves(share: str, what: str) -> str:
    return f"halves {what}" if share == "half" else f"saves {SHARES[share]} of {what}"


def athletics_test(hit: Hit, tn: Score) -> HopefulCases:
    now = hit.now
    return feat_roll(
        "Athletics", hit.hero.athletics, tn, symbol="k", weary=now.weary, hope=now.hope
    )
