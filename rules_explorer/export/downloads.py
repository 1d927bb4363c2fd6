"""The files that the page offers: an answer's figures or its chart, and the party."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules_explorer import words
from rules_explorer.characters.party.spreadsheet import csv_bytes
from rules_explorer.characters.party.writing import party_csv
from rules_explorer.charts.chart import Chart
from rules_explorer.errors import BadInput
from rules_explorer.export.picture import picture
from rules_explorer.page.party import Party
from rules_explorer.page.setup import Setup
from rules_explorer.question.odds import Odds

_SPREADSHEET_DIGITS = 15
_ROUNDED = "Rounded. Tick “Exact fractions” and download again for the fraction."


class Download(NamedTuple):
    filename: str
    content: bytes


def party_download(party: Party) -> Download:
    if not party.characters:
        raise BadInput("The party is empty: upload a file, or name these numbers first.")
    return Download("party.csv", party_csv(party.characters.values()))


def figures_download(odds: Odds) -> Download:
    return Download(f"{odds.calculator.name}.csv", csv_bytes(_spreadsheet_rows(odds)))


def chart_download(setup: Setup, chart: Chart | None, kind: str) -> Download:
    if chart is None:
        raise BadInput("This view has no chart. Pick Odds, Sweep, Map or Distribution.")
    question = setup.calculator.question
    title = f"{question} ({setup.character})" if setup.character else question
    content = picture(chart, title, "png" if kind == "png" else "svg")
    return Download(f"{setup.calculator.name}.{kind}", content)


def _spreadsheet_rows(odds: Odds) -> Iterator[Sequence[str | float]]:
    yield "option", "figure", "value", "numerator", "denominator", "note"
    for option in odds.calculator.options:
        if option.name in odds.unavailable:
            yield option.name, "", "", "", "", odds.unavailable[option.name]
            continue
        for name, value in {**odds.figures[option.name], **odds.course[option.name]}.items():
            if not odds.exact:
                yield option.name, name, float(value), "", "", _ROUNDED
                continue
            # Two columns, since a spreadsheet reads 7/27 as a date.
            top, _, bottom = words.exact(value).partition("/")
            yield option.name, name, float(value), _cell(top), _cell(bottom or "1"), ""


def _cell(digits: str) -> str | int:
    """A spreadsheet would round a longer number, so that stays text."""
    return int(digits) if len(digits) <= _SPREADSHEET_DIGITS else digits
