import re

import nbformat
import pytest
from nbclient import NotebookClient

from rules_explorer import calculators
from rules_explorer.lessons.catalog import LESSONS
from rules_explorer.server.working_copy import shipped

NOTEBOOKS = sorted(shipped().glob("*.ipynb")) + sorted(shipped().glob("lessons/*.ipynb"))
ALWAYS_RUN = ("start", "03-knockback", "11-write-your-own-rule")


@pytest.mark.parametrize(
    "path",
    [pytest.param(p, marks=() if p.stem in ALWAYS_RUN else pytest.mark.slow) for p in NOTEBOOKS],
    ids=lambda path: path.stem,
)
def test_a_notebook_is_stored_clean_and_runs_top_to_bottom(path, tmp_path):
    notebook = nbformat.read(path, 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in code)
    prose = " ".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert all((path.parent / link).exists() for link in re.findall(r"\]\((.*?)\)", prose))
    assert set(re.findall("under “(.*?)” on", prose)) <= set(calculators().values())
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [output for cell in code for output in cell.outputs]
    assert any(
        "application/vnd.jupyter.widget-view+json" in output.get("data", {}) for output in shown
    )
    assert all(output.output_type != "stream" for output in shown)


def test_the_start_page_leads_to_every_lesson():
    start = (shipped() / "start.ipynb").read_text("utf-8")
    lessons = [path for path in NOTEBOOKS if path.parent.name == "lessons"]
    assert all(f"lessons/{path.name}" in start for path in lessons)
    assert len(lessons) == len(LESSONS) + 1
    assert all(lesson.answer in lesson.guesses for lesson in LESSONS.values())
