"""`list` and `links`."""

import sys
from argparse import Namespace

from rules_explorer.catalog.games import calculator_named, listed_calculators
from rules_explorer.export.terminal import text_table, wrapped
from rules_explorer.page import hosting
from rules_explorer.question.inputs import as_text


def run_list(arguments: Namespace) -> None:
    if not arguments.calculator:
        rows = [(name, calculator.question) for name, calculator in listed_calculators().items()]
        print(wrapped(text_table(["Calculator", "Question"], rows)))
        return
    calculator = calculator_named(arguments.calculator)
    inputs = [
        (each.name, as_text(each.default), each.allowed, f"{each.label}. {each.help}")
        for each in calculator.inputs
    ]
    names = (
        "Options: " + ", ".join(option.name for option in calculator.options),
        "Figures: " + ", ".join(figure.name for figure in calculator.figures),
        "Aims: " + ", ".join(aim.name for aim in calculator.aims),
    )
    table = text_table(["Input", "Default", "Allowed", "Meaning"], inputs)
    print(wrapped(calculator.question, table, *names))


def run_links(arguments: Namespace) -> None:
    launch = hosting.launch_address(arguments.repository or hosting.repository(), arguments.ref)
    if "/OWNER/" in launch:
        print(
            "rules-explorer: OWNER is a stand-in, so these links lead nowhere yet. Give OWNER/NAME,"
            " or set Repository in pyproject.toml.",
            file=sys.stderr,
        )
    print(f"App: {hosting.launch_link(launch, hosting.APP_PATH)}")
    print(f"JupyterLab: {hosting.launch_link(launch, hosting.LAB_PATH)}")
