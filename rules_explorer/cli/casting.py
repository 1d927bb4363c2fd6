"""Who `--party`, `--character`, `--weapon` and `--foe` put on each side."""

import sys
from argparse import Namespace

from rules_explorer.catalog.game import Game
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.roles import ARGUMENTS, examples_for
from rules_explorer.errors import BadInput, unknown
from rules_explorer.words import listed


def cast_of(game: Game, arguments: Namespace) -> dict[str, Character]:
    party = _party(game, arguments)
    hero = arguments.character or _only_hero(game, party, arguments)
    cast = {}
    for role, name in (HERO, hero), (FOE, arguments.foe):
        if name:
            cast[role] = party.get(name) or _named(game, role, name, party)
    if arguments.weapon:
        cast[HERO] = cast[HERO].with_weapon(arguments.weapon)
    for role, character in cast.items():
        tell_of(character, arguments.weapon if role == HERO else "")
    return cast


def foes_of(game: Game, arguments: Namespace) -> list[Character]:
    foes = [each for each in _party(game, arguments).values() if each.role == FOE]
    if arguments.foe or not foes:
        raise BadInput("--all-foes needs a --party that has foes, and no --foe.")
    return foes


def _named(game: Game, role: str, name: str, party: dict[str, Character]) -> Character:
    """As in a lineup, the party's own come before an example of a like name."""
    if party:
        from rules_explorer.battles.in_words import Known

        if ours := Known(game, role, list(party.values())).of_the_party(name):
            return ours
    if name not in (examples := examples_for(game, role)):
        raise unknown(ARGUMENTS[role], name, [*party, *examples])
    return examples[name]


def _party(game: Game, arguments: Namespace) -> dict[str, Character]:
    if not arguments.party:
        return {}
    from rules_explorer.characters.files import characters_of_files

    party = {c.name: c for c in characters_of_files(arguments.party) if c.game == game.name}
    if not party:
        files = listed(path.name for path in arguments.party)
        raise BadInput(
            f"There is no character for {game.title} in {files}. If there should be, give the"
            f" party file a column named game, with {game.name} in it."
        )
    return party


def _only_hero(game: Game, party: dict[str, Character], arguments: Namespace) -> str:
    """The one that can be meant, or nobody if none is called for."""
    heroes = [name for name, each in party.items() if each.role == HERO and name != arguments.foe]
    if len(heroes) == 1:
        return heroes[0]
    if heroes or arguments.weapon:
        raise BadInput(f"Say which character with --character: {', '.join(heroes or game.heroes)}.")
    if party and not arguments.foe:
        raise BadInput(f"These are all foes. Say which with --foe: {', '.join(party)}.")
    return ""


def tell_of(character: Character, weapon: str = "") -> None:
    """Not on stdout, which may be JSON."""
    weapon = weapon or next(iter(character.weapons), "")
    if (caveats := character.caveats(weapon)) or weapon:
        who = f"{character.name}, with {weapon}." if weapon else f"{character.name}."
        print(who, *caveats, sep="\n  ", file=sys.stderr)
