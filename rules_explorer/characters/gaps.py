"""What a file leaves out of a character is absent if he may lack it, and else the default."""

from collections.abc import Collection
from dataclasses import replace

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES
from rules_explorer.characters.character import FOE, Character
from rules_explorer.question.inputs import Value


def may_lack(game: Game, role: str) -> dict[str, Value]:
    """Each input as absent. A hero has those of a foe too, since he may be made one."""
    absent: dict[str, Value] = {
        line.input_for(is_foe=role == FOE) or line.hero: line.lacking
        for line in game.lines
        if line.lacking is not None
    }
    absent |= dict.fromkeys(game.sheet.counts, 1)
    return {name: value for name, value in absent.items() if value != game.inputs[name].default}


def with_its_lacks(character: Character, has: Collection[str] = ()) -> Character:
    """`has` are inputs that it is known to have, though not how much of them."""
    game, inputs = GAMES[character.game], character.inputs
    names = game.as_foe if character.role == FOE else {}
    shown = [
        names.get(name, name)
        for name, others in game.sheet.shown_by.items()
        if any(inputs.get(names.get(other, other)) for other in others)
    ]
    known = {*inputs, *has, *shown}
    if not known.isdisjoint(game.sheet.counts):
        known.update(game.sheet.counts)
    absent = may_lack(game, character.role).items()
    return replace(character, lacks={name: value for name, value in absent if name not in known})
