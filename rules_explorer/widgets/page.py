"""A page: the list of questions or one explorer, with its links, uploads and downloads."""

import os
from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from rules_explorer.characters.character import LONGEST_NAME, Character
from rules_explorer.characters.files import load_characters, read_characters
from rules_explorer.characters.party.spreadsheet import csv_bytes
from rules_explorer.characters.party.writing import party_csv
from rules_explorer.errors import BadInput
from rules_explorer.export.picture import picture
from rules_explorer.games.catalog import CALCULATORS, GAMES, calculator_named
from rules_explorer.page import hosting, links
from rules_explorer.page.html import paragraph, render
from rules_explorer.page.setup import Setup
from rules_explorer.page.table import spreadsheet_rows
from rules_explorer.widgets.explorer import Explorer
from rules_explorer.widgets.parts import box, html, set_class
from rules_explorer.widgets.root import Root
from rules_explorer.words import listed

BACK = Markup('<button type="button" class="rx-button" data-ask="home">← All questions</button>')


class Page(Root):
    def __init__(self, setup: Setup, *, has_home: bool = False) -> None:
        super().__init__()
        self._opening, self._linkable = setup, setup.calculator in CALCULATORS.values()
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
                    self._open(*self._explorer.setup.asking(calculator_named(value)))
                case "set":
                    self._explorer.set(*value.split("=", 1))
                case "view":
                    self._explorer.look_at(value)
                case "pin":
                    self._open(self._explorer.setup.pinned())
                case "unpin":
                    self._open(self._explorer.setup.unpinned(int(value)))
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
            setup, problems = links.from_query(query, self._opening.calculator)
            self._open(setup, [*messages, *problems])
        elif self._has_home:
            self._show_home(messages)
        else:
            self._open(self._opening, messages)

    def _show_home(self, messages: Sequence[str] = ()) -> None:
        self._top.value, self._body.children = render("home", games=GAMES.values()), ()
        set_class(self, "rx-at-home", True)
        self._bridge.query = ""
        self._tell(messages)

    def _open(self, setup: Setup, messages: Sequence[str] = ()) -> None:
        self._explorer.show(setup, messages)
        self._top.value, self._body.children = BACK * self._has_home, [self._explorer.widget]
        set_class(self, "rx-at-home", False)

    def _changed(self, setup: Setup, messages: Sequence[str]) -> None:
        if self._linkable:
            self._bridge.query = links.to_query(setup)
        self._tell(messages)

    def _tell(self, messages: Sequence[str]) -> None:
        self._notices.value = Markup().join(paragraph(message, "rx-notice") for message in messages)

    def _welcome(self, characters: list[Character]) -> None:
        """Add uploaded characters, and pick the first: of this game, if there is one."""
        setup, cast = self._explorer.setup, self._explorer.cast
        cast.add(characters)
        first = next((each for each in characters if each.game == setup.game.name), characters[0])
        if first.game != setup.game.name:
            setup = Setup(GAMES[first.game].calculators[0])
        setup, problems = cast.pick(setup, "character", first.name)
        names = [each.name for each in characters]
        added = listed(names) if len(names) <= 6 else f"{len(names)} characters"
        self._open(setup, [f"Added {added}.", *problems])

    def _keep_as(self, name: str) -> None:
        setup, cast = replace(self._explorer.setup, character=name), self._explorer.cast
        taken = (
            setup.game.name,
            name,
        ) in cast.characters and name != self._explorer.setup.character
        if taken or not name:
            raise BadInput("Give a name that no other character of this game has.")
        cast.remember(setup, even_a_preset=True)
        self._open(setup, [f"{name} is in the party. Download it to keep it for next time."])

    def _download_party(self) -> None:
        characters = list(self._explorer.cast.characters.values())
        if not characters:
            raise BadInput("The party is empty: upload a file, or name these numbers first.")
        self._bridge.download("party.csv", party_csv(characters))

    def _export(self, kind: str) -> None:
        display, setup = self._explorer.display, self._explorer.setup
        if display.odds is None or display.busy:
            raise BadInput("There is no finished answer to download yet.")
        if kind == "csv":
            content = csv_bytes(spreadsheet_rows(display.odds))
        elif (chart := display.answer.frame.chart) is None:
            raise BadInput("This view has no chart. Pick Odds, Sweep, Map or Distribution.")
        else:
            title = setup.calculator.question + (setup.character and f" ({setup.character})")
            content = picture(chart, title, "png" if kind == "png" else "svg")
        self._bridge.download(f"{setup.calculator.name}.{kind}", content)


def _party() -> tuple[list[Character], list[str]]:
    path = hosting.party_file()
    try:
        return load_characters(path) if path else [], []
    except BadInput as error:
        return [], [str(error)]
