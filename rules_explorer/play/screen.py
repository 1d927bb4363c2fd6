"""One state of the phone page, as parts of HTML. What the player waits for comes first."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from rules_explorer import progress
from rules_explorer.analysis import improving
from rules_explorer.battles import telling
from rules_explorer.catalog.games import GAMES, listed_games
from rules_explorer.characters.character import HERO
from rules_explorer.errors import BadInput
from rules_explorer.page import seats
from rules_explorer.page.controls import Control
from rules_explorer.page.frame import notice_of, workshop_of
from rules_explorer.page.html import notices, render
from rules_explorer.page.refusal import Refusal
from rules_explorer.page.seated import ROLES
from rules_explorer.page.setup import Asked, Setup
from rules_explorer.page.state import PageState
from rules_explorer.page.table import figures_table
from rules_explorer.page.tabs.catalog import settings_of, views_of
from rules_explorer.page.tabs.odds import outcomes_of
from rules_explorer.page.tabs.tab import FOLLOWING, OUTFITTING, PHONE_VIEWS
from rules_explorer.play import fight_screen, outfit_screen
from rules_explorer.play.fight_screen import FightScreen
from rules_explorer.play.following import encounter_in
from rules_explorer.play.layout import Placement, marked
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Number
from rules_explorer.question.odds import Odds
from rules_explorer.question.verdict import verdict

Parts = dict[str, Markup]
_NO_FIGHT = dict.fromkeys(("controls", "foes", "trend", "odds"), Markup())


@dataclass(frozen=True)
class Screen:
    ticket: int
    place: str
    """home, question, or views, where the explorer's widgets give the answer."""
    state: PageState
    refusal: Refusal | None
    standing: Markup
    messages: list[str]
    last_change: str
    has_views: bool

    @property
    def is_slow(self) -> bool:
        return self.place == "question" and self.state.setup.calculator.solves_fights

    @property
    def _is_following(self) -> bool:
        return self.state.place.view_name == FOLLOWING

    @property
    def _own_view(self) -> str:
        view = self.state.place.view_name
        return view if view in PHONE_VIEWS else ""

    def stages(self) -> Iterator[dict[str, Any]]:
        """Messages for the browser. Only those after the first can take long."""
        heading = {
            "ticket": self.ticket,
            "place": self.place,
            "question": f"{self.state.setup.calculator.name}/{self._own_view}".rstrip("/"),
            "refused": self.refusal is not None,
        }
        return ({**heading, "parts": parts} for parts in self._parts())

    def prepare_for_a_step_on_from(self, before: "Screen") -> None:
        """After a tap on − or +, work out the advice for the same tap again."""
        setup, earlier = self.state.setup, before.state.setup
        if setup.calculator is not earlier.calculator or self._own_view:
            return
        now, then = setup.given(), earlier.given()
        for each in setup.calculator.inputs:
            if (
                isinstance(each, Number)
                and abs(step := now[each.name] - then[each.name]) == each.step
            ):
                with suppress(BadInput):
                    self._advice(setup.setting({each.name: now[each.name] + step}))
                return

    def _parts(self) -> Iterator[Parts]:
        told = {"standing": self.standing, "notices": self._notices()}
        if self.place == "home":
            yield told | {"home": self._home()}
            return
        setup = self.state.setup
        layout = Placement(setup, self.refusal)
        if self._is_following:
            yield from self._of_a_fight(told | {"top": self._top()}, layout)
            return
        if self._own_view:
            yield from self._of_an_outfit(told | {"top": self._top()}, layout)
            return
        first = told | {"top": self._top(), "controls": self._at_hand(layout)}
        first["chips"] = render("play/chips", chips=layout.chips())
        if self.place == "views":
            yield first | {"sheet": self._sheet(layout)}
        elif self.is_slow:
            yield first | {"sheet": self._sheet(layout)}
            yield {"advice": _staged(0, 0.7, self._advice, setup)}
            yield {"odds": _staged(0.7, 1, self._odds, setup)}
        else:
            yield first | {"advice": _staged(0, 1, self._advice, setup)}
            yield {"odds": _staged(0, 1, self._odds, setup), "sheet": self._sheet(layout)}

    def _of_a_fight(self, first: Parts, layout: Placement) -> Iterator[Parts]:
        try:
            fight = FightScreen(self.state)
        except BadInput as error:
            yield first | {"sheet": self._sheet(layout), "advice": notice_of(error), **_NO_FIGHT}
            return
        yield first | {"chips": render("play/chips", chips=fight.chips()), "foes": fight.cards()}
        try:
            answer = fight.answer()
        except Exception as error:  # a user's own rule can raise anything
            answer = fight.without_advice(notice_of(error))
        yield answer
        yield {"sheet": self._sheet(layout, fight.corrections())}

    def _of_an_outfit(self, first: Parts, layout: Placement) -> Iterator[Parts]:
        first |= {"chips": render("play/chips", chips=layout.chips()), "sheet": self._sheet(layout)}
        yield first | {"controls": outfit_screen.controls(self.state)}
        try:
            yield from outfit_screen.answers(self.state)
        except Exception as error:  # a user's own rule can raise anything
            yield {"advice": notice_of(error), "foes": Markup(), "odds": Markup()}

    def _notices(self) -> Markup:
        messages = self.messages
        if self.refusal and self.place != "home":
            reason = self.refusal.reason
            if not any(reason in message for message in messages):
                messages = [*messages, f"The advice is not for what is on screen. {reason}"]
        return notices(messages)

    def _home(self) -> Markup:
        party = self.state.party
        ours = [(game, name) for game in GAMES.values() for name in party.offered(game, HERO)]
        return render("play/home", ours=ours, games=listed_games().values(), battle=self._battle)

    @property
    def _battle(self) -> str:
        return telling.QUESTION if self.has_views else ""

    def _top(self) -> Markup:
        setup = self.state.setup
        return render(
            "play/top",
            games=listed_games().values(),
            calculator=setup.calculator,
            battle=self._battle,
            own_views=_own_views,
            own_view=self._own_view,
            is_battle=(is_battle := setup.view.is_battle),
            who=setup.game.title if is_battle else setup.character or setup.game.title,
            foe=""
            if is_battle
            or self._own_view == OUTFITTING
            or (self._is_following and encounter_in(self.state))
            else setup.foe_name,
            what=self.last_change,
        )

    def _at_hand(self, layout: Placement) -> Markup:
        return render("play/at_hand", controls=layout.at_hand(), wounds=layout.wounds())

    def _sheet(self, layout: Placement, corrections: Sequence[Control] = ()) -> Markup:
        state, setup = self.state, self.state.setup
        roles = ROLES if state.game.name in GAMES else ()
        return render(
            "play/sheet",
            seats=[
                (
                    seats.lists_of(state, role),
                    seats.seat_tools(state, role)
                    + seats.seat_state(state.numbers.seats[role])
                    + seats.seat_report(state, role),
                )
                for role in roles
            ],
            corrections=corrections,
            is_in_a_fight=self._is_following and encounter_in(state) is not None,
            aims=settings_of(setup.calculator, setup.view)[0],
            aim=setup.aim.name,
            sections=layout.sheet(),
            control=layout.control,
            given=setup.given(),
            allies=seats.allies_to_pick(state),
            party_tools=seats.party_tools(state),
            credits=state.game.credits,
        )

    def _advice(self, setup: Setup) -> Markup:
        workshop = workshop_of(setup) if self.has_views else ""
        return advice_html(setup.asked, setup.aim.name, workshop)

    def _odds(self, setup: Setup) -> Markup:
        return odds_html(setup.asked, setup.aim.name)


def _own_views(calculator: AnyCalculator) -> dict[str, str]:
    questions = {FOLLOWING: fight_screen.QUESTION, OUTFITTING: improving.QUESTION}
    return {view: asked for view, asked in questions.items() if view in views_of(calculator)}


def _staged(start: float, end: float, work: Callable[[Setup], Markup], setup: Setup) -> Markup:
    try:
        with progress.stage(start, end):
            return work(setup)
    except Exception as error:  # a user's own rule can raise anything
        return notice_of(error)


_MOST_KEPT = 64
"""Answers are kept, since a player steps back and forth."""


@lru_cache(maxsize=_MOST_KEPT)
def advice_html(asked: Asked, aim: str, workshop: str) -> Markup:
    told = verdict(_odds(asked), asked.calculator.aim(aim))
    headline = marked(told.headline)
    return render("verdict", verdict=told._replace(headline=headline), live=True, workshop=workshop)


@lru_cache(maxsize=_MOST_KEPT)
def odds_html(asked: Asked, aim: str) -> Markup:
    odds = _odds(asked)
    return render(
        "play/odds",
        lines=outcomes_of(odds).lines,
        caption=odds.calculator.pictures.caption,
        table=figures_table(odds, asked.calculator.aim(aim)),
    )


@lru_cache(maxsize=1)  # a solved fight is large
def _odds(asked: Asked) -> Odds:
    return asked.odds()
