"""`improve`."""

from argparse import Namespace

from rules_explorer.analysis.improving import BUDGET, QUESTION
from rules_explorer.catalog.games import calculator_named, game_of
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.characters.improvers import improver_for
from rules_explorer.characters.roles import cast_caveats
from rules_explorer.cli.casting import cast_of, foes_of
from rules_explorer.cli.report import read_inputs
from rules_explorer.export.meter import meter
from rules_explorer.export.terminal import text_table, wrapped
from rules_explorer.question.caveats import Caveats
from rules_explorer.words import listed, percent, signed_points


def run_improve(arguments: Namespace) -> None:
    calculator = calculator_named(arguments.calculator)
    game, inputs = game_of(calculator), read_inputs(calculator.inputs, arguments.inputs)
    cast = cast_of(game, arguments)
    foes = foes_of(game, arguments) if arguments.all_foes else [cast[FOE]] if FOE in cast else []
    improver = improver_for(calculator, cast.get(HERO), foes or None, inputs)
    budget = None if arguments.budget is None else int(BUDGET.read(arguments.budget))
    with meter("Trying"):
        found = (
            []
            if budget is None
            else [improver.purchase_told(budget, improver.purchases(budget)[0])]
        )
        if arguments.kit:
            found += [improver.kit_told(*each) for each in improver.best_kits().items()]
        changes = improver.changes()
    told = improver.headline(changes)
    if len(foes) > 1:
        told.append(f"Each chance is the mean against {listed(each.name for each in foes)}.")
    elif foes:
        told.append(f"The foe is {foes[0].name}.")
    else:
        told.append(
            "The foe is the default one, with any inputs that you gave. --foe names another."
        )
    casts = [cast | {FOE: each} for each in foes] or [cast]
    told += Caveats.of_all(cast_caveats(calculator, each, inputs) for each in casts).sentences()
    rows = [
        [
            each.change.told,
            percent(each.win),
            signed_points(each.gain),
            str(each.change.cost or ""),
            "" if each.for_each_point is None else signed_points(each.for_each_point, 2),
        ]
        for each in changes
    ]
    width = 5 if any(each.change.cost for each in changes) else 3
    headings = ["Change", "You win", "Chance added", "Cost", "For each spent"][:width]
    table = text_table(headings, (row[:width] for row in rows))
    print(wrapped(QUESTION, "", " ".join(told), *found, table, " ".join(improver.provisos)))
