"""A link that holds one whole character, to bring him back where a browser has lost him."""

from rules_explorer.characters.character import Character
from rules_explorer.characters.files import MAX_BYTES, characters_in
from rules_explorer.characters.party.writing import party_csv
from rules_explorer.page import links

KEY = "my-character"


def query_for(character: Character) -> str:
    """His party file, packed. Links get passed around, so it has no notes."""
    return links.whole([(KEY, links.packed(party_csv([character.for_players()])))])


def characters_from(text: str) -> list[Character]:
    return characters_in(links.unpacked(text, MAX_BYTES), "link.csv")
