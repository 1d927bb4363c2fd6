"""What Play asks next in an encounter: the advice, and a button for each thing that can happen."""

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from rules_explorer.fight.model import Fight
from rules_explorer.fight.moment import Moment
from rules_explorer.question.combat import combat_of
from rules_explorer.rolls.feat import offers_hope
from rules_explorer.rolls.tree import Decision, Part, Roll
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
def _solved(fight: Fight) -> "RoundedSolution":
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


def prompt_at(moment: Moment) -> Prompt:
    """An advised action is taken as read where a roll follows it, which saves a tap."""
    advised, instead, here = list[Button](), list[Button](), moment
    while isinstance(here.halt.node, Decision):
        best, *others = _actions(moment, here)
        if (after := here.on(best.labels[-1:])).halt.node is None:
            return Prompt(chance_at(moment), [*advised, best], instead, None, [best, *others])
        advised, instead, here = [*advised, best], [*instead, *others], after
    roll = here.halt.node
    assert isinstance(roll, Roll)
    buttons = _branches(moment, here, roll)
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


def _branches(moment: Moment, here: Moment, roll: Roll) -> list[Button]:
    """Without one that differs from a plainer one only by Hope, which is no longer there."""
    halts = {label: here.on([label]).halt for label in here.halt.ways_on}
    hopeful = {branch.label for branch in roll.branches if offers_hope(branch.then)}
    plain = [halt for label, halt in halts.items() if label not in hopeful]
    caption, buttons = combat_of(moment.fight).caption, []
    for label, halt in halts.items():
        if label not in hopeful or halt not in plain:
            is_plain = label in hopeful or roll.source.labels is None  # a total has a small button
            is_news = not is_plain and caption(halt.seen) != caption(here.halt.seen)
            text = sentence_start(f"{label} {caption(halt.seen) * is_news}".strip())
            buttons.append(Button(text, (*here.path[len(moment.path) :], label)))
    return buttons


def headline_of(moment: Moment, prompt: Prompt, title: str) -> str:
    """'Retreat, parry: 11 or less.'"""
    first, *later = [each.text for each in prompt.advised] or [title]
    orders, roll = ", ".join([first, *map(mid_sentence, later)]), prompt.roll
    if roll is None:
        return f"{orders}."
    name, dice = roll.source.name, roll.source.throws.name
    if not roll.source.scores:
        return f"{orders}. {name}: tap what {dice} comes to."
    need = combat_of(moment.fight).to_roll(roll, moment.halt.seen)
    if name.lower() in orders.lower() or roll.source.part is Part.THE_ATTACK:
        return f"{orders}: {need}."
    if roll.source.part:
        is_the_foes = moment.state.whose.is_foe == (roll.source.part is Part.ATTACKERS_OWN)
        name = f"The foe's {name}" if is_the_foes else f"Your {name}"
    return f"{orders}. {name} needs {need}."
