import os
import subprocess
import sys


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
    run(program, VOILA_REQUEST_URL="http://127.0.0.1/")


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
