import os
import subprocess
import sys

import pytest

IN_APP = {"VOILA_REQUEST_URL": "http://127.0.0.1/"}


def run(program, **environment):
    subprocess.run([sys.executable, "-c", program], env=os.environ | environment, check=True)


def test_the_apps_home_page_needs_no_altair_and_its_charts_no_iri_grammar():
    program = """
import sys, rules_explorer
rules_explorer.start()
assert "altair" not in sys.modules
rules_explorer.explore("one_ring.hit")
assert "altair" in sys.modules and "lark" not in sys.modules
"""
    run(program, **IN_APP)


@pytest.mark.slow
def test_a_users_kernel_keeps_the_grammar_and_draws_its_next_cells_chart_offline():
    program = """
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
for cell in (
    "import rules_explorer; page = rules_explorer.explore('one_ring.hit')",
    "import altair, rfc3987_syntax; assert altair.renderers.options == {'offline': True}",
    "altair.renderers.enable('default')",
    "assert altair.renderers.active == 'default'",
):
    shell.run_cell(cell).raise_error()
"""
    run(program)


@pytest.mark.slow
def test_a_users_python_has_every_large_library_before_a_thread_starts():
    program = """
import sys, threading
from rules_explorer import lesson
from rules_explorer.widgets.runner import wait_for_threads

def checked_start(thread, start=threading.Thread.start):
    assert {"numpy", "pandas", "sympy", "altair"} <= sys.modules.keys()
    start(thread)

threading.Thread.start = checked_start
lessons = [lesson(name) for name in ("knockback", "absorb", "piercing")]
wait_for_threads()
assert [each._answer.status for each in lessons] == ["ready"] * 3
"""
    run(program)


@pytest.mark.slow
def test_in_the_app_no_thread_imports_numpy_or_runs_into_the_next_cell():
    program = """
import sys, threading
from IPython.core.interactiveshell import InteractiveShell
on_threads = set()

class Watcher:
    def find_spec(name, *_):
        if threading.current_thread() is not threading.main_thread():
            on_threads.add(name)

sys.meta_path.insert(0, Watcher)
shell = InteractiveShell.instance()
for cell in (
    "import rules_explorer; page = rules_explorer.lesson('knockback')",
    "assert page._answer.status == 'ready'",
    "import altair; assert altair.renderers.options == {'offline': True}",
):
    shell.run_cell(cell).raise_error()
assert "altair" in on_threads and not {"numpy", "pandas"} & on_threads
"""
    run(program, **IN_APP)
