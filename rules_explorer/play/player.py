"""What a player can do on the phone page, beyond what every page has."""

from contextlib import suppress
from dataclasses import replace

from rules_explorer.battles.lineup import fight_of
from rules_explorer.catalog.games import GAMES
from rules_explorer.characters.character import HERO
from rules_explorer.errors import BadInput
from rules_explorer.page import links, seats
from rules_explorer.page.browsing import Action, Actions, Browsing, Spot
from rules_explorer.page.state import Place
from rules_explorer.page.tabs.catalog import tabs_of, views_of
from rules_explorer.page.tabs.tab import FOLLOWING, PHONE_VIEWS
from rules_explorer.play.following import Follower, brought_up_to_date, encounter_in
from rules_explorer.play.layout import harmed
from rules_explorer.play.screen import Screen
from rules_explorer.question.inputs import Input, Number

_FROM_OUTSIDE = ("arrive", "stored", "undo", "upload", "namesakes", "leave_visit", "keep_visit")
"""Requests that may change the page's foe, and mean nothing by it for the fight."""


class Player:
    """`has_views` is for the app, which has the explorer's other views too."""

    def __init__(self, browsing: Browsing, *, has_views: bool) -> None:
        self._browsing, self._workspace, self._has_views = browsing, browsing.workspace, has_views
        self._follower = Follower(self._workspace)
        self._last_view, self._before_views = "", ""

    @property
    def place(self) -> str:
        if self._browsing.at_home:
            return "home"
        is_a_view = self._workspace.setup.view_name not in ("", *PHONE_VIEWS)
        return "views" if self._has_views and is_a_view else "question"

    @property
    def _is_following(self) -> bool:
        return self.place == "question" and self._workspace.setup.view_name == FOLLOWING

    def screen(self, ticket: int) -> Screen:
        workspace = self._workspace
        return Screen(
            ticket,
            self.place,
            workspace.state,
            workspace.refusal,
            self._browsing.standing(),
            self._browsing.messages,
            workspace.last_change or self._last_step,
            self._has_views,
        )

    def _actions(self, value: str) -> Actions:
        follower, own = self._follower, dict[str, tuple[Spot, Action]]()
        if self._last_step and not self._workspace.last_change:
            own["undo"] = "top", follower.take_back
        name, _, text = value.partition("=")
        if self._is_following and (found := follower.correction(name)):
            declared, now = found
            own["set"] = "top", lambda: follower.correct(declared, text)
            own["clear"] = "top", lambda: follower.correct(declared, declared.default)
            own["step"] = "top", lambda: self._step_by_hand(declared, int(now) + int(text))
        elif self._is_following and name not in {
            e.name for e in self._workspace.setup.calculator.inputs
        }:
            own["set"] = "top", lambda: self._workspace.put(name, text)
        return {
            "begin": ("top", lambda: follower.begin(value)),
            "report": ("top", lambda: follower.report(value)),
            "deed": ("top", lambda: follower.do(value)),
            "add_foe": ("top", lambda: follower.add_a_foe(value)),
            "copy_link": ("actions", self._copy_link),
            "next_fight": ("top", lambda: follower.next_fight(value)),
            "clear": ("top", lambda: self._workspace.clear(value)),
            "play_as": ("top", lambda: self._play_as(*value.split("/", 1))),
            "choose": ("top", lambda: self._choose(*value.split("=", 1))),
            "step": ("top", lambda: self._step(*value.split("=", 1))),
            "harm": ("top", lambda: self._take_damage(int(value))),
            "views": ("top", self._open_views),
            "play": ("top", self.leave_views),
            **own,
        }

    def answer(self, request: str, value: str, content: bytes, more: Actions) -> Spot | None:
        """As `Browsing.answer`, with the phone's own requests."""
        browsing, before = self._browsing, self._workspace.state if self._is_following else None
        spot = browsing.answer(request, value, content, {**self._actions(value), **more})
        if self._is_following:
            told, since = browsing.messages, before if request not in _FROM_OUTSIDE else None
            browsing.attempt("top", lambda: self._follower.keep_in_step(since))
            browsing.messages = [*told, *browsing.messages]
        return spot

    @property
    def _last_step(self) -> str:
        with suppress(BadInput):
            return self._follower.last_step if self._is_following else ""
        return ""

    def _copy_link(self) -> None:
        """In a fight it has the full score, since the fight says what is left."""
        state = self._workspace.state
        if not (self._is_following and encounter_in(state)):
            self._browsing.copy_link(links.to_query)
            return
        hero, encounter = state.numbers.seats[HERO], brought_up_to_date(state)
        values = {**state.setup.values, **({state.game.pool: hero.full} if hero.full else {})}
        self._browsing.copy_link(
            lambda s: links.to_query(replace(s, values=values, encounter=encounter))
        )

    def _step_by_hand(self, declared: Input, wanted: int) -> None:
        if isinstance(declared, Number) and declared.low <= wanted <= declared.high:
            self._follower.correct(declared, wanted)

    def leave_views(self) -> None:
        place = self._workspace.state.place
        if place.view_name not in PHONE_VIEWS:
            self._last_view = place.view_name or self._last_view
            back_to = self._before_views if self._before_views in views_of(place.calculator) else ""
            self._workspace.go_to(place._replace(view_name=back_to))

    def _open_views(self) -> None:
        setup = self._workspace.setup
        views = tabs_of(setup.calculator)
        self._before_views = setup.view_name if setup.view_name in PHONE_VIEWS else ""
        self._workspace.look_at(next(v for v in (self._last_view, "sweep", "odds") if v in views))

    def _play_as(self, game: str, name: str) -> None:
        workspace = self._workspace
        workspace.go_home(Place(fight_of(GAMES[game]), FOLLOWING))
        workspace.pick(HERO, name)
        self._browsing.at_home = False

    def _choose(self, among: str, chosen: str) -> None:
        for role in seats.PICKERS:
            if among == seats.PICKERS[role][0]:
                self._workspace.pick(role, chosen)
            elif among == seats.WEAPONS[role][0]:
                self._workspace.hold(role, chosen)

    def _step(self, name: str, steps: str) -> str:
        """From the number as it stands here, since the one on screen may be a blow behind."""
        setup = self._workspace.setup
        declared = setup.calculator.input(name)
        assert isinstance(declared, Number)
        now = float(self._workspace.on_screen[name])
        wanted = round(now + int(steps) * declared.step, 9)
        full = self._workspace.state.numbers.seats[HERO].full
        if name == setup.game.pool and wanted > max(now, full) and not self._is_following:
            return f"Your full score is {full}. To raise it, tap the number."
        if declared.low <= wanted <= max(now, declared.highest(setup.given())):
            self._workspace.edit(name, declared.check(wanted))
        return ""

    def _take_damage(self, amount: int) -> str:
        setup = self._workspace.setup
        if encounter_in(self._workspace.state):
            told = self._follower.take_damage(amount)
            return "" if self._is_following else told
        declared = harmed(setup.calculator)
        if not declared:  # the tap was on its way as the question changed
            return "This question keeps no count of wounds, so no damage was taken."
        given = setup.given()
        wanted = given[declared.name] + declared.harm * amount
        value = int(min(max(wanted, declared.low), declared.highest(given)))
        self._workspace.take_damage(amount, declared.name, value)
        if value != wanted:
            return (
                f"{amount} damage puts you out of the fight."
                f" “{declared.label}” stops at {value}, and the advice is for that."
            )
        return f"Took {amount}. “{declared.label}” is now {value}."
