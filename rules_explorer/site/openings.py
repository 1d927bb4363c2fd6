"""The screens that the site can show while Python starts: those of someone with nothing stored."""

import json
from typing import Any

from rules_explorer.characters.character import HERO
from rules_explorer.games.catalog import CALCULATORS, GAMES
from rules_explorer.page.party import Party
from rules_explorer.site.standalone import Standalone


def openings(party: Party) -> dict[str, list[dict[str, Any]]]:
    """Python's messages in answer to each first tap, and to a link that only names a question."""
    taps = [("home", ""), *((how, name) for how in ("open", "link") for name in CALCULATORS)]
    for game in GAMES.values():
        taps += [
            ("play_as", f"{game.name}/{n}") for n in (*party.offered(game, HERO), *game.heroes)
        ]
    return {f"{request} {value}": _answer(party, request, value) for request, value in taps}


def _answer(party: Party, request: str, value: str) -> list[dict[str, Any]]:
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
