"""A page: the list of questions or one explorer, with its links, uploads and downloads."""

import os
from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from rules_explorer import hosting
from rules_explorer.characters.character import LONGEST_NAME, Character
from rules_explorer.characters.files import load_characters, read_characters
from rules_explorer.characters.party import party_csv
from rules_explorer.characters.spreadsheet import csv_bytes
from rules_explorer.charts.picture import picture
from rules_explorer.core.errors import BadInput
from rules_explorer.core.words import listed
from rules_explorer.games.catalog import CALCULATORS, GAMES, calculator_named
from rules_explorer.views import links
from rules_explorer.views.html import paragraph, render
from rules_explorer.views.state import State
from rules_explorer.views.table import spreadsheet_rows
from rules_explorer.widgets.explorer import Explorer
from rules_explorer.widgets.parts import box, html, set_class
from rules_explorer.widgets.root import Root

BACK = Markup('<button type="button" class="rx-button" data-ask="home">← All questions</button>')


class Page(Root):
    def __init__(self, state: State, *, has_home: bool = False) -> None:
        super().__init__()
        self._opening, self._linkable = state, state.calculator in CALCULATORS.values()
        self._made: Explorer | None = None
        self._has_home = has_home and hosting.in_app()
        self._notices, self._top, self._body = html("rx-notices"), html("rx-top"), box("rx-body")
        self.children = [self._bridge, self._top, self._notices, self._body]
        self._party, problems = _party()
        # The app tells the kernel its address; in JupyterLab the browser sends it in a moment.
        self._follow(os.environ.get("QUERY_STRING", "") if hosting.in_app() else "", problems)

    @property
    def _explorer(self) -> Explorer:
        """Built when it is first in view."""
        if self._made is None:
            self._made = Explorer(self._opening, self._changed)
            self._made.cast.add(self._party)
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
                    self._open(*self._explorer.state.asking(calculator_named(value)))
                case "set":
                    self._explorer.set(*value.split("=", 1))
                case "view":
                    self._explorer.look_at(value)
                case "pin":
                    self._open(self._explorer.state.pinned())
                case "unpin":
                    self._open(self._explorer.state.unpinned(int(value)))
                case "upload":
                    self._welcome(read_characters(content, value))
                case "save":
                    self._keep_as(" ".join(value.split())[:LONGEST_NAME])
                case "party":
                    self._download_party()
                case "export":
                    self._export(value)
        except BadInput as error:
            self._tell([str(error)])

    def _follow(self, query: str, messages: Sequence[str] = ()) -> None:
        if self._linkable and links.our_pairs(query):
            state, problems = links.from_query(query, self._opening.calculator)
            self._open(state, [*messages, *problems])
        elif self._has_home:
            self._show_home(messages)
        else:
            self._open(self._opening, messages)

    def _show_home(self, messages: Sequence[str] = ()) -> None:
        self._top.value, self._body.children = render("home", games=GAMES.values()), ()
        set_class(self, "rx-at-home", True)
        self._bridge.query = ""
        self._tell(messages)

    def _open(self, state: State, messages: Sequence[str] = ()) -> None:
        self._explorer.show(state, messages)
        self._top.value, self._body.children = BACK * self._has_home, [self._explorer.widget]
        set_class(self, "rx-at-home", False)

    def _changed(self, state: State, messages: Sequence[str]) -> None:
        if self._linkable:
            self._bridge.query = links.to_query(state)
        self._tell(messages)

    def _tell(self, messages: Sequence[str]) -> None:
        self._notices.value = Markup().join(paragraph(message, "rx-notice") for message in messages)

    def _welcome(self, characters: list[Character]) -> None:
        """Add uploaded characters, and pick the first: of this game, if there is one."""
        state, cast = self._explorer.state, self._explorer.cast
        cast.add(characters)
        first = next((each for each in characters if each.game == state.game.name), characters[0])
        if first.game != state.game.name:
            state = State(GAMES[first.game].calculators[0])
        state, problems = cast.pick(state, "character", first.name)
        names = [each.name for each in characters]
        added = listed(names) if len(names) <= 6 else f"{len(names)} characters"
        self._open(state, [f"Added {added}.", *problems])

    def _keep_as(self, name: str) -> None:
        state, cast = replace(self._explorer.state, character=name), self._explorer.cast
        taken = (
            state.game.name,
            name,
        ) in cast.characters and name != self._explorer.state.character
        if taken or not name:
            raise BadInput("Give a name that no other character of this game has.")
        cast.remember(state, even_a_preset=True)
        self._open(state, [f"{name} is in the party. Download it to keep it for next time."])

    def _download_party(self) -> None:
        characters = list(self._explorer.cast.characters.values())
        if not characters:
            raise BadInput("The party is empty: upload a file, or name these numbers first.")
        self._bridge.download("party.csv", party_csv(characters))

    def _export(self, kind: str) -> None:
        display, state = self._explorer.display, self._explorer.state
        if display.odds is None or display.busy:
            raise BadInput("There is no finished answer to download yet.")
        if kind == "csv":
            content = csv_bytes(spreadsheet_rows(display.odds))
        elif (chart := display.answer.frame.chart) is None:
            raise BadInput("This view has no chart. Pick Odds, Sweep, Map or Distribution.")
        else:
            title = state.calculator.question + (state.character and f" ({state.character})")
            content = picture(chart, title, "png" if kind == "png" else "svg")
        self._bridge.download(f"{state.calculator.name}.{kind}", content)


def _party() -> tuple[list[Character], list[str]]:
    path = hosting.party_file()
    try:
        return load_characters(path) if path else [], []
    except BadInput as error:
        return [], [str(error)]
