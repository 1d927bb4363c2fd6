"""Columns that are not headed as an input is: by a sheet's own words, or by what a user says."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from rules_explorer.catalog.games import GAMES
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.characters.character import FOE, Character
from rules_explorer.characters.counts import count_in, is_dice_or_a_range, still_to_be_rolled
from rules_explorer.characters.gaps import with_its_lacks
from rules_explorer.characters.party.cells import NOW_OF_FULL, terms_of, value_of
from rules_explorer.characters.party.columns import (
    clues_by_spelling,
    inputs_by_name,
    lines_headed,
    spelling,
)
from rules_explorer.errors import BadInput
from rules_explorer.question.inputs import Number, Side, Switch, Value
from rules_explorer.question.line import Line
from rules_explorer.words import one_line

_TICKS = ("x", "*", "✓", "✔")


def inputs_from(text: str, line: Line, character: Character) -> dict[str, Value]:
    """What the text says of this line of its sheet: nothing, if its side has no such line."""
    game = GAMES[character.game]
    if not (name := line.input_for(is_foe=character.role == FOE)):
        return {}
    declared = inputs_by_name(game)[name]
    if name == COUNT and (count := count_in(f"{text} foes") or count_in(f"foes {text}")):
        text = str(count.number)
    if isinstance(declared, Switch) and text.lower() in _TICKS:
        text = "yes"
    if line.adds is None:
        cells = terms_of(text, name) or {name: text}
        if name == game.pool and (left := NOW_OF_FULL.fullmatch(text)):
            cells = {name: left[1]}
        values = {each: value_of(cell, inputs_by_name(game)[each]) for each, cell in cells.items()}
        return game.taken_apart({each: v for each, v in values.items() if v is not None})
    if name not in character.inputs:
        raise BadInput(f"A {line.called} adds to “{declared.label}”, which is not given.")
    part = Number(line.called, line.called, 0, 0, max(line.adds.values()), synonyms=line.adds)
    added = int(value_of(text, part) or 0)
    kept = {line.kept_in: added} if line.kept_in and added and character.role != FOE else {}
    return {name: declared.check(int(character.inputs[name]) + added), **kept}


def with_note_read(character: Character, heading: str, inputs: Mapping[str, Value]) -> Character:
    """These inputs take the note's place."""
    game, report = GAMES[character.game], character.report
    told = f"{one_line(heading)} is read as “{game.inputs[next(iter(inputs))].label}”."
    about_it = f"{one_line(heading)}: "
    ignored = tuple(line for line in report.ignored if not line.startswith(about_it))
    return replace(
        with_inputs(character, inputs),
        notes={each: text for each, text in character.notes.items() if each != heading},
        report=replace(report, read=(*report.read, told), ignored=ignored),
    )


def with_inputs(character: Character, inputs: Mapping[str, Value]) -> Character:
    """A foe's number is its number in every question."""
    counts = GAMES[character.game].sheet.counts
    if character.role == FOE and (numbers := [inputs[name] for name in counts if name in inputs]):
        inputs = {**dict.fromkeys(counts, numbers[0]), **inputs}
    lacks = {name: value for name, value in character.lacks.items() if name not in inputs}
    return replace(character, inputs={**character.inputs, **inputs}, lacks=lacks)


def with_guesses(
    character: Character,
    unsure: Collection[str],
    has: Collection[str] = (),
    sums: Collection[str] = (),
) -> Character:
    """With what the `unsure` notes say, and then with what it lacks.

    It `has` some inputs, with no number. Its `sums` hold all of their parts already.
    """
    for heading in sorted(unsure, key=lambda heading: _is_a_part(heading, character)):
        if inputs := _guessed(heading, character, sums):
            character = with_note_read(character, heading, inputs)
    has = list(has)
    for heading, name, value in _clues(character, unsure):
        if name in character.inputs or name in has:
            continue
        if value is None:
            has.append(name)
            continue
        declared, report = GAMES[character.game].inputs[name], character.report
        told = f"By {one_line(heading)}, “{declared.label}” is: {declared.show(value)}."
        character = with_inputs(character, {name: value})
        character = replace(character, report=replace(report, read=(*report.read, told)))
    return with_its_lacks(character, has)


def _is_a_part(heading: str, character: Character) -> bool:
    return any(line.adds for line in lines_headed(heading, GAMES[character.game]))


def _guessed(heading: str, character: Character, sums: Collection[str]) -> dict[str, Value]:
    """Nothing, unless all of it can be read and says something new. `Dam/Edge/Inj` is three."""
    text, game = character.notes[heading], GAMES[character.game]
    cells = [(heading, text)]
    if not lines_headed(heading, game) and 0 < heading.count("/") == text.count("/"):
        cells = list(zip(heading.split("/"), text.split("/"), strict=True))
    inputs: dict[str, Value] = {}
    for part, cell in cells:
        found: dict[str, Value] = {}
        for line in lines_headed(part, game):
            name = line.input_for(is_foe=character.role == FOE)
            if name == COUNT and is_dice_or_a_range(cell):
                raise still_to_be_rolled(cell)
            with suppress(BadInput):
                if name not in (sums if line.adds else character.inputs):
                    found |= inputs_from(cell, line, character)
                elif line.kept_in and character.role != FOE:  # the sum has it already
                    found[line.kept_in] = inputs_from(cell, line, character).get(line.kept_in, 0)
        if not found or found.get(COUNT) == 0:
            return {}
        inputs |= found
    return inputs


def _clues(
    character: Character, unsure: Collection[str]
) -> Iterator[tuple[str, str, Value | None]]:
    """Each heading, and an input of the character's own side that its words give."""
    game, is_foe = GAMES[character.game], character.role == FOE
    headings = {spelling(heading): heading for heading in unsure if heading in character.notes}
    for key, clue in clues_by_spelling(game).items():
        text = " ".join(character.notes[headings[key]].split()) if key in headings else ""
        for own, value in clue(text).items() if text else ():
            name = game.as_foe.get(own, own) if is_foe else own
            if (game.inputs[name].side is Side.FOE) == is_foe:
                yield headings[key], name, value
