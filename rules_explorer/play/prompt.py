"""What Play asks next in an encounter: the advice, and a button for each thing that can happen."""

from fractions import Fraction
from typing import NamedTuple

from rules_explorer.fight.moment import Moment
from rules_explorer.fight.turns import Call
from rules_explorer.page.followed.position import HERO_NUMBER, Position
from rules_explorer.play.chances import Chances
from rules_explorer.play.showings import Showing, showings_of
from rules_explorer.question.combat import combat_of
from rules_explorer.rolls.feat import KEEP_HOPE, SPEND_HOPE, WHETHER_TO_HOPE, FeatDice
from rules_explorer.rolls.tree import Decision, Part, Roll
from rules_explorer.words import listed, mid_sentence, sentence_start


class Button(NamedTuple):
    text: str
    labels: tuple[str, ...]
    """What it reports, from the moment on."""
    chance: Fraction | None = None
    """For an action of his: to win, after it."""
    is_advised: bool = False
    rolled: str = ""
    """What the dice showed, where he is then asked about Hope."""


class Prompt(NamedTuple):
    headline: str
    chance: Fraction | None
    buttons: list[Button]
    instead: list[Button] = []  # noqa: RUF012
    """Other ways than the one that the headline takes as read."""
    roll: Roll | None = None
    is_advice: bool = False
    """Whether the headline is an order, and so does not say whose turn it is."""


def chance_at(position: Position) -> Fraction:
    state = position.moment.state
    return Fraction(state.you > 0) if state.is_over else Chances(position).at(position.moment)


def prompt_at(position: Position) -> Prompt | None:
    """None once the fight is over."""
    if position.by_hand:
        on, _, moment = position.by_hand
        roll, combat = moment.halt.node, combat_of(moment.fight)
        assert isinstance(roll, Roll)
        whose = "Your" if on == HERO_NUMBER else f"{position.name_of(position.foe(on))}'s"
        headline = f"{whose} {roll.source.name} needs {combat.to_roll(roll, moment.halt.seen)}."
        return Prompt(headline, None, _branches(moment, moment, roll), roll=roll)
    if position.moment.state.is_over:
        return None
    chances, roll = Chances(position), position.moment.halt.node
    if isinstance(roll, Roll):
        for showing in showings_of(roll):
            if showing.words == position.rolled and _may_hope(position.moment, showing):
                return _about_hope(position.moment, chances, roll, showing)
    return _about_the_turn(position, chances)


def _about_the_turn(position: Position, chances: Chances) -> Prompt:
    """The advised action, or the foe's likeliest, is taken as read where a roll follows it, which
    saves a tap."""
    moment = here = position.moment
    advised, instead, chance = list[Button](), list[Button](), chances.at(moment)
    while isinstance(decision := here.halt.node, Decision):
        first, *others = _actions(moment, here, chances)
        advised += [first] * (first.is_advised and not _is_as_usual(decision, first))
        after = here.on(first.labels[-1:])
        if after.halt.node is None or decision.question == WHETHER_TO_HOPE:
            headline = f"{_orders(advised or [first])}."
            return Prompt(headline, chance, [first, *others], instead, is_advice=True)
        instead, here = [*instead, *others], after
    roll = here.halt.node
    assert isinstance(roll, Roll)
    headline = _headline(position, _orders(advised) if advised else position.title, roll)
    return Prompt(headline, chance, _branches(moment, here, roll), instead, roll, bool(advised))


def _is_as_usual(decision: Decision, taken: Button) -> bool:
    """The plain way of a call goes without saying."""
    return isinstance(decision, Call) and taken.labels[-1] == next(iter(decision.actions))


def _orders(advised: list[Button]) -> str:
    first, *later = (each.text for each in advised)
    return ", ".join([first, *map(mid_sentence, later)])


def _actions(moment: Moment, here: Moment, chances: Chances) -> list[Button]:
    """His own from the best down, and the foe's as they are listed."""
    so_far, named, decision = here.path[len(moment.path) :], here.fight.rules.named, here.halt.node
    if isinstance(decision, Call) and decision.is_the_foes:
        return [Button(named(name), (*so_far, name)) for name in here.halt.ways_on]
    worth = chances.of_each_action(here)
    return [
        Button(named(name), (*so_far, name), worth[name], is_advised=not place)
        for place, name in enumerate(sorted(here.halt.ways_on, key=lambda name: -worth[name]))
    ]


def _may_hope(here: Moment, showing: Showing) -> bool:
    return any(SPEND_HOPE in here.on([label]).halt.ways_on for label in showing.with_hope)


def _unaided(here: Moment, showing: Showing) -> tuple[str, ...]:
    """The labels that report it, with no Hope spent."""
    is_asked = (
        SPEND_HOPE in here.on([showing.label]).halt.ways_on and showing.label in showing.with_hope
    )
    return showing.label, *[KEEP_HOPE] * is_asked


def _branches(moment: Moment, here: Moment, roll: Roll) -> list[Button]:
    so_far, caption = here.path[len(moment.path) :], combat_of(moment.fight).caption
    buttons = []
    for showing in showings_of(roll):
        if _may_hope(here, showing):
            buttons.append(Button(sentence_start(showing.words), so_far, rolled=showing.words))
            continue
        after = caption(here.on([showing.label]).halt.seen)
        is_news = roll.source.labels is not None and after != caption(here.halt.seen)
        text = sentence_start(f"{showing.words} {after * is_news}".strip())
        buttons.append(Button(text, (*so_far, showing.label)))
    return buttons


def _about_hope(moment: Moment, chances: Chances, roll: Roll, showing: Showing) -> Prompt:
    """The player says whether the total was near enough, and what the roll then is."""
    dice, unaided = roll.source.throws.recipe, _unaided(moment, showing)
    assert isinstance(dice, FeatDice)
    without = chances.at(moment.on(unaided))
    spending = []
    for label, words in showing.with_hope.items():
        worth = chances.at(moment.on([label, SPEND_HOPE]))
        spending.append(Button(f"Hope: {words}", (label, SPEND_HOPE), worth, worth > without))
    near = f"{dice.needed - dice.hope} or more"
    paying = [showing.with_hope[each.labels[0]] for each in spending if each.is_advised]
    headline = f"Spend Hope if the dice showed {near}"
    if not paying:
        headline = f"Keep your Hope, even if the dice showed {near}"
    elif len(paying) < len(spending) or showing.is_partly_within_hope:
        headline += f" and Hope would make it {listed(map(_a, paying), 'or')}"
    text = "No Hope, or too low for it" if paying else "No Hope"
    keeping = Button(text, unaided, without, is_advised=not paying)
    return Prompt(f"{headline}.", None, [keeping, *spending], roll=roll, is_advice=True)


def _a(words: str) -> str:
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def _headline(position: Position, orders: str, roll: Roll) -> str:
    """'Retreat, parry: 11 or less.'"""
    moment, name, dice = position.moment, roll.source.name, roll.source.throws.name
    if not roll.source.scores:
        return f"{orders}. {name}: tap what {dice} comes to."
    need = combat_of(moment.fight).to_roll(roll, moment.halt.seen)
    if name.lower() in orders.lower() or roll.source.part is Part.THE_ATTACK:
        return f"{orders}: {need}."
    if roll.source.part:
        is_the_foes = moment.state.whose.is_foe == (roll.source.part is Part.ATTACKERS_OWN)
        name = f"The foe's {name}" if is_the_foes else f"Your {name}"
    return f"{orders}. {name} needs {need}."
