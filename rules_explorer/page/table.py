"""The table of figures: a row for each option, forbidden ones included."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from rules_explorer import words
from rules_explorer.charts import palette
from rules_explorer.question.calculator import AnyOption
from rules_explorer.question.figures import Aim, AllStand, Chance, Figure
from rules_explorer.question.odds import Odds

_MOST_ALIKE_LISTED = 4


class ShownValue(NamedTuple):
    shown: str
    one_in: str
    fraction: str


class OptionRow(NamedTuple):
    option: AnyOption
    label: str
    color: str
    glyph: str
    entries: list[ShownValue]
    reason: str
    """Why the option is forbidden, if it is."""
    price: str
    in_play: bool
    best: str
    """Its tag, if it is the best."""


class OptionTable(NamedTuple):
    headings: list[str]
    rows: list[OptionRow]


def figures_table(odds: Odds, aim: Aim) -> OptionTable:
    """Chances that are 0 for every option get no column; other rule sets come last."""
    calculator, facts = odds.calculator, odds.facts
    values = {name: {**odds.figures[name], **odds.course[name]} for name in odds.figures}
    figures = [
        figure
        for figure in calculator.all_figures
        if figure.name == aim.figures[0] or any(row[figure.name] for row in values.values())
    ]
    ranks = list(odds.ranked(aim)) if calculator.picks_for(aim) else []
    tag = f"best {calculator.voice.proviso(facts)}".strip()
    rows = [
        OptionRow(
            option,
            label,
            palette.hue(calculator.hue(option)),
            palette.glyph(calculator.hue(option)),
            [
                _shown(f, values[option.name][f.name], odds.exact and not isinstance(f, AllStand))
                for f in figures
                if option.name in values
            ],
            odds.unavailable.get(option.name, ""),
            option.price(facts) if option.name in values else "",
            option.in_play(facts),
            best=tag if len(ranks) > 1 and option in ranks[0] else "",
        )
        for option, label in listed_options(odds)
    ]
    return OptionTable(
        [figure.label for figure in figures], sorted(rows, key=lambda r: not r.in_play)
    )


def listed_options(odds: Odds) -> Iterator[tuple[AnyOption, str]]:
    """Each option and its label. A long run that is forbidden for one reason is listed once."""
    is_moot = odds.calculator.voice.is_moot
    distinct = [each for each in odds.calculator.options if not is_moot(odds.facts, each.name)]
    for reason, run in groupby(distinct, lambda o: odds.unavailable.get(o.name)):
        options = list(run)
        if reason and len(options) > _MOST_ALIKE_LISTED:
            yield options[0], f"{options[0].label} (and {len(options) - 1} more)"
        else:
            yield from ((option, option.label) for option in options)


def _shown(figure: Figure, value: Fraction, is_exact: bool) -> ShownValue:
    one_in = words.one_in(value) if isinstance(figure, Chance) else ""
    fraction = words.brief(value) if is_exact and value.denominator != 1 else ""
    return ShownValue(figure.show(value), one_in, fraction)
