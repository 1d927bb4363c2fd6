import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.cli.arguments import parse
from rules_explorer.cli.main import main
from rules_explorer.site.runtime import PYODIDE
from tests.docs import reference
from tests.tiers import tiered

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize(
    "page", tiered(PAGES, "quick", slow=["battles.md", "group.md", "workshop.md"])
)
def test_the_examples_run_and_the_links_lead_somewhere(page, tmp_path, monkeypatch):
    path = PAGES[page]
    text, names = path.read_text("utf-8"), {}
    links = re.findall(r"\]\((?!https)([^)#]+)", text)
    assert [link for link in links if not (path.parent / link).exists()] == []
    for source in blocks(text, "python"):
        exec(source, names)
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(text, "pycon")), names, "", None, 0
    )
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    monkeypatch.chdir(tmp_path)
    for line in re.findall(r"^rules-explorer (.*)", "".join(blocks(text, "sh")), re.MULTILINE):
        command, *words = shlex.split(line)
        if command == "app":  # a server: tests/browser runs it
            parse([command, *words])
        else:
            assert main([command, *words]) == 0, line


def test_the_reference_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.page(), (
        "run python -m tests.docs.reference"
    )


def test_the_map_of_rules_names_real_things():
    rows = re.findall(r"\| `(\w+\.\w+)` \| (.*) \| (.*) \|", PAGES["rules.md"].read_text("utf-8"))
    assert {name for name, *_ in rows} == CALCULATORS.keys() - {"one_ring.roll", "dice.compare"}
    for name, where, in_a_fight in rows:
        calculator, game = CALCULATORS[name], name.partition(".")[0]
        fight = CALCULATORS["gurps.duel" if game == "gurps" else f"{game}.fight"]
        assert set(re.findall(r"`(\w+)`", in_a_fight)) <= {each.name for each in fight.inputs}
        known = {
            part.name for part in (*calculator.inputs, *calculator.options, *calculator.figures)
        }
        assert set(re.findall(r"`(\w+)`", where)) <= known, where


def test_the_readme_agrees_with_ci():
    readme = PAGES["README.md"].read_text("utf-8")
    assert blocks(readme, "sh")[1].strip() in (ROOT / ".ci/run").read_text("utf-8")


@pytest.mark.parametrize("path", PAGES.values(), ids=PAGES)
def test_links_name_real_headings_and_no_stand_in_address(path):
    text = path.read_text("utf-8")
    assert not re.findall(r"https://\S*OWNER", text)
    for page, anchor in re.findall(r"\]\((?!https)([^)#]*)#([^)]+)\)", text):
        target = (path.parent / page if page else path).read_text("utf-8")
        headings = re.findall(r"^#+ (.*)", target, re.MULTILINE)
        assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_manual_names_the_pyodide_that_the_site_uses():
    named = re.findall(r"yodide[ @-](\d+\.\d+\.\d+)", PAGES["group.md"].read_text("utf-8"))
    assert set(named) == {PYODIDE}
