"""One printable page for a character: the odds and best choices in the common situations."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.characters.character import Character
from rules_explorer.errors import TooLarge
from rules_explorer.games.catalog import GAMES
from rules_explorer.games.game import Presets
from rules_explorer.page.html import render
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.inputs import Choice, Value
from rules_explorer.question.legal import given_for, legal_values
from rules_explorer.question.odds import Odds


class Section(NamedTuple):
    question: str
    about: str
    headings: list[str]
    rows: list[tuple[str, list[tuple[str, bool]]]]
    """A situation, and each option's figure with whether it is the best."""


def handout(character: Character, rulings: Mapping[str, Value]) -> str:
    game = GAMES[character.game]
    # The rule set is always named, since every figure depends on it.
    rule_set = {each.name: each.default for each in game.table_rulings if isinstance(each, Choice)}
    ruled = {name: value for name, value in rulings.items() if name in game.inputs}
    character = replace(character, inputs={**rule_set, **character.inputs, **ruled})
    sections = progress.in_stages(
        lambda name: _section(character, game.questions[name], game.handout[name]),
        list(game.handout),
    )
    facts = [
        f"{game.inputs[name].label}: {game.inputs[name].show(value)}"
        for name, value in character.inputs.items()
    ]
    return render("handout", character=character, game=game, facts=facts, sections=sections)


def _section(character: Character, calculator: AnyCalculator, situations: Presets) -> Section:
    aim = calculator.aim()
    figure = calculator.figure(aim.figures[0])
    solved = dict(_solved(character, calculator, situations))
    options = [
        o for o in calculator.options if any(o in odds.contenders for odds in solved.values())
    ]
    rows = []
    for situation, odds in solved.items():
        ranks = list(odds.ranked(aim))
        best = ranks[0] if len(ranks) > 1 and not calculator.voice.headline else []
        cells = [
            (
                figure.show(odds.figures[o.name][figure.name]) if o.name in odds.figures else "–",
                o in best,
            )
            for o in options
        ]
        rows.append((situation, cells))
    about = f"{figure.label}." + (
        "" if calculator.voice.headline else f" ★ is best to {aim.label}."
    )
    return Section(calculator.question, about, [option.label for option in options], rows)


def _solved(
    character: Character, calculator: AnyCalculator, situations: Presets
) -> Iterator[tuple[str, Odds]]:
    for situation, changes in situations.items():
        values, _ = legal_values(calculator, {**character.inputs, **changes})
        try:
            yield situation, Odds(calculator, given_for(calculator, values), exact=False)
        except TooLarge:
            continue
