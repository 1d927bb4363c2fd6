"""A link that holds one whole character, to bring him back where a browser has lost him."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from rules_explorer.characters.character import Character
from rules_explorer.characters.files import MAX_BYTES, characters_in
from rules_explorer.characters.party.writing import party_csv
from rules_explorer.errors import BadInput

KEY = "my-character"


def query_for(character: Character) -> str:
    """His party file, packed. Links get passed around, so it has no notes."""
    packed = zlib.compress(party_csv([character.for_players()]), 9)
    return f"{KEY}={urlsafe_b64encode(packed).decode().rstrip('=')}"


def characters_from(text: str) -> list[Character]:
    unpacking = zlib.decompressobj()
    try:
        content = unpacking.decompress(urlsafe_b64decode(text + "=="), MAX_BYTES)
    except (ValueError, zlib.error):
        content = b""
    if not unpacking.eof:
        raise BadInput("This character's link is cut short or changed. Copy the whole of it.")
    return characters_in(content, "link.csv")
