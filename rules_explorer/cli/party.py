"""`characters`, `blank`, `players-copy` and `handout`."""

import json
import re
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from textwrap import indent

from rules_explorer import progress
from rules_explorer.battles.request import game_named
from rules_explorer.catalog.games import GAMES
from rules_explorer.characters.character import FOE, HERO, Character, unread_told
from rules_explorer.characters.files import characters_of_files, read_characters
from rules_explorer.characters.party.writing import blank_party_file, party_csv
from rules_explorer.cli.report import read_inputs
from rules_explorer.errors import BadInput
from rules_explorer.export.handout import handout
from rules_explorer.export.meter import meter
from rules_explorer.page.report import assumed_of, unread_in
from rules_explorer.question.inputs import as_text
from rules_explorer.safe_files import write_whole
from rules_explorer.words import counted, listed, one_line

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def run_characters(arguments: Namespace) -> None:
    characters = read_characters(arguments.file)
    if arguments.json:
        print(json.dumps([_as_json(character) for character in characters], indent=2))
    else:
        print(*filter(None, _report(characters)), sep="\n\n")


def run_blank(arguments: Namespace) -> None:
    game = game_named(arguments.game)
    out = arguments.out or Path(f"{game.name}-party.csv")
    if out.exists():
        raise BadInput(f"{out} is already there, so nothing was written. Use --out.")
    write_whole(out, blank_party_file(game), replace=False)
    print(f"Wrote {out}. Fill in a row for each hero and each kind of foe.")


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
    kept = {heading for each in characters for heading in each.for_players().notes}
    notes = dict.fromkeys(one_line(h) for each in characters for h in each.notes if h not in kept)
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
    if (assumed := assumed_of(character)) or character.report.ignored:
        told["report"] = {"unread": character.unread, **vars(character.report), "assumed": assumed}
    return told


def _report(characters: Sequence[Character]) -> Iterator[str]:
    """What holds for several is told once."""
    if unread := unread_in(characters):
        games = listed(dict.fromkeys(each.game for each in characters if each.unread), "or")
        yield (
            f"{unread_told(unread)}\n  To use one, give it a heading from the blank party file:"
            f" rules-explorer blank {games}"
        )
    yield _section("Assumed", _shared(characters, assumed_of))
    yield _section("Ignored", _ignored(characters))
    for character in characters:
        inputs = " ".join(f"{name}={as_text(value)}" for name, value in character.inputs.items())
        role = ", a foe" if character.role == FOE else ""
        weapons = indent(_section("Weapons", list(character.weapons)), "  ")
        who = f"{character.name} ({GAMES[character.game].title}{role})"
        yield f"{who}\n  {inputs}\n{weapons}".strip()
    yield _section("Read", _shared(characters, lambda each: each.report.read))


def _shared(party: Sequence[Character], lines: Callable[[Character], Sequence[str]]) -> list[str]:
    """Each line once, after the names of those whom it is about, unless that is everyone."""
    about: dict[str, list[str]] = {}
    for character in party:
        for line in lines(character):
            about.setdefault(line, []).append(character.name)
    return [
        f"{listed(names)}: {line}" if len(names) < len(party) else line
        for line, names in about.items()
    ]


def _ignored(party: Sequence[Character]) -> list[str]:
    """With the columns that are notes for one reason on one line."""
    headings = {one_line(heading) for each in party for heading in each.notes}
    by_reason: dict[str, list[str]] = {}
    for line in dict.fromkeys(line for each in party for line in each.report.ignored):
        heading, _, reason = line.partition(": ")
        is_a_note = heading in headings
        by_reason.setdefault(reason if is_a_note else line, []).extend([heading] * is_a_note)
    return [f"{listed(notes)}: {why}" if notes else why for why, notes in by_reason.items()]


def _section(title: str, lines: Sequence[str]) -> str:
    return "\n  ".join([f"{title}:", *lines]) if lines else ""
