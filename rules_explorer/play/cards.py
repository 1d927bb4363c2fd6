"""The middle of Play: a card for each foe, the hero's friends, and his weapon."""

from typing import NamedTuple

from markupsafe import Markup

from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.roles import examples_for
from rules_explorer.page import seats
from rules_explorer.page.followed.position import GONE, Position, TableFoe
from rules_explorer.page.html import render
from rules_explorer.page.state import PageState
from rules_explorer.question.inputs import Choice, Switch
from rules_explorer.question.marks import marks_in
from rules_explorer.words import sentence_start


class FoeCard(NamedTuple):
    foe: TableFoe
    name: str
    is_the_target: bool
    notes: list[str]
    low: int
    full: int


def cards_html(state: PageState, position: Position) -> Markup:
    """Those who stand come first, each where he has always been."""
    shown = sorted((e for e in position.foes if e.out != GONE), key=lambda each: bool(each.out))
    return render(
        "play/cards",
        cards=[_card(position, each) for each in shown],
        friends=position.friends,
        kinds=_kinds(state, position),
        weapons=weapons_of(state),
    )


def weapons_of(state: PageState) -> dict[Choice, str]:
    """The hero's list of them, if he has several."""
    return dict(list(seats.lists_of(state, HERO).items())[1:])


def _card(position: Position, foe: TableFoe) -> FoeCard:
    fighter, is_the_target = foe.fighter, foe == position.target and not foe.out
    now = position.moment.state.condition._replace(foe=fighter.condition)
    marks = [
        each.input.label + ("" if isinstance(each.input, Switch) else f" {value}")
        for each in marks_in(position.model)
        if each.is_foes and (value := each.value_in(now))
    ]
    notes = [
        *["your target"] * is_the_target,
        *["fights someone else"] * fighter.is_elsewhere,
        *marks,
    ]
    low, full = -fighter.below_zero, fighter.points - fighter.below_zero
    return FoeCard(
        foe, position.name_of(foe), is_the_target, [foe.out] if foe.out else notes, low, full
    )


def _kinds(state: PageState, position: Position) -> dict[str, dict[str, str]]:
    """Whom he can add, by list: each name with what one of them is called."""
    game, here = state.game, list(dict.fromkeys(each.kind for each in position.foes))
    ours = [name for name in state.party.offered(game, FOE) if name not in here]
    examples = [name for name in examples_for(game, FOE) if name not in (*here, *ours)]

    def one(name: str) -> str:
        return sentence_start(game.nouns[name][0]) if name in game.nouns else name or "A foe"

    lists = {"One more": here, "Your party's": ours, "Examples": examples}
    return {title: {name: one(name) for name in names} for title, names in lists.items() if names}
