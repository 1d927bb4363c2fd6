"""A page in Jupyter: the list of questions, an explorer or the phone page, and its requests."""

import os
from collections.abc import Sequence
from functools import partial
from urllib.parse import quote

from rules_explorer.battles import telling
from rules_explorer.battles.odds import BattleOdds
from rules_explorer.catalog.games import listed_games, rules_in_force
from rules_explorer.characters.character import Character
from rules_explorer.characters.files import characters_of_files
from rules_explorer.errors import BadInput
from rules_explorer.export.battle_handout import battle_handout
from rules_explorer.export.downloads import rule_download, view_download
from rules_explorer.page import hosting, links
from rules_explorer.page.browsing import Action, Actions, Browsing, Spot
from rules_explorer.page.controls import in_labels
from rules_explorer.page.frame import Frame
from rules_explorer.page.html import render
from rules_explorer.page.party import Party, roster_of
from rules_explorer.page.refusal import as_meant
from rules_explorer.page.setup import Setup
from rules_explorer.page.tabs.tab import PHONE_VIEWS
from rules_explorer.play.player import Player
from rules_explorer.question.odds import Odds
from rules_explorer.question.verdict import verdict
from rules_explorer.widgets.explorer import Explorer
from rules_explorer.widgets.parts import Notices, box, html, set_class
from rules_explorer.widgets.root import Root
from rules_explorer.widgets.runner import Publish, Runner

_NO_PARTY = (
    "The game master's party file cannot be read. `rules-explorer characters FILE` tells why."
)


class Page(Root):
    def __init__(
        self, setup: Setup, characters: Sequence[Character] = (), *, is_start: bool = False
    ) -> None:
        super().__init__()
        self._channel = self._bridge.channel
        self._explorer: Explorer | None = None
        self._rules = rules_in_force()
        self._notices, self._standing = Notices(), html("rx-standing")
        self._top, self._body = html("rx-top"), box("rx-body")
        self.children = [
            self._bridge,
            self._notices.at["top"],
            self._standing,
            self._top,
            self._body,
        ]
        self._problems: list[str] = []
        try:
            characters = [*characters_of_files(hosting.party_files()), *characters]
        except BadInput as error:
            # The reason may quote any cell of the file.
            self._problems.append(_NO_PARTY if hosting.serves_players() else str(error))
        if hosting.serves_players():
            characters = [each.for_players() for each in characters]
        party, has_home = Party(lent=roster_of(characters)), is_start and hosting.in_app()
        self._browsing = Browsing(setup, party, self._channel, is_start=is_start, has_home=has_home)
        self._workspace = self._browsing.workspace
        self._player = Player(self._browsing, has_views=True)
        self._runner = Runner(lambda share: self._channel.tell(progress=share))
        if self._browsing.is_listed:
            self._bridge.opening = "start" if is_start else links.identity_of(setup)
        # The app tells the kernel its address; in JupyterLab the browser sends it in a moment.
        query = os.environ.get("QUERY_STRING", "") if hosting.in_app() else ""
        self._browsing.messages = [*self._problems, *self._browsing.open(query, "link")]
        self._tell("top")

    def close(self) -> None:
        if explorer := getattr(self, "_explorer", None):
            explorer.close()
        if notices := getattr(self, "_notices", None):
            notices.close()
        self._explorer = None
        super().close()

    def _asked(self, request: str, value: str, content: bytes) -> None:
        match request:
            case _ if self._is_outdated():
                pass
            case "resend" if self._explorer:
                self._explorer.display.resend()
            case "exact" if self._explorer:
                self._explorer.display.show_fractions(bool(value))
            case "type" if self._explorer:
                self._type(self._explorer, *value.split("=", 1))
            case _:
                spot = self._player.answer(request, value, content, self._actions(value))
                if request == "arrive":
                    self._browsing.messages[:0] = self._problems
                self._tell(spot)
                if request == "arrive":
                    self._channel.tell(arrived=True)

    def _actions(self, value: str) -> Actions:
        browsing, workspace = self._browsing, self._workspace
        return {
            "view": ("top", lambda: workspace.look_at(value)),
            "apply": ("top", lambda: workspace.apply(dict(links.our_pairs(value)))),
            "house_rule": ("top", lambda: browsing.ask(value, "house_rule")),
            "share": ("top", lambda: browsing.ask(value, "share")),
            "rule": ("actions", lambda: self._export_rule(*value.split(" ", 1))),
            "copy_rule_link": ("actions", lambda: browsing.copy_link(links.rule_query)),
            "lineup": ("cast", lambda: workspace.edit_the_lineup(value)),
            "line_up": ("top", lambda: workspace.apply_a_lineup(value)),
            "address": ("actions", lambda: workspace.adjust("address", value)),
            "handout": ("actions", self._export_the_battle),
            "pin": ("actions", workspace.pin),
            "unpin": ("actions", lambda: workspace.unpin(int(value))),
            "copy_verdict": ("actions", self._copy_verdict),
            "export": ("actions", lambda: self._export(value)),
        }

    def _act(self, spot: Spot, action: Action) -> None:
        if not self._is_outdated():
            self._tell(self._browsing.attempt(spot, action))

    def _is_outdated(self) -> bool:
        """If so, it says that in place of all else."""
        if rules_in_force() == self._rules:
            return False
        self._body.children = []
        self._notices.tell("top", ["Rules have been adopted since. Run this cell again."])
        return True

    def _tell(self, spot: Spot | None) -> None:
        self._show()
        if spot:
            self._notices.tell(spot, [] if self._browsing.is_playing else self._browsing.messages)

    def _show(self) -> None:
        browsing = self._browsing
        if not browsing.is_playing or self._player.place == "views":
            self._show_widgets()
        elif self._explorer:
            self._explorer.display.rest()
        browsing.store_changes()
        if browsing.is_listed:
            with self._bridge.hold_sync():
                self._bridge.query = browsing.query
                self._bridge.visiting = self._workspace.state.is_visiting
        if browsing.is_playing:
            self._show_phone_page()

    def _show_widgets(self) -> None:
        browsing = self._browsing
        if browsing.at_home:
            self._top.value = render("home", games=listed_games().values(), battle=telling.QUESTION)
            self._body.children = [self._notices.at["home"]]
            if self._explorer:
                self._explorer.display.wants_fractions = False  # its box is drawn afresh
        else:
            if instead := PHONE_VIEWS.get(self._workspace.state.place.view_name):
                self._workspace.look_at(instead)
            if self._explorer is None:
                self._explorer = Explorer(
                    self._workspace, self._notices, self._act, has_home=browsing.has_home
                )
            self._explorer.show()
            self._top.value, self._body.children = "", [self._explorer.widget]
        set_class(self, "rx-at-home", browsing.at_home)
        self._standing.value = browsing.standing()

    def _show_phone_page(self) -> None:
        screen = self._player.screen(self._channel.ticket)

        def work(publish: Publish) -> None:
            for stage in screen.stages():
                publish(partial(self._channel.tell, **stage))

        self._runner.submit(work, in_background=screen.is_slow)

    def _type(self, explorer: Explorer, name: str, text: str) -> None:
        """A number typed beside a slider. The slider stays where it is unless that is legal."""
        setup = self._workspace.setup
        try:
            value = as_meant(setup.calculator.input(name), text)
        except BadInput as error:
            explorer.blame(name, in_labels(error, setup.calculator.inputs))
        else:
            self._act("top", partial(self._workspace.edit, name, value))

    def _copy_verdict(self) -> None:
        setup, (odds, _) = self._workspace.setup, self._finished()
        if isinstance(odds, BattleOdds):
            asked, told = (
                telling.lineup_told(odds.game, odds.scenario.lineup) + ".",
                telling.verdict(odds),
            )
        else:
            asked, told = setup.calculator.question, verdict(odds, setup.aim)
        self._channel.copy(f"{asked} ({setup.game.title}) {told}", is_query=False)

    def _export_the_battle(self) -> None:
        odds, _ = self._finished()
        assert isinstance(odds, BattleOdds)
        self._channel.download("battle.html", battle_handout(odds).encode())

    def _export(self, kind: str) -> None:
        _, frame = self._finished()
        self._channel.download(*view_download(self._workspace.setup, frame, kind))

    def _export_rule(self, kind: str, address: str) -> None:
        """`address` is a link with no query yet, or nothing where there can be no link."""
        setup, (odds, _) = self._workspace.setup, self._finished()
        assert isinstance(odds, Odds)
        query = links.rule_query(setup)
        link = address and address + (quote(query, safe="") if hosting.binder_launch() else query)
        self._channel.download(*rule_download(setup.scene(odds), kind, link))

    def _finished(self) -> tuple[Odds | BattleOdds, Frame]:
        self._workspace.require_legal_inputs()
        assert self._explorer
        return self._explorer.display.finished()
