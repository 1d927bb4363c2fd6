"""The working as plain text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from rules_explorer.explain.steps import Step
from rules_explorer.explain.working import working
from rules_explorer.question.calculator import AnyOption
from rules_explorer.question.figures import Aim
from rules_explorer.question.odds import Odds
from rules_explorer.words import brief, percent, sentence_start

if TYPE_CHECKING:
    from rules_explorer.explain.fights.sheet import Sheet, Stop

FEW_POSITIONS = 3


def as_text(odds: Odds, aim: Aim, *, in_full: bool = False) -> str:
    """The verdict's own play, each other option that is allowed, and why the rest are not."""
    advised = odds.as_advised(aim)
    first = advised.featured(aim)
    plays = [(advised, first)] if first else []
    plays += [(odds, o) for o in odds.calculator.options if (odds, o) not in plays]
    lines = [line for at, option in plays for line in (*_option(at, option, aim, in_full), "")]
    return "\n".join(lines).rstrip()


def _option(odds: Odds, option: AnyOption, aim: Aim, in_full: bool) -> Iterator[str]:
    """It ends in the figure that the aim is about."""
    if option.name in odds.unavailable:
        yield f"{option.label} ({option.name}): {odds.unavailable[option.name]}"
        return
    figures = sorted(odds.calculator.figures, key=lambda figure: figure.name == aim.figures[0])
    worked = working(odds, option.name, figures, in_full=in_full)
    aside = odds.calculator.voice.proviso(odds.facts)
    if not option.in_play(odds.facts):
        aside = "under another rule set"
    yield f"{option.label} ({option.name}){aside and ', '}{aside}"
    body = [*filter(None, [worked.preface]), *_tree(worked.steps), *_fight(worked.sheets)]
    yield from (f"  {line}" for line in (*body, *worked.sums))


def _fight(sheets: "Sequence[Sheet]") -> Iterator[str]:
    sheet, told = next(iter(sheets), None), 0
    while sheet and told < FEW_POSITIONS:
        if told:
            yield "The likeliest next position, with the letters starting afresh:"
        for stop in sheet.stops:
            yield f"{stop.letter}: {stop.title}. {sentence_start(stop.turn)}."
            yield from _indented(_stop(stop))
        yield from (each.text for each in sheet.unshown)
        unknowns = sheet.unknowns()
        yield "Each letter is your chance from there:"
        yield from _indented(each.equation for each in unknowns)
        yield "Solved:"
        yield from _indented(each.solved for each in unknowns)
        told += len(sheet.stops)
        sheet = sheet.likeliest()


def _stop(stop: "Stop") -> Iterator[str]:
    yield from _tree(stop.steps)
    for title, ways in stop.choices:
        yield title
        for way in ways:
            taken = ", which you take" if way.is_taken else ", a tie" if way.is_tied else ""
            yield f"    {way.label}{taken}: your chance is then {percent(way.worth)}"
            yield from _indented(_indented(_tree(way.steps) if way.is_taken else ()))
    yield "So the turn leads to:"
    for chance, to, worth in stop.leads:
        yield f"    - {brief(chance)}: {to.text}; your chance from there is {percent(worth)}"


def _tree(steps: list[Step]) -> Iterator[str]:
    for step in steps:
        if step.chance is None:
            yield f"{step.title}{', ' if step.detail else ''}{step.detail}"
        else:
            leads_to = f" -> {step.detail}" if step.detail else ""
            count = f"{step.throws}, so " if step.throws else ""
            yield f"- {step.title}: {count}{brief(step.chance)} ({percent(step.chance)}){leads_to}"
        yield from _indented(_tree(step.steps))


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"    {line}" for line in lines)
