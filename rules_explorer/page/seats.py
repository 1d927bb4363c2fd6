"""Who is on each side: the lists to pick from, and the buttons that go with them."""

from markupsafe import Markup

from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.roles import examples_for
from rules_explorer.page.hosting import binder_launch
from rules_explorer.page.html import render
from rules_explorer.page.report import assumed_of
from rules_explorer.page.seated import CUSTOM, SeatedFighter
from rules_explorer.page.state import PageState
from rules_explorer.question.inputs import Choice, Switch

PICKERS = {HERO: ("character", "Character"), FOE: ("foe", "Foe")}
WEAPONS = {HERO: ("held", "Your weapon"), FOE: ("foe_held", "The foe's weapon")}


def lists_of(state: PageState, role: str) -> dict[Choice, str]:
    """The characters, and the picked one's weapons if there are several, with what is chosen."""
    seat = state.numbers.seats[role]
    lists = {Choice(*PICKERS[role], CUSTOM, _names(state, role)): seat.name}
    known = seat.character(state.party)
    if known and len(known.weapons) > 1:
        held = seat.in_hand(state.party)
        lists[Choice(*WEAPONS[role], held, {label: label for label in known.weapons})] = held
    return lists


def seat_tools(state: PageState, role: str) -> Markup:
    name, is_edited = state.numbers.seats[role].name, role in state.setup.edited
    return render(
        "seat",
        role=role,
        is_edited=is_edited,
        is_known=state.party.find(state.game, role, name) is not None,
        is_custom=name == CUSTOM and state.is_edited(role),
        can_save=is_edited and state.can_save(role),
    )


def seat_state(seated: SeatedFighter) -> Markup:
    """All that the fight has done to him, whether or not this question asks for it."""
    told, pool = [], seated.game.pool
    for name, value in seated.state.items():
        declared = seated.game.inputs[name]
        if isinstance(declared, Switch) and value:
            told.append(declared.label)
        else:
            out_of = f" of {seated.full}" if name == pool else ""
            told.append(f"{declared.label}: {declared.show(value)}{out_of}")
    return render("state", role=seated.role, told=told, left=seated.state.get(pool))


def seat_report(state: PageState, role: str) -> Markup:
    known = state.numbers.seats[role].character(state.party)
    if known is None or not known.report.read:
        return Markup()
    gaps = state.party.filled_in(state.game, role, known.name)
    return render("report", character=known, assumed=assumed_of(known, gaps))


def party_tools(state: PageState) -> Markup:
    picked = {role: seat.name for role, seat in state.numbers.seats.items()}
    removable = [(r, n) for r, n in picked.items() if (state.game.name, n) in state.party.saved]
    return render(
        "characters",
        game=state.game,
        members=state.party.of_game(state.game),
        columns=state.party.columns(state.game),
        removable=removable,
        own=picked[HERO] * ((state.game.name, picked[HERO]) in state.party.saved),
        saved=[name for _, name in state.party.saved],
        on_binder=bool(binder_launch()),
    )


def _names(state: PageState, role: str) -> dict[str, str]:
    seat = state.numbers.seats[role]
    names = {CUSTOM: "Custom", **{name: name for name in state.party.offered(state.game, role)}}
    for name in examples_for(state.game, role) if role == FOE else state.game.heroes:
        names.setdefault(name, f"{name} (example)")
    waiting = (name for side, name in state.numbers.waiting if side == role)
    for name in sorted((*waiting, seat.name)):  # a link may name someone who is not saved
        names.setdefault(name, name)
    return names


def allies_to_pick(state: PageState) -> Markup:
    """The party's other heroes, or else the examples."""
    game, hero = state.game, state.numbers.seats[HERO].name
    ours = [name for name in state.party.offered(game, HERO) if name != hero]
    return render("allies", names=ours or list(game.heroes)) if game.as_ally else Markup()
