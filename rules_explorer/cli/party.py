"""`characters` and `handout`."""

import json
import re
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from rules_explorer import progress
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.files import characters_of_files, read_characters
from rules_explorer.characters.party.writing import party_csv
from rules_explorer.characters.text import one_line
from rules_explorer.cli.report import read_inputs
from rules_explorer.errors import BadInput
from rules_explorer.export.handout import handout
from rules_explorer.export.meter import meter
from rules_explorer.games.catalog import GAMES
from rules_explorer.question.inputs import as_text
from rules_explorer.safe_files import write_whole
from rules_explorer.words import counted, listed

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def run_characters(arguments: Namespace) -> None:
    characters = read_characters(arguments.file)
    if arguments.json:
        print(json.dumps([_as_json(character) for character in characters], indent=2))
    else:
        print("\n\n".join(_told(character) for character in characters))


def run_handout(arguments: Namespace) -> None:
    more_files = [word for word in arguments.inputs if "=" not in word and Path(word).is_file()]
    files = [arguments.file, *map(Path, more_files)]
    party = [each.for_players() for each in characters_of_files(files)]
    characters = [each for each in party if each.role == HERO]
    if not characters:
        raise BadInput("Handouts are for heroes, and this file has only foes.")
    table = [each for game in GAMES.values() for each in game.table_rulings]
    rulings = read_inputs(table, [word for word in arguments.inputs if word not in more_files])
    paths = [arguments.out / name for name in file_names(characters)]
    if not arguments.force and (taken := [path for path in paths if path.exists()]):
        raise BadInput(
            f"{taken[0]} is already there, so nothing was written. Use --force or --out."
        )
    with meter("Working out the odds"):
        pages = progress.in_stages(lambda character: handout(character, rulings, party), characters)
    arguments.out.mkdir(parents=True, exist_ok=True)
    for path, page in zip(paths, pages, strict=True):
        write_whole(path, page.encode(), replace=arguments.force)
        print(path)


def run_players_copy(arguments: Namespace) -> None:
    out, characters = arguments.out, characters_of_files(arguments.files)
    if out.exists() and any(out.samefile(path) for path in arguments.files):
        raise BadInput(f"--out {out} is the file with your notes. Give the copy another name.")
    if out.suffix.lower() != ".csv":
        raise BadInput(f"--out {out} is not allowed: give a name that ends in .csv.")
    if out.exists() and not arguments.force:
        raise BadInput(f"{out} is already there, so nothing was written. Use --force or --out.")
    write_whole(out, party_csv(each.for_players() for each in characters), replace=arguments.force)
    notes = dict.fromkeys(one_line(heading) for each in characters for heading in each.notes)
    left_out = f" Left out: {listed(notes)}." if notes else ""
    print(f"Wrote {counted(len(characters), 'character')} to {out}.{left_out}")


def file_names(characters: Sequence[Character]) -> list[str]:
    """Distinct names that every file system takes, whatever the characters are called."""
    names: list[str] = []
    for character in characters:
        stem = "-".join(re.findall(r"\w+", character.name.casefold()))[:50] or "character"
        name, copies = stem, 1
        while name in names or _WINDOWS_DEVICES.fullmatch(name):
            copies += 1
            name = f"{stem}-{copies}"
        names.append(name)
    return [f"{name}.html" for name in names]


def _as_json(character: Character) -> dict[str, object]:
    told: dict[str, object] = {"name": character.name, "game": character.game}
    told["inputs"] = dict(character.inputs)
    if character.role == FOE:
        told["role"] = FOE
    if character.weapons:
        told["weapons"] = {label: dict(inputs) for label, inputs in character.weapons.items()}
    if character.report.caveats:
        told["report"] = vars(character.report)
    return told


def _told(character: Character) -> str:
    inputs = " ".join(f"{name}={as_text(value)}" for name, value in character.inputs.items())
    role = ", a foe" if character.role == FOE else ""
    lines = [
        f"{character.name} ({GAMES[character.game].title}{role})",
        f"  {inputs or 'All defaults.'}",
    ]
    for title, entries in {"weapons": character.weapons, **vars(character.report)}.items():
        if entries:
            lines += [f"  {title.capitalize()}:", *(f"    {entry}" for entry in entries)]
    return "\n".join(lines)
