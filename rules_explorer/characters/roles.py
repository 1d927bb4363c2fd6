"""Any character on either side of a question, by name or as read from a file."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.games import GAMES, game_of
from rules_explorer.catalog.sheet import COUNT, Gaps
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.errors import BadInput, shown, unknown
from rules_explorer.question.calculator import AnyCalculator, given_for
from rules_explorer.question.caveats import Caveats
from rules_explorer.question.checking import find, overlaid
from rules_explorer.question.inputs import Given, Side, Value
from rules_explorer.question.odds import Odds, Weapons
from rules_explorer.scalars import plain

ARGUMENTS = {HERO: "character", FOE: "foe"}
_DAMAGE = "weapon_damage"


def examples(game: Game, role: str) -> dict[str, Character]:
    presets = game.heroes if role == HERO else game.foes
    return {name: Character(name, game.name, inputs, role=role) for name, inputs in presets.items()}


def examples_for(game: Game, role: str) -> dict[str, Character]:
    """Those that can take this side, its own first."""
    others = examples(game, FOE if role == HERO else HERO) if game.either_side else {}
    return examples(game, role) | others


def found_for(game: Game, role: str, wanted: object) -> Character:
    """A character of this game, given as one or as an example's name."""
    argument = ARGUMENTS[role]
    if isinstance(wanted, Character):
        if wanted.game != game.name:
            raise BadInput(
                f"{argument}={shown(wanted.name)} is from {GAMES[wanted.game].title}, and this"
                f" question is from {game.title}."
            )
        return wanted
    if not isinstance(wanted, str):
        raise BadInput(
            f"{argument}={shown(wanted)} is not allowed: give an example's name, or one of the"
            " characters that read_characters returns."
        )
    known = examples_for(game, role)
    if wanted not in known:
        raise unknown(argument, wanted, known)
    return known[wanted]


def inputs_as(role: str, character: Character) -> dict[str, Value]:
    """What a character gives to a question in this role, whichever its own is."""
    game = GAMES[character.game]
    inputs = _stated_as(role, _whole(character))
    if role == FOE:
        inputs = {n: v for n, v in character.lacks.items() if n in game.sheet.counts} | inputs
        if number := number_of(character):
            inputs.setdefault(COUNT, number)
    else:
        inputs = game.completed(inputs)
    for name in inputs.keys() & game.sheet.counts:
        if role == HERO and name in character.lacks:
            del inputs[name]
        else:
            inputs[name] = min(int(inputs[name]), game.number(name).high)
    return inputs


def number_of(foe: Character) -> int:
    """As many as its row says, though a lone fight may not take them all; or else 0."""
    counts = GAMES[foe.game].sheet.counts if foe.role == FOE else ()
    return next((int(foe.inputs[name]) for name in counts if name in foe.inputs), 0)


def _whole(character: Character) -> Character:
    return replace(character, inputs={**character.lacks, **character.inputs})


def _stated_as(role: str, character: Character) -> dict[str, Value]:
    game, inputs = GAMES[character.game], character.inputs
    if character.role == role == HERO:
        return dict(inputs)
    if character.role == role:
        return {name: v for name, v in inputs.items() if game.inputs[name].side is not Side.YOU}
    if role == HERO:
        own = {name: v for name, v in inputs.items() if game.inputs[name].side is Side.YOU}
        return own | _renamed(character, inputs, {foe: own for own, foe in game.as_foe.items()})
    return _renamed(character, _armed(character), game.as_foe)


def gaps_of(role: str, character: Character) -> Gaps | None:
    game = GAMES[character.game]
    if examples_for(game, role).get(character.name) == character:
        return None
    stated = _stated_as(role, character)
    return Gaps(
        character.name,
        role == FOE,
        frozenset(n for n, v in inputs_as(role, character).items() if stated.get(n) != v),
        character.score_to_spend if role == HERO else 0,
        tuple(chain(*character.unmodeled.values())) if role == FOE else (),
    )


def inputs_as_an_ally(character: Character) -> dict[str, Value]:
    game = GAMES[character.game]
    defaults = {name: game.inputs[name].default for name in game.as_ally}
    own = game.taken_apart(_armed(_whole(character)))
    return _renamed(character, defaults | own, game.as_ally)


def _armed(character: Character) -> dict[str, Value]:
    """A bare-handed parry may be the default weapon, and have no damage to attack with."""
    inputs = character.inputs
    armed = (each for each in (inputs, *character.weapons.values()) if _DAMAGE in each)
    return GAMES[character.game].completed({**inputs, **next(armed, {})})


def other_weapons(calculator: AnyCalculator, hero: Character | None, held: str = "") -> Weapons:
    """Those that he can attack with. The first on his sheet is held, unless another is named."""
    if hero is None or hero.role != HERO:
        return ()
    names = {name for inputs in hero.weapons.values() for name in inputs}
    in_hand = (n for n, inputs in hero.weapons.items() if inputs.items() <= hero.inputs.items())
    held, found = held or next(in_hand, ""), []
    for label in (e for e, inputs in hero.weapons.items() if e != held and _DAMAGE in inputs):
        with suppress(BadInput):
            given = vars(given_for(calculator, inputs_as(HERO, hero.with_weapon(label))))
            decided = GAMES[hero.game].taken_apart({n: given[n] for n in given if n in names})
            found.append((label, Given({n: given[n] for n in given if n in {*names, *decided}})))
    return tuple(found)


def _renamed(
    character: Character, inputs: Mapping[str, Value], names: Mapping[str, str]
) -> dict[str, Value]:
    game = GAMES[character.game]
    renamed: dict[str, Value] = {}
    for name in (name for name in names if name in inputs):
        try:
            renamed[names[name]] = game.inputs[names[name]].check(inputs[name])
        except BadInput as error:
            raise BadInput(f"{character.name} cannot take that side: {error}") from None
    return renamed


def cast_values(cast: Mapping[str, Character]) -> dict[str, Value]:
    """Both sides' inputs. A foe replaces whatever a hero's own row says of the foe."""
    values: dict[str, Value] = {}
    if HERO in cast:
        values = inputs_as(HERO, cast[HERO])
    if FOE in cast:
        game = GAMES[cast[FOE].game]
        values = {name: v for name, v in values.items() if game.inputs[name].side is not Side.FOE}
        values |= inputs_as(FOE, cast[FOE])
    return values


def foe_name(foe: Character | None, given: Given) -> str:
    """Its name, for as long as the foe's numbers are still its own."""
    if foe is None:
        return ""
    values, own = vars(given), inputs_as(FOE, foe)
    return foe.name if all(values.get(name, own[name]) == own[name] for name in own) else ""


def cast_for(
    calculator: AnyCalculator, character: object, foe: object, inputs: Mapping[str, object]
) -> tuple[dict[str, Character], dict[str, object]]:
    """Who is named, by role; and the inputs, with a calculator's own `character` or `foe`."""
    cast, inputs = {}, dict(inputs)
    for role, wanted in (HERO, plain(character)), (FOE, plain(foe)):
        if wanted is None:
            continue
        if any(each.name == ARGUMENTS[role] for each in calculator.inputs):
            inputs[ARGUMENTS[role]] = wanted
        else:
            cast[role] = found_for(game_of(calculator), role, wanted)
    return cast, inputs


def with_inputs(
    calculator: AnyCalculator, cast: Mapping[str, Character], inputs: Mapping[str, object]
) -> dict[str, Value]:
    """The cast's values, and over them these inputs, which are checked."""
    checked = {n: find(calculator.inputs, n, v).check(plain(v)) for n, v in inputs.items()}
    return overlaid(calculator.inputs, cast_values(cast), checked)


def cast_caveats(
    calculator: AnyCalculator, cast: Mapping[str, Character], inputs: Mapping[str, object]
) -> Caveats:
    gaps = [found.without(inputs) for each in cast.items() if (found := gaps_of(*each))]
    return game_of(calculator).caveats(calculator, with_inputs(calculator, cast, inputs), gaps)


def odds_with(
    calculator: AnyCalculator, cast: Mapping[str, Character], inputs: Mapping[str, object]
) -> Odds:
    given = given_for(calculator, with_inputs(calculator, cast, inputs))
    caveats = cast_caveats(calculator, cast, inputs)
    foe = foe_name(cast.get(FOE), given)
    weapons = other_weapons(calculator, cast.get(HERO))
    return Odds(calculator, given, may_round=True, foe=foe, caveats=caveats, weapons=weapons)
