"""`odds` and `explain`."""

from argparse import Namespace
from collections.abc import Sequence

from rules_explorer import progress
from rules_explorer.answer import Answer
from rules_explorer.catalog.games import calculator_named, game_of
from rules_explorer.characters.roles import odds_with
from rules_explorer.cli.casting import cast_of
from rules_explorer.errors import BadInput, shown
from rules_explorer.export.meter import meter
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.checking import find
from rules_explorer.question.inputs import Input, Value
from rules_explorer.question.odds import Odds


def run_odds(arguments: Namespace) -> None:
    calculator = calculator_named(arguments.calculator)
    aim = calculator.aim(arguments.aim)
    with meter("Solving"):
        with progress.stage(0, 0.8):
            odds = _odds(calculator, arguments)
        if arguments.json:
            text = Answer(odds).to_json(aim.name)
        else:
            from rules_explorer.export.terminal import odds_text

            with progress.stage(0.8, 1):
                text = odds_text(odds, aim, exact=arguments.exact)
    print(text)


def run_explain(arguments: Namespace) -> None:
    calculator = calculator_named(arguments.calculator)
    with meter("Solving"):
        answer = Answer(_odds(calculator, arguments))
    print(
        calculator.question,
        answer.verdict(in_full=True),
        answer.working(exact=arguments.exact),
        sep="\n\n",
    )


def read_inputs(inputs: Sequence[Input], words: list[str]) -> dict[str, Value]:
    return {declared.name: declared.read(text) for declared, text in named_texts(inputs, words)}


def named_texts(inputs: Sequence[Input], words: list[str]) -> list[tuple[Input, str]]:
    texts: dict[str, tuple[Input, str]] = {}
    for word in words:
        name, equals, text = word.partition("=")
        if not equals:
            example = inputs[0]
            raise BadInput(
                f"{shown(word)} is not allowed: give key=value, such as"
                f" {example.name}={example.default}."
            )
        declared = find(inputs, name, text)
        if name in texts:
            raise BadInput(
                f"{name} is given twice, the second time as {shown(text)}: give it once."
            )
        texts[name] = declared, text
    return list(texts.values())


def _odds(calculator: AnyCalculator, arguments: Namespace) -> Odds:
    cast = cast_of(game_of(calculator), arguments)
    return odds_with(calculator, cast, read_inputs(calculator.inputs, arguments.inputs))
