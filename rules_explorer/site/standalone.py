"""The site's page. It runs in the browser, and also here, to write out its opening screens."""

import json
from typing import Any

from rules_explorer.catalog.games import CALCULATORS, GAMES, calculator_named
from rules_explorer.characters.character import HERO, Character
from rules_explorer.page import storage
from rules_explorer.page.browsing import Browsing, Channel, Send
from rules_explorer.page.party import Party, roster_of
from rules_explorer.page.setup import Setup
from rules_explorer.page.state import PageState, Place
from rules_explorer.page.tabs.tab import OUTFITTING, PHONE_VIEWS
from rules_explorer.play.player import Player
from rules_explorer.play.screen import Screen

_FIRST = "one_ring.choice"
_NO_VIEWS = "That link opens a view which only the app has. Here are its advice and its odds."


def as_entries(characters: list[Character]) -> storage.Entries:
    """A party travels in the format that a browser keeps it in."""
    nobody = PageState(Place(calculator_named(_FIRST)))
    return storage.changes(nobody, PageState(nobody.place, Party(saved=roster_of(characters))))


def lent_party(entries: storage.Entries) -> Party:
    return Party(
        lent=storage.updated(PageState(Place(calculator_named(_FIRST))), entries)[0].party.saved
    )


class Standalone:
    def __init__(self, party: Party, send: Send) -> None:
        self.channel = Channel(send, self._asked)
        self._browsing = Browsing(
            Setup(calculator_named(_FIRST)), party, self.channel, is_start=True, has_home=True
        )
        self._player = Player(self._browsing, has_views=False)

    def screen(self) -> Screen:
        return self._player.screen(self.channel.ticket)

    def _asked(self, request: str, value: str, content: bytes) -> None:
        browsing, player = self._browsing, self._player
        player.answer(request, value, content, {})
        if request == "arrive":
            if browsing.workspace.setup.view_name not in ("", *PHONE_VIEWS, *PHONE_VIEWS.values()):
                browsing.messages.append(_NO_VIEWS)
            if browsing.workspace.setup.view_name == PHONE_VIEWS[OUTFITTING]:
                browsing.workspace.look_at(OUTFITTING)
            player.leave_views()
        browsing.store_changes()
        visiting = browsing.workspace.state.is_visiting
        self.channel.tell(traits={"query": browsing.query, "visiting": visiting})


def openings(party: Party) -> dict[str, list[dict[str, Any]]]:
    """Python's messages in answer to each first tap, and to a link that only names a question."""
    taps = [("home", ""), *((how, name) for how in ("open", "link") for name in CALCULATORS)]
    for game in GAMES.values():
        taps += [
            ("play_as", f"{game.name}/{n}") for n in (*party.offered(game, HERO), *game.heroes)
        ]
    return {f"{request} {value}": opening(party, request, value) for request, value in taps}


def opening(party: Party, request: str, value: str) -> list[dict[str, Any]]:
    sent: list[dict[str, Any]] = []
    page = Standalone(party, lambda message, _: sent.append(message))
    query = f"calculator={value}" if request == "link" else ""
    arrival = {"entries": {}, "query": query, "kind": "link", "playing": True}
    page.channel.receive({"ask": "arrive", "value": json.dumps(arrival)}, [])
    if request != "link":
        page.channel.receive({"ask": request, "value": value}, [])
    first, *later = page.screen().stages()
    parts = {name: html for stage in (first, *later) for name, html in stage["parts"].items()}
    parts.pop("sheet", None)  # it is most of the size, and no part of the answer
    return [sent[-1], first | {"parts": parts}]
