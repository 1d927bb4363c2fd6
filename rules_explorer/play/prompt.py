"""What Play asks next in an encounter: the advice, and a button for each thing that can happen."""

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from rules_explorer.fight.model import Fight
from rules_explorer.fight.moment import Moment
from rules_explorer.question.fights import Tracking
from rules_explorer.rolls.tree import Decision, Roll
from rules_explorer.words import mid_sentence, sentence_start

if TYPE_CHECKING:
    from rules_explorer.fight.rounded.solver import RoundedSolution


class Button(NamedTuple):
    text: str
    labels: tuple[str, ...]
    """What it reports, from the moment on."""
    chance: Fraction | None = None
    """For an action: to win, after it."""
    is_advised: bool = False


class Prompt(NamedTuple):
    chance: Fraction
    advised: list[Button]
    """The actions to take now. A button for the roll that follows reports them too."""
    instead: list[Button]
    roll: Roll | None
    buttons: list[Button]


@lru_cache(maxsize=2)  # a solved fight is large
def _solved(fight: Fight[Any]) -> "RoundedSolution":
    from rules_explorer.fight.engine import solve_rounded

    return solve_rounded(fight)[0]


def chance_at(moment: Moment) -> Fraction:
    """With best play from here on."""
    state = moment.state
    if state.is_over:
        return Fraction(state.you > 0)
    solution, node = _solved(moment.fight), moment.halt.node
    if node is None:
        return chance_at(moment.after_the_turn())
    if isinstance(node, Decision):
        return max(solution.action_values(state, moment.point).values())
    if not moment.path:
        return solution.tidied(solution.value(state))
    ways = (ways * chance_at(moment.on([label])) for label, ways, _ in node.branches)
    return solution.tidied(sum(ways, Fraction(0)) / node.total)


def prompt_at(moment: Moment, tracking: Tracking) -> Prompt:
    """An advised action is taken as read where a roll follows it, which saves a tap."""
    advised, instead, here = list[Button](), list[Button](), moment
    while isinstance(here.halt.node, Decision):
        best, *others = _actions(moment, here)
        if (after := here.on(best.labels[-1:])).halt.node is None:
            return Prompt(chance_at(moment), [*advised, best], instead, None, [best, *others])
        advised, instead, here = [*advised, best], [*instead, *others], after
    roll = here.halt.node
    assert isinstance(roll, Roll)
    buttons = _branches(moment, here, tracking)
    return Prompt(chance_at(moment), advised, instead, roll, buttons)


def _actions(moment: Moment, here: Moment) -> list[Button]:
    """From the best down."""
    solution, so_far = _solved(here.fight), here.path[len(moment.path) :]
    chances, best = (
        solution.action_values(here.state, here.point),
        solution.action(here.state, here.point),
    )
    return [
        Button(here.fight.rules.named(name), (*so_far, name), chances[name], name == best)
        for name in sorted(here.halt.ways_on, key=lambda name: (name != best, -chances[name]))
    ]


def _branches(moment: Moment, here: Moment, tracking: Tracking) -> list[Button]:
    """Without one that differs from a plainer one only by a choice which is no longer there."""
    halts = {label: here.on([label]).halt for label in here.halt.ways_on}
    plain = {label.partition(",")[0] for label in halts if "," not in label}
    before, buttons = tracking.caption(here.halt.seen), []
    for label, halt in halts.items():
        first, comma, _ = label.partition(",")
        if not (comma and first in plain and halts[first] == halt):
            caption = "" if (told := tracking.caption(halt.seen)) == before or comma else told
            text = sentence_start(f"{label} {caption}".strip())
            buttons.append(Button(text, (*here.path[len(moment.path) :], label)))
    return buttons


def headline_of(moment: Moment, prompt: Prompt, tracking: Tracking, title: str) -> str:
    """'Retreat, parry: 11 or less.'"""
    first, *later = [each.text for each in prompt.advised] or [title]
    orders, roll = ", ".join([first, *map(mid_sentence, later)]), prompt.roll
    if roll is None:
        return f"{orders}."
    name, dice = roll.source.name, roll.source.throws.name
    if not roll.source.scores:
        return f"{orders}. {name}: tap what {dice} comes to."
    need = tracking.to_roll(roll, moment.halt.seen)
    if name.lower() in orders.lower() or name.endswith("'s attack"):
        return f"{orders}: {need}."
    if name in (*tracking.targets_rolls, *tracking.attackers_rolls):
        is_the_foes = moment.state.whose.is_foe == (name in tracking.attackers_rolls)
        name = f"The foe's {name}" if is_the_foes else f"Your {name}"
    return f"{orders}. {name} needs {need}."
