"""A user's way through a page: home or a question, a link, and the buttons that every page has."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from markupsafe import Markup

from rules_explorer.battles.lineup import fight_of
from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES, calculator_named, is_listed
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.files import MAX_BYTES, characters_in
from rules_explorer.characters.party.writing import blank_party_file, party_csv
from rules_explorer.errors import BadInput
from rules_explorer.page import hosting, keepsake, links
from rules_explorer.page.controls import control_of, in_labels
from rules_explorer.page.html import render
from rules_explorer.page.newcomers import names_of
from rules_explorer.page.party import Party
from rules_explorer.page.setup import Setup
from rules_explorer.page.state import Place
from rules_explorer.page.tabs.catalog import settings_of, tabs_of, views_of
from rules_explorer.page.tabs.tab import FOLLOWING
from rules_explorer.page.workspace import Workspace

Send = Callable[[dict[str, Any], Sequence[bytes]], None]
Asked = Callable[[str, str, bytes], None]
"""Takes a request, its value, and the content of an upload."""


class Channel:
    """Python's end of the messages to and from a browser, through a kernel or from a worker."""

    def __init__(self, send: Send, asked: Asked) -> None:
        self._send, self._asked, self._upload = send, asked, bytearray()
        self.ticket = 0
        """The phone page numbers its requests, to know which of them an answer has taken in."""

    def tell(self, **message: object) -> None:
        self._send(message, [])

    def download(self, filename: str, content: bytes) -> None:
        self._send({"download": filename}, [content])

    def copy(self, text: str, *, is_query: bool) -> None:
        self.tell(copy=text, is_query=is_query)

    def store(self, entries: Mapping[str, str | None]) -> None:
        self.tell(store=entries, ticket=self.ticket)

    def receive(self, message: Mapping[str, Any], buffers: Sequence[bytes]) -> None:
        request, value = str(message.get("ask")), str(message.get("value", ""))
        self.ticket = message.get("ticket", self.ticket)
        if request == "ping":
            self.tell(pong=True)
        elif request == "chunk":
            if message.get("first"):
                self._upload.clear()
            self._upload += buffers[0][: MAX_BYTES + 1 - len(self._upload)]
        elif request == "upload":
            content, self._upload = bytes(self._upload), bytearray()
            self._asked(request, value, content)
        else:
            self._asked(request, value, b"")


Spot = Literal["top", "home", "cast", "party", "actions"]
"""Where a message goes: by the part of the page that caused it."""
Action = Callable[[], str | None]
Actions = dict[str, tuple[Spot, Action]]

_ON_BINDER = (
    "Binder may open on another of its hosts next time, where this browser does not have your"
    " party, and your notes are never kept here."
)
_NO_STORE = "This browser is not keeping your set-up: its storage is full or turned off."


class Browsing:
    """`is_start` is for the start page, which goes on from where the user was."""

    def __init__(
        self, opening: Setup, party: Party, channel: Channel, *, is_start: bool, has_home: bool
    ) -> None:
        self._opening, self._channel, self._is_start = opening, channel, is_start
        self.workspace = Workspace(opening.calculator, party)
        self.workspace.go_to(Place(opening.calculator, opening.view_name))
        self.is_listed = is_listed(opening.calculator)
        self.has_home = self.at_home = has_home
        self.is_playing = False
        """Whether this is the phone page."""
        self.messages: list[str] = []
        """What there is to tell of the last request."""
        self._is_storing = False
        self._on_binder = bool(hosting.binder_launch())
        """Other people's notebooks share its host, and so can read what the browser keeps."""
        self._why_download = _ON_BINDER if self._on_binder else ""

    @property
    def query(self) -> str:
        return "" if self.at_home else links.to_query(self.workspace.setup)

    def standing(self) -> Markup:
        """The notices that stay for as long as their cause does."""
        state = self.workspace.state
        return render(
            "standing",
            visit=state.visit if state.hides_own_numbers and not self.at_home else None,
            namesakes=names_of(state.namesakes) if state.namesakes else "",
            passing=self._why_download if state.party.saved else "",
            set_aside=[] if self.at_home else state.set_aside,
        )

    def store_changes(self) -> None:
        if self._is_storing and (
            entries := self.workspace.unstored(
                with_notes=not self._on_binder, with_undo=self.is_playing
            )
        ):
            self._channel.store(entries)

    def answer(self, request: str, value: str, content: bytes, more: Actions) -> Spot | None:
        """Do what the browser asks, with `more` for a page's own buttons.

        Returns where the messages go, or nothing for a request that the user did not make.
        """
        if request == "arrive":
            self.messages = self._arrive(**json.loads(value))
            return "top"
        if request == "stored":
            self.messages = self.workspace.restore(json.loads(value))
        elif request == "no_store":
            self._why_download = _NO_STORE
        elif found := (self._actions(value, content) | more).get(request):
            return self.attempt(*found)
        return None

    def _arrive(
        self, entries: Mapping[str, str], query: str, kind: str, playing: bool = False
    ) -> list[str]:
        """The browser's first word: what it has kept, and any link or place to go on from."""
        workspace = self.workspace
        problems = workspace.restore(entries, with_a_visit=playing)
        if playing:
            workspace.recall_the_last_change(entries)
        self._is_storing, self.is_playing = True, playing
        return problems + self.open(query if kind != "last" or self._is_start else "", kind)

    def open(self, query: str, kind: str) -> list[str]:
        """A `link` gives numbers. Any other query only says where the user was looking."""
        workspace, problems = self.workspace, list[str]()
        try:
            pairs = links.pairs_of_a_link(query) if self.is_listed else []
        except BadInput as error:
            pairs, problems = [], [str(error)]
        if not pairs:
            if self._opening.values or self._opening.lineup:
                workspace.visit(self._opening, "this notebook's cell")
        elif kept := dict(pairs).get(keepsake.KEY):
            problems = self._restore(kept)
        elif kind == "link":
            setup, problems = links.from_query(query, self._opening.calculator)
            workspace.visit(setup, "a link", origin=links.identity_of(setup))
            self.at_home = False
        elif kind == "place" or self.is_playing or not self.has_home:
            setup, _ = links.from_query(query, self._opening.calculator)
            workspace.resume(Place(setup.calculator, setup.view_name, setup.settings))
            self.at_home = False
        return problems

    def _restore(self, kept: str) -> list[str]:
        """Only once the store is read, so that nobody in it is written over."""
        if self._is_storing:
            self.attempt("top", lambda: self._welcome(keepsake.characters_from(kept)))
        return self.messages * self._is_storing

    def _actions(self, value: str, content: bytes) -> Actions:
        """What each button does."""
        workspace = self.workspace
        return {
            "home": ("top", lambda: self._navigate("")),
            "navigate": ("top", lambda: self._navigate(value)),
            "open": ("top", lambda: self.ask(*value.split("/", 1))),
            "undo": ("top", workspace.undo),
            "leave_visit": ("top", workspace.leave_visit),
            "keep_visit": ("top", workspace.keep_visit),
            "keep_party": ("top", self._download_party),
            "save": ("cast", lambda: workspace.save(value)),
            "save_hero_as": ("cast", lambda: workspace.save_as(HERO, value)),
            "save_foe_as": ("cast", lambda: workspace.save_as(FOE, value)),
            "revert": ("cast", lambda: workspace.revert(value)),
            "clear_state": ("cast", lambda: workspace.clear_state(value)),
            "make_full": ("cast", lambda: workspace.make_full(value)),
            "ally": ("cast", lambda: workspace.take_as_an_ally(value)),
            "upload": ("party", lambda: self._upload(value, content)),
            "namesakes": ("top", lambda: workspace.settle_namesakes(value)),
            "column": ("party", lambda: self._read_column(*value.rsplit("=", 1))),
            "other_side": ("party", lambda: workspace.move_to_the_other_side(value)),
            "blank": ("party", lambda: self._download_a_blank(GAMES[value])),
            "party": ("party", self._download_party),
            "copy_character_link": ("party", self._copy_a_keepsake),
            "remove": ("party", lambda: workspace.remove(value)),
            "afresh": ("party", lambda: workspace.start_afresh(keep_party=bool(value))),
            "set": ("actions", lambda: self._set(*value.split("=", 1))),
            "try_on": ("top", lambda: workspace.try_on(value)),
            "to_the_text": ("top", workspace.go_back_to_the_text),
            "copy_link": ("actions", lambda: self.copy_link(links.to_query)),
        }

    def attempt(self, spot: Spot, action: Action) -> Spot:
        """Do it, and keep what there is to tell, or why it could not be done."""
        was_at_home = self.at_home
        try:
            message = action()
        except BadInput as error:
            setup = self.workspace.setup
            inputs = *setup.game.inputs.values(), *settings_of(setup.calculator, setup.view)
            message = in_labels(error, inputs)
        self.messages = [message] if message else []
        if was_at_home:
            return "home" if self.at_home else "top"
        return spot

    def ask(self, name: str, view: str = "") -> None:
        setup = self.workspace.setup
        if name != setup.calculator.name or setup.view_name not in (
            "",
            view,
            *tabs_of(setup.calculator),
        ):
            self.workspace.go_to(self.workspace.state.place.moved_to(calculator_named(name)))
        if view:
            self.workspace.look_at(view)
        self.at_home = False

    def copy_link(self, query_of: Callable[[Setup], str]) -> None:
        self.workspace.require_legal_inputs()
        self._channel.copy(query_of(self.workspace.setup), is_query=True)

    def _navigate(self, query: str) -> None:
        """Back and Forward turn pages, and change no numbers."""
        asked = dict(links.our_pairs(query))
        if name := asked.get("calculator"):
            view = asked.get("view", "")
            calculator = calculator_named(name)
            self.ask(
                name, view if view in views_of(calculator).keys() - tabs_of(calculator) else ""
            )
        else:
            self.at_home = self.has_home

    def _upload(self, filename: str, content: bytes) -> str:
        return self._welcome(characters_in(content, filename))

    def _welcome(self, characters: Sequence[Character]) -> str:
        workspace, was_at_home = self.workspace, self.at_home
        before = workspace.state.game, workspace.state.numbers.seats[HERO].name
        told, self.at_home = workspace.welcome(characters), False
        game, hero = workspace.state.game, workspace.state.numbers.seats[HERO].name
        if self.is_playing and game.name in GAMES and (was_at_home or (game, hero) != before):
            workspace.go_to(Place(fight_of(game), FOLLOWING))
        return told

    def _copy_a_keepsake(self) -> None:
        state = self.workspace.state
        seated = state.numbers.on_screen(HERO)
        if (character := state.party.members.get((state.game.name, seated.name))) is None:
            raise BadInput("Pick a character of your own first, or save these numbers.")
        if seated.is_edited(state.party) or seated.weapon:
            self.workspace.require_legal_inputs()
            character = seated.as_character(seated.name, state.party)
        self._channel.copy(keepsake.query_for(character), is_query=True)

    def _set(self, name: str, text: str) -> None:
        """For HTML that stands for a change to an input, or to a setting of the view."""
        setup = self.workspace.setup
        if any(each.name == name for each in settings_of(setup.calculator, setup.view)):
            self.workspace.adjust(name, text)
        else:
            declared = setup.calculator.input(name)
            is_typed = control_of(declared, declared.default).kind == "text"
            self.workspace.edit(name, text if is_typed else declared.read(text))

    def _read_column(self, heading: str, line: str) -> str:
        return self.workspace.read_column(json.loads(heading), int(line))

    def _download_a_blank(self, game: Game) -> None:
        self._channel.download(f"{game.name}-party.csv", blank_party_file(game))

    def _download_party(self) -> None:
        members = self.workspace.state.party.members
        if not members:
            raise BadInput("The party is empty: upload a file, or save these numbers first.")
        self._channel.download("party.csv", party_csv(members.values()))
