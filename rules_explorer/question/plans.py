"""Any fight's advice in words, read from its solved policy: how to open, and a rule of thumb."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from rules_explorer.fight.model import DecisionState, Fight, State
from rules_explorer.fight.pools import can_spend
from rules_explorer.fight.turns import FIRST_FOE, YOU
from rules_explorer.question.combat import ChoiceWords, combat_of
from rules_explorer.question.cues import cues_in, threshold_cues
from rules_explorer.question.fights import coach_for
from rules_explorer.rolls.tree import Outcome
from rules_explorer.words import sentence

if TYPE_CHECKING:
    from rules_explorer.fight.rounded.coach import Coach, Thumb


class FirstChoice(NamedTuple):
    action: str
    seen: Outcome
    is_in_your_turn: bool


class GamePlan(NamedTuple):
    opening: Mapping[str, FirstChoice]
    """By question: best play in the first turn of each side, while nobody is hurt."""
    rule_of_thumb: str
    actions: frozenset[str]
    """Those that either of them comes to."""


def choices_offered(fight: Fight, *, with_any_uses: bool = False) -> dict[str, list[str]]:
    """Each choice that can come up, in the order that the turns come to them, with its actions.
    The plain one is first."""
    from rules_explorer.fight.engine import state_space  # a single blow starts faster without it

    spends: dict[str, dict[str, bool]] = {}
    turns = (placed for block in state_space(fight).turns.values() for placed in block.values())
    for outline in dict.fromkeys(placed.table.outline for placed in turns):
        for point in reversed(outline.points):
            for name, action in point.actions.items():
                if with_any_uses or can_spend(fight.start.counters, action.needs):
                    spends.setdefault(point.key.question, {}).setdefault(name, any(action.needs))
    plain = {question: min(each, key=each.__getitem__) for question, each in spends.items()}
    return {
        q: list({plain[q]: False} | actions) for q, actions in spends.items() if len(actions) > 1
    }


def questions_of(fight: Fight) -> dict[str, list[str]]:
    """The same, with those that the game has words for first."""
    offered = choices_offered(fight)
    return {q: offered[q] for q in (*combat_of(fight).choices(fight), *offered) if q in offered}


def rule_of_thumb(fight: Fight, *, with_its_figure: bool = True) -> str:
    """For every choice that comes up, with what it is worth where that falls short of best play."""
    if not questions_of(fight):
        return ""
    thumb = thumb_for(fight, coach_for(fight))
    return _in_words(fight, thumb, thumb.shortfall * with_its_figure)


def plan_for(fight: Fight) -> GamePlan:
    """For a verdict that says how to open. Its rule of thumb agrees with that."""
    from rules_explorer.fight.engine import state_space  # a single blow starts faster without it

    if not all(map(state_space(fight).has, first_turns(fight))):
        fight = fight.knowing(first_turns(fight))
    coach = coach_for(fight)
    thumb = thumb_for(fight, coach, opening_of(fight, coach))
    pupil = thumb.coach  # of actions that are as good, the headline has the habit's
    firsts = {
        now.question: FirstChoice(pupil.tip(now).action, now.seen, not now.state.whose.is_foe)
        for now in opening_of(fight, pupil)
    }
    actions = {action for habit in thumb.habits.values() for action in habit.actions}
    actions.update(first.action for first in firsts.values())
    return GamePlan(firsts, _in_words(fight, thumb, thumb.shortfall), frozenset(actions))


def first_turns(fight: Fight) -> list[State]:
    return [fight.state(whose=whose) for whose in (YOU, FIRST_FOE)]


def opening_of(fight: Fight, coach: "Coach") -> list[DecisionState]:
    return [now for state in first_turns(fight) for now in coach.opening(state)]


def thumb_for(fight: Fight, coach: "Coach", opening: Sequence[DecisionState] = ()) -> "Thumb":
    combat, usual = combat_of(fight), cues_in(coach.fight)
    own = combat.choices(fight)
    cues = {each: [*own.get(each, ChoiceWords()).cues, *usual] for each in questions_of(fight)}
    return coach.rule_of_thumb(
        cues, partial(threshold_cues, fight), combat.habits.values(), opening
    )


def _in_words(fight: Fight, thumb: "Thumb", last: str) -> str:
    combat, questions = combat_of(fight), questions_of(fight)
    own, lines = combat.choices(fight), []
    for question, habit in thumb.habits.items():
        words = {action: combat.words_for(action) for action in questions[question]}
        orders = {action: each.order for action, each in words.items()}
        told = habit.in_words(orders, {a: w.every_time for a, w in words.items() if w.every_time})
        if first := thumb.firsts.get(question):
            told = f"{orders[first]} the first time. After that, {told}"
        if (lead := own[question].lead if question in own else None) is None:
            lines.append(f"{question} {sentence(told)}")
        else:
            lines.append(sentence(f"{lead} {told}".strip()))
    return " ".join(filter(None, [*lines, last]))
