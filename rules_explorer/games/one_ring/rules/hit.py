"""A hit that is still to be taken, and what the ways of taking it have in common."""

from typing import NamedTuple

from rules_explorer.games.one_ring.dials import SHARES, HitDials, RuleSet
from rules_explorer.games.one_ring.fighters import Defenses, HeroState, Spirit, Threat
from rules_explorer.games.one_ring.rules.protection import Protection
from rules_explorer.rules import (
    HALVED, NOTHING, TWELFTHS, TWELFTHS_SAVED, Both, Cases, Effect, Node, Outcome, Roll, Score,
    When, as_in, feat_roll, record, when,
)  # fmt: skip
from rules_explorer.rules.rolls import FeatReading

LOSS = Effect("loss")
OFF_BALANCE, ARMOR_BREAKS = Effect("off_balance"), Effect("armor_breaks")


class Price(NamedTuple):
    """What a way of taking a hit can cost."""

    told: str = ""
    order: str = ""
    """To follow the way's command."""


RISKS_A_TURN = " and risk a turn"
LOSE_A_TURN = Price(
    "You are off balance: you lose your next turn, and cannot change stance.", " and lose a turn"
)


@record()
class Hit:
    """All that bears on how a hit can be taken, apart from its size."""

    hero: Defenses
    now: Spirit
    threat: Threat
    dials: HitDials
    recovering: bool = as_in(HeroState, "recovering")
    armor_damaged: bool = as_in(HeroState, "armor_damaged")

    @classmethod
    def on(
        cls, hero: Defenses, state: HeroState, now: Spirit, threat: Threat, dials: HitDials
    ) -> "Hit":
        marks = {"recovering": state.is_recovering, "armor_damaged": state.armor_damaged}
        return cls(hero=hero, now=now, threat=threat, dials=dials, **marks)

    @property
    def protection(self) -> Protection:
        """Damaged armor tests as if Weary."""
        return Protection(
            dice=self.hero.armor,
            injury=self.threat.injury,
            weary=self.now.weary or self.armor_damaged,
            helm=self.hero.helm,
            hope=self.now.hope,
            weighs_hope=self.now.weighs_hope,
        )


@record()
class TableRules:
    rule_set: RuleSet
    dials: HitDials


def under(rule_set: str) -> When:
    return when(RuleSet, lambda played: played.name == rule_set)


def endurance_lost(loss: int, outcome: Outcome) -> Outcome:
    """What remains rounds up."""
    return LOSS(loss - loss * outcome[TWELFTHS_SAVED] // 12)


def saving_in_words(share: str, what: str) -> str:
    return f"halves {what}" if share == "half" else f"saves {SHARES[share]} of {what}"


def athletics_test(hit: Hit, tn: Score) -> Cases[FeatReading]:
    return any_test(hit.now, "Athletics", hit.hero.athletics, tn, symbol="k")


def any_test(
    now: Spirit, name: str, dice: int, tn: Score, *, symbol: str = ""
) -> Cases[FeatReading]:
    """Any roll of the hero's, with his Weariness and his Hope."""
    weary, hope, weighs = now.weary, now.hope, now.weighs_hope
    return feat_roll(name, dice, tn, symbol=symbol, weary=weary, hope=hope, weighs_hope=weighs)


def share_saved(tree: Node) -> str:
    """The most that a way can save."""
    most = max(outcome[TWELFTHS_SAVED] for outcome in tree.outcomes())
    return max(
        (s for s in TWELFTHS if TWELFTHS[s] <= most), key=TWELFTHS.__getitem__, default="half"
    )


def icons_to_save(roll: Roll) -> int:
    """The fewest T icons with which this roll saves any of a blow."""
    source, saving = roll.source, {b.label for b in roll.branches if _first_of(b.then)[HALVED]}
    readings = (each for each in source.throws.readings if source.label_of(each) in saving)
    return min((each.icons for each in readings if isinstance(each, FeatReading)), default=0)


def _first_of(node: Node) -> Outcome:
    """What is known before any further roll or choice."""
    if isinstance(node, Both):
        return _first_of(node.first) + _first_of(node.second)
    return node if isinstance(node, Outcome) else NOTHING
