"""The words for what a hero chooses in a fight, and what he may go by."""

from collections.abc import Callable
from typing import Any

from rules_explorer.games.one_ring.dials import HitDials
from rules_explorer.games.one_ring.fighters import Weapon
from rules_explorer.games.one_ring.rules.blow import BLOW, HIT, PIERCED
from rules_explorer.games.one_ring.rules.hit import ARMOR_BREAKS
from rules_explorer.games.one_ring.rules.protection import WOUNDED
from rules_explorer.games.one_ring.rules.ways import every_way
from rules_explorer.rules import HALVED, ActionWords, ChoiceWords, Cue, DecisionState, Fight
from rules_explorer.rules.rolls import KEEP_HOPE, SPEND_HOPE, WHETHER_TO_HOPE, at_stake

HOW_TO_TAKE_IT, WHICH_STANCE = "How do you take it?", "Which stance do you take?"
CLOSE_STANCES = ("forward", "open", "defensive")


def words_for(action: str, dials: HitDials) -> ActionWords | None:
    for hue, way in enumerate(every_way(dials.house).values()):
        if way.name == action:
            return ActionWords(way.label, way.order + way.price_under(dials).order, hue)
    return _WORDS.get(action)


_WORDS = {
    **{
        s: ActionWords(s.title(), f"attack in {s} stance", n + 1)
        for n, s in enumerate(CLOSE_STANCES)
    },
    SPEND_HOPE: ActionWords("Spend Hope", "spend Hope", 1, "spend Hope whenever it changes a roll"),
    KEEP_HOPE: ActionWords("Keep your Hope", "spend no Hope"),
}


def choices_in(fight: Fight) -> dict[str, ChoiceWords]:
    (fatigue,) = fight.you.thresholds
    weary = Cue("while you are Weary", lambda now: now.state.you <= fatigue)
    return {
        HOW_TO_TAKE_IT: ChoiceWords(cues=_hit_cues(fight), down="Size of the blow", row=_the_blow),
        WHICH_STANCE: ChoiceWords(cues=[weary]),
        WHETHER_TO_HOPE: ChoiceWords(cues=_hope_cues(fight.you.sheet.weapon), is_mapped=False),
    }


def _the_blow(now: DecisionState) -> str:
    return f"{now.seen[BLOW]}{' / piercing' * now.seen[PIERCED]}"


def _hit_cues(fight: Fight) -> list[Cue]:
    def leaves_at_most(left: int, words: str) -> Cue:
        return Cue(
            f"when the full blow would {words}", lambda now: now.state.you - now.seen[BLOW] <= left
        )

    def at_least(size: int) -> Cue:
        return Cue(f"on a blow of {size} or more", lambda now: now.seen[BLOW] >= size)

    (fatigue,), weapon = fight.you.thresholds, fight.foes.fighters[0].sheet.weapon
    wearies = leaves_at_most(fatigue, "make you Weary")
    return [
        leaves_at_most(0, "put you out"),
        Cue(wearies.words, lambda now: (now.state.you > fatigue) & wearies.holds(now)),
        Cue("when the blow pierces", lambda now: now.seen[PIERCED]),
        *(at_least(weapon.damage + icons * weapon.threat.attribute) for icons in (1, 2)),
        *(
            leaves_at_most(left, f"leave you {left} or less")
            for left in range(3, fight.start.you, 4)
        ),
    ]


def _hope_cues(weapon: Weapon) -> list[Cue]:
    def saves(now: DecisionState) -> bool:
        return now.seen[at_stake(HALVED)] > 0

    def spares_a_wound(now: DecisionState) -> bool:
        return now.seen[at_stake(WOUNDED)] < 0

    would: dict[str, Callable[[DecisionState], Any]] = {
        "turn a miss into a hit": lambda now: now.seen[at_stake(HIT)],
        "land a great hit": lambda now: now.seen[at_stake(BLOW)] > weapon.damage,
        "land a piercing blow": lambda now: now.seen[at_stake(PIERCED)],
        "avoid a Wound": spares_a_wound,
        "avoid a second Wound": lambda now: spares_a_wound(now) & now.state.condition.you.wounded,
        "lessen a blow": saves,
        "lessen a blow that puts you out": lambda n: saves(n) & (n.state.you <= n.seen[BLOW]),
        "save your armor": lambda now: now.seen[at_stake(ARMOR_BREAKS)] < 0,
    }
    return [Cue(f"when it would {words}", holds) for words, holds in would.items()]
