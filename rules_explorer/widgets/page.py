"""A page: the list of questions or one explorer, and where each request from the browser goes."""

import os
from collections.abc import Sequence

from markupsafe import Markup

from rules_explorer.characters.character import Character
from rules_explorer.characters.files import characters_in
from rules_explorer.errors import BadInput
from rules_explorer.export.downloads import party_download
from rules_explorer.games.catalog import GAMES, calculator_named, is_built_in
from rules_explorer.page import hosting, links
from rules_explorer.page.html import paragraph, render
from rules_explorer.page.party import Party
from rules_explorer.page.setup import Setup
from rules_explorer.widgets.explorer import Explorer
from rules_explorer.widgets.parts import box, html, set_class
from rules_explorer.widgets.root import Root

BACK = Markup('<button type="button" class="rx-button" data-ask="home">← All questions</button>')


class Page(Root):
    def __init__(
        self, setup: Setup, characters: Sequence[Character] = (), *, has_home: bool = False
    ) -> None:
        super().__init__()
        self._opening, self._linkable = setup, is_built_in(setup.calculator)
        self._made: Explorer | None = None
        self._has_home = has_home and hosting.in_app()
        self._notices, self._top, self._body = html("rx-notices"), html("rx-top"), box("rx-body")
        self.children = [self._bridge, self._top, self._notices, self._body]
        self._party = Party()
        problems = self._party.load_the_groups()
        self._party.add(characters)
        for character in characters:
            self._party.lend(setup.game, character.role, character.inputs, before={})
        # The app tells the kernel its address; in JupyterLab the browser sends it in a moment.
        self._follow(os.environ.get("QUERY_STRING", "") if hosting.in_app() else "", problems)

    @property
    def _explorer(self) -> Explorer:
        """Built when it is first in view."""
        if self._made is None:
            self._made = Explorer(self._opening, self._party, self._changed)
        return self._made

    def close(self) -> None:
        if made := getattr(self, "_made", None):
            made.close()
        self._made = None
        super().close()

    def _asked(self, request: str, value: str, content: bytes) -> None:
        try:
            match request:
                case "link" if self._linkable and (self._has_home or links.our_pairs(value)):
                    self._follow(value)
                case "resend" if self._made:
                    self._made.display.resend()
                case "home":
                    self._show_home()
                case "open":
                    self._open(*self._explorer.setup.asking(calculator_named(value)))
                case "set":
                    self._explorer.set(*value.split("=", 1))
                case "view":
                    self._explorer.look_at(value)
                case "pin":
                    self._open(self._explorer.setup.pinned())
                case "unpin":
                    self._open(self._explorer.setup.unpinned(int(value)))
                case "exact":
                    self._explorer.show_fractions(bool(value))
                case "upload":
                    characters = characters_in(content, value)
                    self._open(*self._party.welcome(self._explorer.setup, characters))
                case "save":
                    self._open(*self._party.keep_as(self._explorer.setup, value))
                case "party":
                    self._bridge.download(*party_download(self._party))
                case "export":
                    self._bridge.download(*self._explorer.download(value))
        except BadInput as error:
            self._tell([str(error)])

    def _follow(self, query: str, messages: Sequence[str] = ()) -> None:
        if self._linkable and links.our_pairs(query):
            setup, problems = links.from_query(query, self._opening.calculator)
            self._open(setup, [*messages, *problems])
        elif self._has_home:
            self._show_home(messages)
        else:
            self._open(self._opening, messages)

    def _show_home(self, messages: Sequence[str] = ()) -> None:
        self._top.value, self._body.children = render("home", games=GAMES.values()), ()
        if self._made:
            self._made.display.wants_fractions = False  # its box is drawn afresh, without the tick
        set_class(self, "rx-at-home", True)
        self._bridge.query = ""
        self._tell(messages)

    def _open(self, setup: Setup, messages: Sequence[str] = ()) -> None:
        self._explorer.show(setup, messages)
        self._top.value = BACK if self._has_home else ""
        self._body.children = [self._explorer.widget]
        set_class(self, "rx-at-home", False)

    def _changed(self, setup: Setup, messages: Sequence[str]) -> None:
        if self._linkable:
            self._bridge.query = links.to_query(setup)
        self._tell(messages)

    def _tell(self, messages: Sequence[str]) -> None:
        self._notices.value = Markup().join(paragraph(message, "rx-notice") for message in messages)
