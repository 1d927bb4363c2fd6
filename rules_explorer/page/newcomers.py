"""Characters who join a page's party, or who are changed in it."""

from collections.abc import Sequence
from dataclasses import replace

from rules_explorer.catalog.games import GAMES
from rules_explorer.characters.character import FOE, Character, unread_told
from rules_explorer.page.numbers import Numbers
from rules_explorer.page.party import Party, roster_of
from rules_explorer.page.report import unread_in
from rules_explorer.page.seated import CUSTOM, SeatedFighter
from rules_explorer.page.state import PageState, Place
from rules_explorer.words import listed

_MOST_NAMES_TOLD = 6
_WHERE_TO_SAY = "Say what they are under “Your party” (on a phone, at the end of the Sheet)."


def welcomed(
    state: PageState, characters: Sequence[Character], *, numbered: bool
) -> tuple[PageState, str]:
    """With the first of them picked: one of this game, if there is one.

    Unless they are to be `numbered`, those who differ from a namesake wait for the user's word.
    """
    before = state.party
    clashes = [] if numbered else before.clashes_with(characters)
    party, joined = before.joined_by([each for each in characters if each not in clashes])
    new = [each for each in joined if (each.game, each.name) not in before.members]
    arriving = roster_of(characters)
    waiting = [each for each in state.namesakes if (each.game, each.name) not in arriving]
    state = replace(state, party=party, namesakes=(*waiting, *clashes))
    picked = {(state.game.name, seat.name) for seat in state.numbers.seats.values()}
    if new or (joined and picked.isdisjoint((c.game, c.name) for c in (*joined, *clashes))):
        first = min(new or joined, key=lambda c: (c.game != state.game.name, c.role == FOE))
        if first.game != state.game.name:
            state = replace(state, place=Place(GAMES[first.game].calculators[0]))
        state = state.with_numbers(state.numbers.picking(first.role, first.name, party))
    told = [f"Added {names_of(new)}.", still_unread(new)] if new else []
    if len(new) > 1 and all(each.role != FOE for each in new):
        told.insert(1, "All are read as heroes.")
    if clashes:
        told.append(f"Say at the top of the page whether to replace {names_of(clashes)}.")
    return state, " ".join(filter(None, told)) or "Everyone in that file is in the party already."


def names_of(characters: Sequence[Character]) -> str:
    is_short = len(characters) <= _MOST_NAMES_TOLD
    return listed(each.name for each in characters) if is_short else f"{len(characters)} characters"


def still_unread(characters: Sequence[Character]) -> str:
    unread = unread_in(characters)
    return f"{unread_told(unread)} {_WHERE_TO_SAY}" if unread else ""


def with_changed(state: PageState, characters: Sequence[Character]) -> PageState:
    """Each in his namesake's place, in the party and wherever he is picked."""
    before = party = state.party
    for character in characters:
        party = party.with_saved(character)
    games = {name: _following(numbers, before, party) for name, numbers in state.games.items()}
    return replace(state, party=party, games=games)


def _following(numbers: Numbers, before: Party, party: Party) -> Numbers:
    def is_changed(seated: SeatedFighter) -> bool:
        return seated.character(before) != seated.character(party)

    def has_left(seated: SeatedFighter) -> bool:
        was, now = seated.character(before), seated.character(party)
        return bool(was and now and was.role == seated.role != now.role)

    waiting = {
        key: each.following(before, party) if is_changed(each) else each
        for key, each in numbers.waiting.items()
        if not has_left(each)
    }
    numbers = replace(numbers, waiting=waiting)
    for role, seat in numbers.seats.items():
        if has_left(seat):
            others = (name for name in party.offered(numbers.game, role) if name != seat.name)
            numbers = numbers.seating(SeatedFighter(numbers.game, role))
            numbers = numbers.picking(role, next(others, CUSTOM), party)
        elif is_changed(seat):
            numbers = numbers.seating(seat.following(before, party)).picking(role, seat.name, party)
    return numbers
