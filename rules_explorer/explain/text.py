"""The working as plain text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from rules_explorer.explain.steps import Step
from rules_explorer.explain.working import working
from rules_explorer.question.odds import Odds
from rules_explorer.words import brief, percent, sentence_start

if TYPE_CHECKING:
    from rules_explorer.explain.fights.sheet import Sheet, Stop

FEW_POSITIONS = 3


def as_text(odds: Odds, *, in_full: bool = False) -> str:
    """The working of every option that is allowed, and the reason for each that is not."""
    calculator, lines = odds.calculator, []
    for option in calculator.options:
        if option.name in odds.unavailable:
            lines += [f"{option.label} ({option.name}): {odds.unavailable[option.name]}", ""]
            continue
        worked = working(odds, option.name, calculator.figures, in_full=in_full)
        body = [*filter(None, [worked.preface]), *_tree(worked.steps), *_fight(worked.sheets)]
        aside = "" if option.in_play(odds.facts) else ", under another rule set"
        lines.append(f"{option.label} ({option.name}){aside}")
        lines += [*(f"  {line}" for line in (*body, *worked.sums)), ""]
    return "\n".join(lines).rstrip()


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
            taken = ", which you take" if way.is_taken else ""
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
