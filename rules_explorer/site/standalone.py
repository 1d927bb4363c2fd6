"""The site's page. It runs in the browser, and also here, to write out its opening screens."""

from rules_explorer.characters.character import Character
from rules_explorer.games.catalog import CALCULATORS
from rules_explorer.page import storage
from rules_explorer.page.browsing import Browsing
from rules_explorer.page.channel import Channel, Send
from rules_explorer.page.party import Party, roster_of
from rules_explorer.page.setup import Setup
from rules_explorer.page.state import Place, State
from rules_explorer.play.player import Player
from rules_explorer.play.screen import Screen

_FIRST = CALCULATORS["one_ring.choice"]
_NO_VIEWS = "That link opens a view which only the app has. Here are its advice and its odds."


def as_entries(characters: list[Character]) -> storage.Entries:
    """A party travels in the format that a browser keeps it in."""
    nobody = State(Place(_FIRST))
    return storage.changes(nobody, State(nobody.place, Party(saved=roster_of(characters))))


def lent_party(entries: storage.Entries) -> Party:
    return Party(lent=storage.updated(State(Place(_FIRST)), entries)[0].party.saved)


class Standalone:
    def __init__(self, party: Party, send: Send) -> None:
        self.channel = Channel(send, self._asked)
        self._browsing = Browsing(Setup(_FIRST), party, self.channel, is_start=True, has_home=True)
        self._player = Player(self._browsing, has_views=False)

    def screen(self) -> Screen:
        return self._player.screen(self.channel.ticket)

    def _asked(self, request: str, value: str, content: bytes) -> None:
        browsing, player = self._browsing, self._player
        browsing.answer(request, value, content, player.actions(value))
        if request == "arrive":
            if browsing.workspace.setup.view_name not in ("", "odds"):
                browsing.messages.append(_NO_VIEWS)
            player.leave_views()
        browsing.store_changes()
        visiting = browsing.workspace.state.is_visiting
        self.channel.tell(traits={"query": browsing.query, "visiting": visiting})
