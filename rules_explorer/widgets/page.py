"""A page: the list of questions or one explorer, and where each request from the browser goes."""

import json
import os
from collections.abc import Callable, Sequence
from functools import partial
from urllib.parse import quote

from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.files import characters_in, characters_of_files
from rules_explorer.errors import BadInput
from rules_explorer.export.downloads import party_download, rule_download, view_download
from rules_explorer.games.catalog import calculator_named, is_listed, listed_games
from rules_explorer.page import hosting, links
from rules_explorer.page.frame import Frame
from rules_explorer.page.html import render
from rules_explorer.page.messages import in_labels
from rules_explorer.page.party import Party, roster_of
from rules_explorer.page.refusal import as_meant
from rules_explorer.page.setup import Setup
from rules_explorer.page.state import Place
from rules_explorer.page.tabs.catalog import settings_of
from rules_explorer.page.workspace import Workspace
from rules_explorer.question.odds import Odds
from rules_explorer.question.verdict import verdict
from rules_explorer.widgets.explorer import Explorer
from rules_explorer.widgets.notices import Notices, Spot
from rules_explorer.widgets.parts import box, html, set_class
from rules_explorer.widgets.root import Root

_ON_BINDER = "Binder gives each visit a new address, so this browser cannot bring your party back."
_NO_STORE = "This browser is not keeping your set-up: its storage is full or turned off."


class Page(Root):
    """`is_start` is for the start page, which goes on from where the user was."""

    def __init__(
        self, setup: Setup, characters: Sequence[Character] = (), *, is_start: bool = False
    ) -> None:
        super().__init__()
        self._opening, self._is_listed = setup, is_listed(setup.calculator)
        self._is_start, self._has_home = is_start, is_start and hosting.in_app()
        self._at_home, self._is_storing = self._has_home, False
        self._explorer: Explorer | None = None
        self._notices, self._standing = Notices(), html("rx-standing")
        self._top, self._body = html("rx-top"), box("rx-body")
        self.children = [
            self._bridge,
            self._notices.at["top"],
            self._standing,
            self._top,
            self._body,
        ]
        self._why_download = _ON_BINDER if hosting.binder_launch() else ""
        self._problems: list[str] = []
        try:
            characters = [*characters_of_files(hosting.party_files()), *characters]
        except BadInput as error:
            self._problems.append(str(error))
        self._workspace = Workspace(setup.calculator, Party(lent=roster_of(characters)))
        if self._is_listed:
            self._bridge.opening = "start" if is_start else links.to_query(setup)
        # The app tells the kernel its address; in JupyterLab the browser sends it in a moment.
        self._open(os.environ.get("QUERY_STRING", "") if hosting.in_app() else "", "link")

    def close(self) -> None:
        if explorer := getattr(self, "_explorer", None):
            explorer.close()
        if notices := getattr(self, "_notices", None):
            notices.close()
        self._explorer = None
        super().close()

    def _asked(self, request: str, value: str, content: bytes) -> None:
        match request:
            case "arrive":
                self._arrive(**json.loads(value))
            case "stored":
                self._workspace.restore(json.loads(value))
                self._show()
            case "no_store":
                self._why_download = _NO_STORE
                self._show()
            case "resend" if self._explorer:
                self._explorer.display.resend()
            case "exact" if self._explorer:
                self._explorer.display.show_fractions(bool(value))
            case "type" if self._explorer:
                self._type(self._explorer, *value.split("=", 1))
            case _ if action := self._action(request, value, content):
                self._act(*action)

    def _action(
        self, request: str, value: str, content: bytes
    ) -> tuple[Spot, Callable[[], str | None]] | None:
        """What a button does, and where its message goes."""
        workspace = self._workspace
        actions: dict[str, tuple[Spot, Callable[[], str | None]]] = {
            "home": ("top", lambda: self._navigate("")),
            "navigate": ("top", lambda: self._navigate(value)),
            "open": ("top", lambda: self._ask(value)),
            "view": ("top", lambda: workspace.look_at(value)),
            "undo": ("top", workspace.undo),
            "leave_visit": ("top", workspace.leave_visit),
            "keep_visit": ("top", workspace.keep_visit),
            "keep_party": ("top", self._download_party),
            "save": ("cast", lambda: workspace.save(value)),
            "save_hero_as": ("cast", lambda: workspace.save_as(HERO, value)),
            "save_foe_as": ("cast", lambda: workspace.save_as(FOE, value)),
            "revert": ("cast", lambda: workspace.revert(value)),
            "upload": ("party", lambda: self._upload(value, content)),
            "party": ("party", self._download_party),
            "remove": ("party", lambda: workspace.remove(value)),
            "afresh": ("party", lambda: workspace.start_afresh(keep_party=bool(value))),
            "set": ("actions", lambda: self._set(*value.split("=", 1))),
            "to_the_text": ("top", workspace.go_back_to_the_text),
            "apply": ("top", lambda: workspace.apply(dict(links.our_pairs(value)))),
            "house_rule": ("top", lambda: self._ask(value, "house_rule")),
            "share": ("top", lambda: self._ask(value, "share")),
            "rule": ("actions", lambda: self._export_rule(*value.split(" ", 1))),
            "copy_rule_link": ("actions", lambda: self._copy_link(links.rule_query)),
            "pin": ("actions", workspace.pin),
            "unpin": ("actions", lambda: workspace.unpin(int(value))),
            "copy_link": ("actions", lambda: self._copy_link(links.to_query)),
            "copy_verdict": ("actions", self._copy_verdict),
            "export": ("actions", lambda: self._export(value)),
        }
        return actions.get(request)

    def _act(self, spot: Spot, action: Callable[[], str | None]) -> None:
        was_at_home = self._at_home
        try:
            message = action()
        except BadInput as error:
            setup = self._workspace.setup
            inputs = *setup.game.inputs.values(), *settings_of(setup.calculator, setup.view)
            message = in_labels(error, inputs)
        self._show()
        if was_at_home:
            spot = "top" if not self._at_home else "home"
        self._notices.tell(spot, filter(None, [message]))

    def _show(self) -> None:
        workspace, bridge = self._workspace, self._bridge
        state = workspace.state
        if self._at_home:
            self._top.value = render("home", games=listed_games().values())
            self._body.children = [self._notices.at["home"]]
            if self._explorer:
                self._explorer.display.wants_fractions = False  # its box is drawn afresh
        else:
            if self._explorer is None:
                self._explorer = Explorer(
                    workspace, self._notices, self._act, has_home=self._has_home
                )
            self._explorer.show()
            self._top.value, self._body.children = "", [self._explorer.widget]
        set_class(self, "rx-at-home", self._at_home)
        self._standing.value = render(
            "standing",
            visit=state.visit if state.hides_own_numbers and not self._at_home else None,
            passing=self._why_download if state.party.saved else "",
            set_aside=[] if self._at_home else state.set_aside,
        )
        if self._is_storing and (entries := workspace.unstored()):
            bridge.store(entries)
        if self._is_listed:
            with bridge.hold_sync():
                bridge.query = "" if self._at_home else links.to_query(workspace.setup)
                bridge.visiting = state.is_visiting

    def _arrive(self, entries: dict[str, str], query: str, kind: str) -> None:
        """The browser's first word: what it has kept, and any link or place to go on from."""
        self._problems += self._workspace.restore(entries)
        self._is_storing = True
        self._open(query if kind != "last" or self._is_start else "", kind)
        self._bridge.send({"arrived": True})

    def _open(self, query: str, kind: str) -> None:
        """A `link` gives numbers. Any other query only says where the user was looking."""
        workspace, problems = self._workspace, list[str]()
        if not (self._is_listed and links.our_pairs(query)):
            if self._opening.values:
                workspace.visit(self._opening, "this notebook's cell")
        elif kind == "link":
            setup, problems = links.from_query(query, self._opening.calculator)
            workspace.visit(setup, "a link")
            self._at_home = False
        elif kind == "place" or not self._has_home:
            setup, _ = links.from_query(query, self._opening.calculator)
            workspace.resume(Place(setup.calculator, setup.view_name, setup.settings))
            self._at_home = False
        self._show()
        self._notices.tell("top", [*self._problems, *problems])

    def _navigate(self, query: str) -> None:
        """Back and Forward turn pages, and change no numbers."""
        if name := dict(links.our_pairs(query)).get("calculator"):
            self._ask(name)
        else:
            self._at_home = self._has_home

    def _ask(self, name: str, view: str = "") -> None:
        if name != self._workspace.setup.calculator.name:
            self._workspace.go_to(Place(calculator_named(name)))
        if view:
            self._workspace.look_at(view)
        self._at_home = False

    def _upload(self, filename: str, content: bytes) -> str:
        told = self._workspace.welcome(characters_in(content, filename))
        self._at_home = False
        return told

    def _set(self, name: str, text: str) -> None:
        """For a button that stands for a change to an input, or to a setting of the view."""
        setup = self._workspace.setup
        for declared in settings_of(setup.calculator, setup.view):
            if declared.name == name:
                return self._workspace.adjust(name, text)
        return self._workspace.edit(name, setup.calculator.input(name).read(text))

    def _type(self, explorer: Explorer, name: str, text: str) -> None:
        """A number typed beside a slider. The slider stays where it is unless that is legal."""
        setup = self._workspace.setup
        try:
            value = as_meant(setup.calculator.input(name), text)
        except BadInput as error:
            explorer.blame(name, in_labels(error, setup.calculator.inputs))
        else:
            self._act("top", partial(self._workspace.edit, name, value))

    def _copy_link(self, query_of: Callable[[Setup], str]) -> None:
        self._workspace.require_legal_inputs()
        self._bridge.copy(query_of(self._workspace.setup), is_query=True)

    def _copy_verdict(self) -> None:
        setup, (odds, _) = self._workspace.setup, self._finished()
        told = f"{setup.calculator.question} ({setup.game.title}) {verdict(odds, setup.aim)}"
        self._bridge.copy(told, is_query=False)

    def _export(self, kind: str) -> None:
        _, frame = self._finished()
        self._bridge.download(*view_download(self._workspace.setup, frame, kind))

    def _export_rule(self, kind: str, address: str) -> None:
        """`address` is a link with no query yet, or nothing where there can be no link."""
        setup, (odds, _) = self._workspace.setup, self._finished()
        query = links.rule_query(setup)
        link = address and address + (quote(query, safe="") if hosting.binder_launch() else query)
        self._bridge.download(*rule_download(setup.scene(odds), kind, link))

    def _download_party(self) -> None:
        self._bridge.download(*party_download(self._workspace.state.party))

    def _finished(self) -> tuple[Odds, Frame]:
        self._workspace.require_legal_inputs()
        assert self._explorer
        return self._explorer.display.finished()
