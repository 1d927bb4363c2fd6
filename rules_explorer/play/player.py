"""What a player can do on the phone page, beyond what every page has."""

from rules_explorer.characters.character import HERO
from rules_explorer.games.catalog import GAMES
from rules_explorer.page import seats
from rules_explorer.page.browsing import Actions, Browsing
from rules_explorer.page.state import Place
from rules_explorer.page.tabs.catalog import tabs_of
from rules_explorer.play.layout import harmed
from rules_explorer.play.screen import Screen
from rules_explorer.question.inputs import Number


class Player:
    """`has_views` is for the app, which has the explorer's other views too."""

    def __init__(self, browsing: Browsing, *, has_views: bool) -> None:
        self._browsing, self._workspace, self._has_views = browsing, browsing.workspace, has_views
        self._last_view = ""

    @property
    def place(self) -> str:
        if self._browsing.at_home:
            return "home"
        return "views" if self._has_views and self._workspace.setup.view_name else "question"

    def screen(self, ticket: int) -> Screen:
        workspace = self._workspace
        return Screen(
            ticket,
            self.place,
            workspace.state,
            workspace.refusal,
            self._browsing.standing(),
            self._browsing.messages,
            workspace.last_change,
            self._has_views,
        )

    def actions(self, value: str) -> Actions:
        return {
            "play_as": ("top", lambda: self._play_as(*value.split("/", 1))),
            "choose": ("top", lambda: self._choose(*value.split("=", 1))),
            "step": ("top", lambda: self._step(*value.split("=", 1))),
            "harm": ("top", lambda: self._take_damage(int(value))),
            "views": ("top", self._open_views),
            "play": ("top", self.leave_views),
        }

    def leave_views(self) -> None:
        place = self._workspace.state.place
        self._last_view = place.view_name or self._last_view
        self._workspace.go_to(place._replace(view_name=""))

    def _open_views(self) -> None:
        views = tabs_of(self._workspace.setup.calculator)
        self._workspace.look_at(next(v for v in (self._last_view, "sweep", "odds") if v in views))

    def _play_as(self, game: str, name: str) -> None:
        workspace, state = self._workspace, self._workspace.state
        is_there = state.game.name == game
        workspace.resume(Place(state.place.calculator if is_there else GAMES[game].calculators[0]))
        workspace.pick(HERO, name)
        self._browsing.at_home = False

    def _choose(self, among: str, chosen: str) -> None:
        for role in seats.PICKERS:
            if among == seats.PICKERS[role][0]:
                self._workspace.pick(role, chosen)
            elif among == seats.WEAPONS[role][0]:
                self._workspace.hold(role, chosen)

    def _step(self, name: str, steps: str) -> None:
        """From the number as it stands here, since the one on screen may be a blow behind."""
        setup = self._workspace.setup
        declared = setup.calculator.input(name)
        assert isinstance(declared, Number)
        now = float(self._workspace.on_screen[name])
        wanted = round(now + int(steps) * declared.step, 9)
        if declared.low <= wanted <= max(now, declared.highest(setup.given())):
            self._workspace.edit(name, declared.check(wanted))

    def _take_damage(self, amount: int) -> str:
        setup = self._workspace.setup
        declared, harm = harmed(setup.game, setup.calculator), setup.game.at_the_table.harm
        if not (declared and harm):  # the tap was on its way as the question changed
            return "This question keeps no count of wounds, so no damage was taken."
        given = setup.given()
        wanted = given[declared.name] + harm.sign * amount
        value = int(min(max(wanted, declared.low), declared.highest(given)))
        self._workspace.take_damage(amount, declared.name, value)
        if value != wanted:
            return (
                f"{amount} damage puts you out of the fight."
                f" “{declared.label}” stops at {value}, and the advice is for that."
            )
        return f"Took {amount}. “{declared.label}” is now {value}."
