"""The lessons' notebooks, and their charts at any setting of the sliders."""

from itertools import product

import nbformat

from rules_explorer.lessons.catalog import LESSONS
from rules_explorer.server.working_copy import shipped

IN_CODE = "write_your_own_rule"


def notebook_of(lesson):
    (path,) = shipped().glob(f"lessons/*-{lesson.replace('_', '-')}.ipynb")
    return path


def cells(lesson, kind):
    return shipped_cells(notebook_of(lesson), kind)


def shipped_cells(name, kind):
    every = nbformat.read(shipped() / name, 4).cells
    return [cell.source for cell in every if cell.cell_type == kind]


def chart(lesson, plot=0, **sliders):
    """The heights of the lesson's own curves, so that prose and chart are checked as one."""
    return LESSONS[lesson].plots[plot].at(LESSONS[lesson].start | sliders)


def everywhere(lesson, plot=0):
    """The sliders and the heights, for every setting of all the sliders."""
    start, sliders = LESSONS[lesson].start, LESSONS[lesson].sliders
    for values in product(*(each.values(start) for each in sliders)):
        at = start | {each.name: value for each, value in zip(sliders, values, strict=True)}
        yield at, LESSONS[lesson].plots[plot].at(at)


def deceptive_attack():
    names = {}
    for source in cells(IN_CODE, "code"):
        exec(source, names)
    return names["deceptive"]
