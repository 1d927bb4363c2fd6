"""What the verdicts about taking a hit have in common."""

from collections.abc import Hashable
from fractions import Fraction

from rules_explorer.games.one_ring.dials import SHARES, HitDials
from rules_explorer.games.one_ring.rules.hit import Hit, icons_to_save, saving_in_words, share_saved
from rules_explorer.games.one_ring.rules.version_10 import WITH_ICONS
from rules_explorer.games.one_ring.rules.ways import WAYS, Way
from rules_explorer.rules import Figures, Outcome, Roll
from rules_explorer.rules.rolls import FeatDice
from rules_explorer.rules.words import how_often, in_figures, listed, percent


def the_play(way: Way, hit: Hit, *, turn_is_free: bool = False) -> str:
    """The order, the turn that it costs, and the number to roll."""
    tree, play = way.attempt(hit), way.order
    lost = tree.chance("off_balance")
    if lost and not turn_is_free:
        play += f" and {'lose' if lost == 1 else 'risk'} your next turn"
    if not (
        isinstance(tree, Roll)
        and tree.source.scores
        and isinstance(tree.source.throws.recipe, FeatDice)
    ):
        return play
    source = tree.source
    with_a_t = WITH_ICONS[icons_to_save(tree)]
    needed = f"{source.scores[0].value} or more{with_a_t} on {source.name}"
    does = saving_in_words(share_saved(tree), "it")
    works, ends = tree.chance("halved"), tree.outcomes(frozenset(("halved", "hope_spent")))
    unaided = ends.get(Outcome(halved=True), Fraction(0))
    with_hope = f", or {percent(works)} with Hope" * (works != unaided)
    return f"{play}: {needed} {does} ({percent(unaided)}{with_hope})"


def endurance(amount: Fraction) -> str:
    return f"{in_figures(amount)} Endurance" + ("" if amount.denominator == 1 else " on average")


def costs(figures: Figures) -> str:
    """What a way costs, to follow its name."""
    lost = figures["off_balance"]
    parts = [f"costs your next turn{'' if lost == 1 else f' {percent(lost)} of the time'}"]
    if not lost:
        parts = ["costs no turn"]
    if figures["armor_breaks"]:
        parts.append(f"breaks your armor {percent(figures['armor_breaks'])} of the time")
    return listed(parts)


def hope_spent(figures: Figures) -> str:
    spent = figures["hope_spent"]
    return how_often("you", "spend a point of Hope", spent) if spent else ""


def relabeled(dials: HitDials) -> dict[Hashable, str]:
    labels: dict[Hashable, str] = {
        name: f"{way.label} (saves {SHARES[share]})"
        for name, way in WAYS.items()
        if (share := way.share(dials)) != "half"
    }
    if labels or dials.house.rules:
        labels |= {"halved": "Part saved", ("halved",): "Part saved"}
        labels["halved", "off_balance"] = "Part saved, lose a turn"
    if dials.are_turned:
        labels["v10"] = "Best play: your v1.0"
    return labels
