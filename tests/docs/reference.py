"""Write docs/reference.md from the declarations: python -m tests.docs.reference"""

from pathlib import Path

from rules_explorer.catalog.games import listed_games
from rules_explorer.question.figures import Chance, Mean
from rules_explorer.question.inputs import as_text
from rules_explorer.rolls.notes import Origin

PAGE = Path(__file__).parents[2] / "docs" / "reference.md"


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def named(parts):
    return ", ".join(f"`{part.name}` ({part.label})" for part in parts)


def calculator_section(game, calculator):
    yield f"### {calculator.name}\n\n{calculator.question}"
    figures = calculator.all_figures
    kinds = {Chance: "Chances", Mean: "Means"}
    groups = {"Options": calculator.options, "Aims": calculator.aims}
    for figure in figures:
        kind = (
            "In `course`"
            if figure not in calculator.figures
            else kinds.get(type(figure), "Numbers")
        )
        groups[kind] = [*groups.get(kind, []), figure]
    own = [each for each in calculator.inputs if each is not game.inputs[each.name]]
    lines = [f"- Inputs: {', '.join(f'`{each.name}`' for each in calculator.inputs)}"]
    lines += [f"- Here `{e.name}` is {e.allowed}, by default {as_text(e.default)}" for e in own]
    yield "\n".join([*lines, *(f"- {kind}: {named(parts)}" for kind, parts in groups.items())])


def sections():
    yield "# Reference\n\nGenerated from the declarations by `python -m tests.docs.reference`."
    for game in listed_games().values():
        yield f"## {game.title}"
        for calculator in game.calculators:
            yield from calculator_section(game, calculator)
        yield f"### Inputs of {game.title}"
        yield table(
            ["input", "default", "allowed", "whose", "owner", "meaning"],
            [
                [
                    f"`{e.name}`",
                    f"`{as_text(e.default)}`",
                    e.allowed,
                    e.side.value,
                    "sheet and state" if e.name == game.pool else e.layer.name.lower(),
                    f"{e.label}. {e.help}".strip(),
                ]
                for e in game.inputs.values()
            ],
        )
        yield f"### What we add to the text of {game.title}"
        notes = {note for calculator in game.calculators for note in calculator.notes}
        added = [[n.origin.value, n.title, n.text] for n in notes if n.origin is not Origin.TEXT]
        yield table(["origin", "rule", "in short"], sorted(added))


def page():
    return "\n\n".join(sections()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
