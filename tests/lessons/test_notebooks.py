import re
import shutil
from html import unescape
from itertools import pairwise

import nbformat
import pytest
from nbclient import NotebookClient

from rules_explorer.lessons.catalog import LESSONS
from rules_explorer.lessons.showing import frame_of
from rules_explorer.page import links
from rules_explorer.server.working_copy import shipped
from tests.lessons.course import IN_CODE, cells, notebook_of
from tests.tiers import tiered

NOTEBOOKS = {
    path.stem: path
    for kind in ("*.ipynb", "lessons/*.ipynb")
    for path in sorted(shipped().glob(kind))
}


@pytest.mark.xdist_group("notebooks")  # two kernels that start together may pick the same port
@pytest.mark.parametrize(
    "name", tiered(NOTEBOOKS, "slow", quick=["start"], release=["evening", "workshop"])
)
def test_a_notebook_is_stored_clean_and_runs_top_to_bottom(name, tmp_path):
    path = NOTEBOOKS[name]
    notebook = nbformat.read(path, 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in code)
    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert all((path.parent / link).exists() for link in re.findall(r"\]\((.*?)\)", prose))
    shutil.copy(shipped() / "example-party.csv", tmp_path)
    shutil.copytree(shipped() / "games", tmp_path / "games")
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [output for cell in code for output in cell.outputs]
    assert any(
        "application/vnd.jupyter.widget-view+json" in output.get("data", {}) for output in shown
    )
    assert all(output.output_type != "stream" for output in shown)


def test_the_start_page_lists_the_course_and_each_lesson_leads_to_the_next():
    start = (shipped() / "start.ipynb").read_text("utf-8")
    course = [*LESSONS, IN_CODE, "your_house_rule", "your_own_fight", "a_new_choice"]
    assert re.findall(r"lessons/(\S+\.ipynb)", start) == [notebook_of(n).name for n in course]
    assert len(list(shipped().glob("lessons/*.ipynb"))) == len(course)
    for place, (lesson, following) in enumerate(pairwise(course), start=1):
        prose = " ".join(cells(lesson, "markdown"))
        assert notebook_of(lesson).name.startswith(f"{place:02}-")
        assert re.search(rf"Next.*\({notebook_of(following).name}\)", prose)
        if lesson in LESSONS:
            assert f"lesson {place} of {len(LESSONS)}" in prose
            assert LESSONS[lesson].answer in LESSONS[lesson].guesses


@pytest.mark.parametrize(
    ("name", "sliders", "question", "values"),
    [
        ("absorb", {"armor": 1}, "one_ring.hit", {"armor": 1, "injury": 16}),
        ("plus_one", {"score": 12}, "gurps.defense", {"speed": 7, "modifier": 2}),
        ("knockback", {"goal": "3"}, "one_ring.fight", {"hold_out": 3}),
    ],
)
def test_try_your_own_numbers_opens_on_the_sliders(name, sliders, question, values):
    lesson = LESSONS[name]
    notes = frame_of(lesson, lesson.plots[0], lesson.start | sliders).notes
    query = unescape(re.search(r'href="\.\./start\.ipynb\?(.*?)"', notes)[1])
    setup, problems = links.from_query(query, LESSONS["parry"].example.calculator)
    assert (setup.calculator.name, setup.values, problems) == (question, values, [])


def test_what_is_not_allowed_comes_with_its_reason():
    lesson, reason = LESSONS["riposte"], "A riposte cannot take your base Parry below 8."
    weaker = lesson.start | {"weapon_skill": 18}
    assert f"gap at 5. {reason}" in frame_of(lesson, lesson.plots[1], weaker).notes
    assert reason in frame_of(lesson, lesson.plots[1], weaker | {"penalty": 6}).verdict
