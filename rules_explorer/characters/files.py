"""Any file of characters. Its content tells what kind it is, whatever its ending."""

import re
import stat
from codecs import BOM_UTF8
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from rules_explorer.catalog.games import GAMES
from rules_explorer.characters.character import Character
from rules_explorer.characters.gaps import with_its_lacks
from rules_explorer.characters.party.delimited import read_delimited
from rules_explorer.characters.party.roster import read_roster
from rules_explorer.characters.party.workbook import read_workbook
from rules_explorer.characters.text import GUESSED_ENCODING, KINDS, decoded
from rules_explorer.errors import BadInput, shown
from rules_explorer.words import one_line

MAX_BYTES = 10_000_000

_TOO_LARGE = f"The file is larger than the limit of {MAX_BYTES // 10**6} MB."
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[\]{])')
_GUESSED = "The file is not UTF-8, so it was read as Windows-1252. Check accents in names."


def characters_in(content: bytes, filename: str) -> list[Character]:
    try:
        return _read(bytes(content), filename)
    except BadInput as error:
        raise BadInput(f"{one_line(filename)}: {error}", error.name) from None


def read_characters(path: Path) -> list[Character]:
    try:
        content = _content(path)
    except FileNotFoundError:
        reason = "There is no such file."
    except OSError as error:
        reason = f"The file cannot be read: {error.strerror}."
    except BadInput as error:
        reason = str(error)
    except ValueError:
        reason = "That is not a name that a file can have."
    else:
        return characters_in(content, str(path))
    raise BadInput(f"{one_line(str(path))}: {reason}")


def characters_of_files(paths: Iterable[Path]) -> list[Character]:
    files: dict[tuple[str, str], Path] = {}
    characters = []
    for path in dict.fromkeys(paths):
        for character in read_characters(path):
            if (first := files.setdefault((character.game, character.name), path)) != path:
                raise BadInput(
                    f"{shown(character.name)} is in both {one_line(str(first))} and"
                    f" {one_line(str(path))}. Give each character of a game its own name."
                )
            characters.append(character)
    return characters


def _content(path: Path) -> bytes:
    # Opening a pipe would wait for ever, so look first.
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
        raise BadInput(f"This is {kind}, not a file. {KINDS}")
    if status.st_size > MAX_BYTES:
        raise BadInput(_TOO_LARGE)
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _read(content: bytes, filename: str) -> list[Character]:
    if len(content) > MAX_BYTES:
        raise BadInput(_TOO_LARGE)
    if content.startswith(_ZIP):
        return read_roster(read_workbook(content))
    if content.startswith(_OLD_OFFICE):
        raise BadInput(f"Old .xls files and workbooks with a password cannot be read. {KINDS}")
    text, encoding = decoded(content)
    if not text.strip():
        raise BadInput(f"The file is empty. {KINDS}")
    is_json = bool(_JSON.match(text))
    for game in GAMES.values():
        if sheet := game.sheet.read_file(text, filename, is_json):
            return [with_its_lacks(replace(sheet, is_sheet=True))]
    if is_json:
        raise BadInput(f"This is JSON, but not a GCS character sheet. {KINDS}")
    table = read_delimited(text, is_marked=content.startswith(BOM_UTF8))
    return read_roster([table], (_GUESSED,) if encoding == GUESSED_ENCODING else ())
