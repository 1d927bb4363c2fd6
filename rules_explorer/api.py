"""The public functions. Jupyter, Altair and pandas are imported only when they are needed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rules_explorer.answer import Answer
from rules_explorer.catalog.games import calculator_named, is_listed, listed_calculators
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.roles import cast_for, cast_values, odds_with, with_inputs
from rules_explorer.errors import BadInput, shown
from rules_explorer.question.audit import audit
from rules_explorer.question.calculator import AnyCalculator, given_for
from rules_explorer.question.checking import check_all
from rules_explorer.question.inputs import Given
from rules_explorer.scalars import plain

if TYPE_CHECKING:
    from ipywidgets import Widget
    from pandas import DataFrame

    from rules_explorer.battle_answer import BattleAnswer


def calculators() -> dict[str, str]:
    """Each calculator's name, and the question that it answers.

    >>> calculators()["gurps.defense"]
    'Dodge, block or parry? Retreat?'
    """
    return {name: calculator.question for name, calculator in listed_calculators().items()}


def calculate(
    name: str | AnyCalculator,
    *,
    character: str | Character | None = None,
    foe: str | Character | None = None,
    **inputs: object,
) -> Answer:
    """The exact figures of every option. Raises BadInput, which is a ValueError.

    `character` and `foe` are an example's name, or from `read_characters`. Inputs win over them.

    >>> calculate("gurps.defense", speed=7).figures["dodge"]["success"]  # 10 or less on 3d6
    Fraction(1, 2)
    """
    calculator = calculator_named(name)
    cast, inputs = cast_for(calculator, character, foe, inputs)
    _audit_if_own(calculator, given_for(calculator, with_inputs(calculator, cast, inputs)))
    return Answer(odds_with(calculator, cast, inputs))


def sweep(
    name: str | AnyCalculator,
    *,
    exact: bool = False,
    options: Iterable[str] | None = None,
    figures: Iterable[str] | None = None,
    character: str | Character | None = None,
    foe: str | Character | None = None,
    **inputs: object,
) -> DataFrame:
    """A long table of figures. An input that is given as a list or a range is swept.

    It has a column for each swept input, then `option`, `figure` and `value`. Values are floats,
    or fractions with `exact=True`. `options` names those wanted; a forbidden one has no rows.
    `figures` names those wanted, and may name any of a fight's `course`, such as `rounds`.

    >>> table = sweep("gurps.defense", speed=[7, 8], options=["dodge"], figures=["success"])
    >>> table["value"].tolist()
    [0.5, 0.625]
    """
    from rules_explorer.analysis.sweep_request import checked_request
    from rules_explorer.export.meter import meter

    calculator = calculator_named(name)
    cast, inputs = cast_for(calculator, character, foe, inputs)
    request = checked_request(calculator, cast_values(cast), inputs, options, figures, exact)
    _audit_if_own(calculator, request.checked(request.given))
    with meter("Sweeping"):
        return request.table()


def find_rule(
    name: str | AnyCalculator,
    dials: str | Iterable[str] | Mapping[str, Iterable[object]],
    goal: str | tuple[str, str, float] = "book",
    *,
    heroes: Iterable[str | Character] | None = None,
    against: Iterable[str | Character] | None = None,
    best: int | None = 5,
    **inputs: object,
) -> DataFrame:
    """The best settings of up to three dials, with the smallest change first among equals.

    `goal` is "book", "even", "options", or (option, figure, value). Each of `heroes` meets each
    of `against`: by default a whole fight's examples. Inputs hold in every one of those fights.

    >>> found = find_rule("gurps.defense", "dodge_plus", ("dodge", "success", 0.5))
    >>> found["dodge_plus"].tolist()[0]  # with Basic Speed 5.5, that makes a Dodge of 10
    5
    """
    from rules_explorer.analysis.search import Search
    from rules_explorer.analysis.search_request import checked_dials, checked_goal, search_table
    from rules_explorer.characters.lineups import fights_between
    from rules_explorer.export.meter import meter

    calculator = calculator_named(name)
    searched = checked_dials(calculator, dials)
    if fixed := [dial for dial, _ in searched if dial in inputs]:
        raise BadInput(f"{fixed[0]} is both searched and given: leave one out.", fixed[0])
    fights = fights_between(calculator, heroes, against, inputs)
    search = Search(calculator, tuple(fights.items()), searched, *checked_goal(calculator, goal))
    with meter("Searching"):
        return search_table(search, best)


def improve(
    name: str | AnyCalculator,
    *,
    character: str | Character | None = None,
    foe: str | Character | Iterable[str | Character] | None = None,
    budget: int | None = None,
    kit: bool = False,
    **inputs: object,
) -> DataFrame:
    """Each change that a hero can make, with the one that adds most to his chance to win first.

    Its columns are `change`, `inputs`, `cost`, `win` and `gain`. Against a list of foes, `win` is
    the mean. With a `budget` it ranks every way to spend that, and with `kit=True` every whole kit.

    >>> improve("gurps.duel", character="Duelist", foe="Master fencer", budget=10)["change"][0]
    'Weapon skill +2 and Hit Points +1'
    """
    import pandas as pd

    from rules_explorer.analysis.improving import BUDGET
    from rules_explorer.characters.improvers import improver_for
    from rules_explorer.export.meter import meter

    improver = improver_for(calculator_named(name), character, foe, inputs)
    if not isinstance(kit, bool):
        raise BadInput(f"kit={shown(kit)} is not allowed: give True or False.", "kit")
    if kit and budget is not None:
        raise BadInput(
            "kit=True is not allowed with a budget: gear costs nothing. Ask for each apart."
        )
    with meter("Trying"):
        if budget is not None:
            found = improver.purchases(int(BUDGET.check(plain(budget))))
        else:
            found = improver.kits() if kit else improver.changes()
    rows = [(e.told, dict(e.inputs), e.cost, float(win), float(gain)) for e, win, gain in found]
    return pd.DataFrame(rows, columns=["change", "inputs", "cost", "win", "gain"])


def battle(game: str, lineup: str | Iterable[tuple[Any, Any]], **table: object) -> BattleAnswer:
    """The whole party's battle. Raises BadInput, which is a ValueError.

    A lineup lists up to six heroes, in the order that they are helped in, each with his groups of
    foes. Each is an example's name, a character, or a mapping of inputs. The keywords are the
    table's rulings and dials, and `first`. For a day, `then` lists up to three later encounters,
    each with every hero's foes, and `rest` is the points that each regains before one.

    >>> alone = battle("kloane", [("Ben Starjammer", ["Four pirates"])])
    >>> round(alone.figures["both"]["all_stand"], 3)
    0.949
    """
    from rules_explorer.battle_answer import BattleAnswer
    from rules_explorer.battles.request import game_named, requested

    return BattleAnswer(requested(game_named(game), lineup, table))


def read_characters(path: str | PathLike[str]) -> list[Character]:
    """The characters of a party file or a GCS sheet, to pass as `character` or `foe`.

    >>> _ = Path("party.csv").write_text("name,game,hp\\nAnn,gurps,13")
    >>> [(each.name, each.inputs["hp"]) for each in read_characters("party.csv")]
    [('Ann', 13)]
    """
    from rules_explorer.characters import files

    if not isinstance(path, str | PathLike):
        raise BadInput(f"path={shown(path)} is not allowed: give the name of a file.")
    return files.read_characters(Path(path))


def explore(
    name: str | AnyCalculator,
    *,
    character: str | Character | None = None,
    foe: str | Character | None = None,
    **inputs: object,
) -> Widget:
    """The explorer for a notebook, on these inputs; with none, on those that the browser kept."""
    from rules_explorer.page.setup import Setup
    from rules_explorer.widgets.page import Page

    calculator = calculator_named(name)
    cast, inputs = cast_for(calculator, character, foe, inputs)
    values = with_inputs(calculator, cast, inputs)
    _audit_if_own(calculator, given_for(calculator, values))
    names = {role: each.name for role, each in cast.items()}
    setup = Setup(calculator, values, character=names.get(HERO, ""), foe=names.get(FOE, ""))
    return Page(setup, [each for each in (character, foe) if isinstance(each, Character)])


def explore_battle(
    game: str, lineup: str | Iterable[tuple[Any, Any]] | None = None, **table: object
) -> Widget:
    """The battle's page for a notebook, on this lineup; with none, on the one the browser kept."""
    from rules_explorer.battles.lineup import fight_of
    from rules_explorer.battles.request import game_named, requested
    from rules_explorer.battles.scenario import table_inputs
    from rules_explorer.page.setup import Setup
    from rules_explorer.widgets.page import Page

    played = game_named(game)
    if lineup is None:
        assignments, rulings = None, check_all(table_inputs(played), table)
    else:
        scenario = requested(played, lineup, table)
        assignments, rulings = scenario.lineup, scenario.table
    return Page(
        Setup(fight_of(played), played.off_default(vars(rulings)), "battle", lineup=assignments)
    )


def start() -> Widget:
    """The start page: the list of questions in the app, and an explorer in JupyterLab."""
    from rules_explorer.page.setup import Setup
    from rules_explorer.widgets.page import Page

    return Page(Setup(calculator_named("one_ring.choice")), is_start=True)


def lesson(name: str) -> Widget:
    """The guess and the chart of one of the lessons."""
    from rules_explorer.lessons.catalog import lesson_named
    from rules_explorer.widgets.quiz import Quiz

    return Quiz(lesson_named(name))


def _audit_if_own(calculator: AnyCalculator, given: Given) -> None:
    if not is_listed(calculator):
        audit(calculator, given)
