"""Any fight's map: the best action at one of its choices, for each of many moments."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from rules_explorer.fight.advice import Advice
from rules_explorer.fight.model import DecisionState, Fight, State
from rules_explorer.fight.moment import Moment
from rules_explorer.fight.turns import Play, Whose
from rules_explorer.question.combat import ChoiceWords, Combat, combat_of
from rules_explorer.question.cues import levels
from rules_explorer.question.fights import Advisor, chances_in, coach_for
from rules_explorer.question.inputs import Given, Input, Side
from rules_explorer.question.marks import marks_in, marks_of
from rules_explorer.question.plans import first_turns, opening_of, questions_of, thumb_for
from rules_explorer.question.records import Facts, inputs_of, number, read, record
from rules_explorer.words import number as in_figures

if TYPE_CHECKING:
    from rules_explorer.fight.rounded.coach import Coach

ASKED = "now_asked"
"""The setting that picks the choice, by its place."""
_MOST_COLUMNS, _MOST_ROWS = 45, 8
Places = dict[tuple[str, str], DecisionState]


@record()
class _SoFar:
    foes_down: int = number("Foes down", 0, 0, 7, name="now_foes_down")
    foe_lost: int = number("Nearest foe has lost", 0, 0, 149, name="now_foe_lost")
    attacks_after: int = number("Attacks to come this round", 0, 0, 7, name="now_attacks_after")
    rounds_held: int = number("Rounds held so far", 0, 0, 9, name="now_rounds_held")


def best_play_map(
    fight_of: Callable[[Facts], object],
    combat: type[Combat] = Combat,
    *settings: str,
    opens: bool = False,
) -> Advisor[Facts]:
    """`settings` name the marks and the fields of `_SoFar` that a user can set for it.

    `opens` is for a verdict with a plan, whose rule of thumb plays the opening best.
    """
    known: dict[str, Input] = {each.name: each for each in inputs_of(_SoFar)}
    for each in marks_of(combat.condition):
        name = f"now_{each.input.name}"
        known[name] = replace(each.input, name=name, side=Side.SITUATION)
    return Advisor(partial(_advise, fight_of, opens), [known[f"now_{name}"] for name in settings])


def _advise(fight_of: Callable[[Any], object], opens: bool, facts: Any, settings: Given) -> Advice:
    fight = fight_of(facts)
    if not isinstance(fight, Fight):  # it is lost already
        return Advice("", "", {}, {})
    combat, questions = combat_of(fight), questions_of(fight)
    own = combat.choices(fight)
    mapped = [each for each in questions if own.get(each, ChoiceWords()).is_mapped]
    if not mapped:
        return Advice("", "", {}, {})
    question = mapped[min(vars(settings).get(ASKED, 0), len(mapped) - 1)]
    words, here = own.get(question, ChoiceWords()), _turn_asking(fight, question, settings)
    nearest = "nearest " * (len(fight.foes.fighters) > 1)
    across, down = f"Your {combat.points}", words.down or f"The {nearest}foe's {combat.points}"
    states = dict(_states(fight, here, by_foes_points=not words.row))
    coach = coach_for(fight.knowing([*states.values(), *first_turns(fight)]))
    if words.row and words.is_by_attack:
        met = sorted(coach.decisions.met(question), key=lambda now: now.state.whose)
        across, places = (
            "Attack number",
            {(str(n.state.whose.place + 1), words.row(n)): n for n in met},
        )
    else:
        places = _places(coach, question, states, words)
    labels = {}
    for place, action in enumerate(questions[question]):
        label, _, hue, _ = combat.words_for(action)
        labels[action] = label, place if hue is None else hue
    return Advice(
        across,
        down,
        {place: coach.tip(now) for place, now in places.items()},
        labels,
        f"{_worth(fight, coach, opens)} {words.note}".strip(),
        next((place for place, now in places.items() if now.state == here and not words.row), None),
        {each: each == question for each in mapped},
    )


def _turn_asking(fight: Fight, question: str, settings: Given) -> State:
    """The moment that the settings give. One beyond the fight's limits is the last within them."""
    from rules_explorer.fight.engine import state_space

    so_far, foes, condition = read(_SoFar, settings), fight.foes.fighters, fight.start.condition
    for each in marks_in(fight):
        if value := vars(settings).get(f"now_{each.input.name}"):
            condition = each.set_in(condition, value)
    down = min(so_far.foes_down, len(foes) - 1)
    has_a_place = "now_attacks_after" in vars(settings)
    attacker = max(down, len(foes) - 1 - so_far.attacks_after) if has_a_place else down
    here = fight.state(
        condition=condition,
        foes=(len(foes) - down) * foes[0].points - min(so_far.foe_lost, foes[0].points - 1),
        rounds=max(1, fight.hold_out - so_far.rounds_held),
    )
    turns = [Whose(True, attacker), *(Whose(False, step) for step in range(fight.you.steps))]
    others = state_space(fight).slots if condition == fight.start.condition else ()
    states = [
        *(here._replace(whose=whose) for whose in turns),
        # Some choices come up only in some condition, such as after a 1.
        *(here._replace(whose=w, condition=c) for w, c in others if w in turns),
    ]

    def asks(state: State) -> bool:
        return any(p.key.question == question for p in Moment(fight, state).table.outline.points)

    return next(filter(asks, states), states[0])


def _states(
    fight: Fight, here: State, *, by_foes_points: bool
) -> Iterator[tuple[tuple[str, str], State]]:
    foe, nearest = fight.foes.fighters[0], fight.foes.nearest(here.foes)
    for theirs in reversed(levels(nearest, _MOST_ROWS)) if by_foes_points else [nearest]:
        ahead = here.ahead._replace(foes=here.foes - nearest + theirs)
        for yours in levels(here.you, _MOST_COLUMNS):
            place = in_figures(yours - fight.you.below_zero), in_figures(theirs - foe.below_zero)
            yield place, here._replace(you=yours, ahead=ahead)


def _places(
    coach: "Coach", question: str, states: dict[tuple[str, str], State], words: ChoiceWords
) -> Places:
    places: Places = {}
    for (column, row), state in states.items():
        asked = coach.asking(question, state)
        if words.row:
            for now in asked:
                places.setdefault((column, words.row(now)), now)
        elif asked:  # as best play comes to it, if it does
            on_the_way = (now for now in coach.opening(state) if now.question == question)
            places[column, row] = next(on_the_way, asked[0])
    return places


def _worth(fight: Fight, coach: "Coach", opens: bool) -> str:
    habits = {name: Play(always=order) for name, order in combat_of(fight).habits.items()}
    plays = habits or {"playing with no tricks": Play(plainly=True)}
    chances = chances_in({name: replace(fight, play=play) for name, play in plays.items()})
    best = max(chances, key=chances.__getitem__)
    thumb = thumb_for(fight, coach, opening_of(fight, coach) if opens else ())
    return coach.worth_of(thumb, chances[best], best)
