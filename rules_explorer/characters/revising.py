"""What a user says of a character once his file is read: what a column is, and his side."""

from contextlib import suppress
from dataclasses import replace

from rules_explorer.catalog.games import GAMES
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.counts import count_in_a_name
from rules_explorer.characters.gaps import may_lack, with_its_lacks
from rules_explorer.characters.party.columns import inputs_by_name
from rules_explorer.characters.party.guessing import inputs_from, with_inputs, with_note_read
from rules_explorer.errors import BadInput
from rules_explorer.question.inputs import Side, Value, as_text
from rules_explorer.question.line import Line
from rules_explorer.words import sentence_start


def with_column_read(character: Character, heading: str, line: Line) -> Character:
    """As it was, if it has no such note, or its side no such line."""
    if heading not in character.notes:
        return character
    try:
        inputs = inputs_from(character.notes[heading], line, character)
    except BadInput as error:
        raise BadInput(f"{character.name}: {error}", error.name) from None
    return with_note_read(character, heading, inputs) if inputs else character


def can_be(heading: str, line: Line, characters: list[Character]) -> bool:
    """Whether this line fits the column for someone, and nobody's cell speaks against it."""
    with suppress(BadInput):
        return [with_column_read(each, heading, line) for each in characters] != characters
    return False


def on_the_other_side(character: Character) -> Character:
    """What the new side has no input for becomes a note, which a list can have read again."""
    game, role = GAMES[character.game], FOE if character.role == HERO else HERO
    names = game.as_foe if role == FOE else {foe: own for own, foe in game.as_foe.items()}

    def renamed(inputs: dict[str, Value]) -> dict[str, Value]:
        try:
            moved = {
                names[n]: inputs_by_name(game)[names[n]].check(v)
                for n, v in inputs.items()
                if n in names and names[n] not in inputs
            }
        except BadInput as error:
            raise BadInput(f"{character.name} cannot be a {role}: {error}", error.name) from None
        return {n: v for n, v in inputs.items() if n not in names or names[n] in inputs} | moved

    inputs, notes = renamed(dict(character.inputs)), dict(character.notes)
    if role == HERO:
        called = {line.foe: sentence_start(line.called) for line in game.lines}
        for name in [each for each in inputs if game.inputs[each].side is Side.FOE]:
            notes[called.get(name, game.inputs[name].label)] = as_text(inputs.pop(name))
    weapons = {label: renamed(dict(each)) for label, each in character.weapons.items()}
    moved = replace(character, role=role, inputs=inputs, weapons=weapons, notes=notes)
    if role == FOE and (count := count_in_a_name(moved.name)):
        moved = with_inputs(moved, {COUNT: inputs.get(COUNT, count.number or 1)})
    unknown = may_lack(game, character.role).keys() - {*character.lacks, *game.sheet.counts}
    return with_its_lacks(moved, [names.get(name, name) for name in unknown])
