"""Any file of characters. Its content tells what kind it is, whatever its ending."""

import re
import stat
from codecs import BOM_UTF8
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from rules_explorer.characters.character import Character
from rules_explorer.characters.gaps import with_its_lacks
from rules_explorer.characters.gcs.sheet import read_sheet
from rules_explorer.characters.party.delimited import read_delimited
from rules_explorer.characters.party.roster import read_roster
from rules_explorer.characters.party.workbook import read_workbook
from rules_explorer.characters.text import GUESSED_ENCODING, KINDS, decoded, one_line, what_text_is
from rules_explorer.errors import BadInput, shown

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
    if _JSON.match(text):
        # PureWindowsPath takes either kind of slash.
        sheet = read_sheet(text, PureWindowsPath(filename).stem)
        return [with_its_lacks(replace(sheet, is_sheet=True))]
    if foreign := what_text_is(text, filename):
        raise BadInput(foreign)
    table = read_delimited(text, is_marked=content.startswith(BOM_UTF8))
    return read_roster([table], (_GUESSED,) if encoding == GUESSED_ENCODING else ())
