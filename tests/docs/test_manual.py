import doctest
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

from rules_explorer.cli.arguments import parse
from rules_explorer.cli.main import main
from rules_explorer.games.catalog import CALCULATORS
from rules_explorer.page import hosting
from tests.docs import reference

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("path", PAGES.values(), ids=PAGES)
def test_the_examples_run_and_the_links_lead_somewhere(path, tmp_path, monkeypatch):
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
    rows = re.findall(r"\| `(\w+\.\w+)` \| (.*) \|", PAGES["rules.md"].read_text("utf-8"))
    assert {name for name, _ in rows} == CALCULATORS.keys() - {"one_ring.roll", "dice.compare"}
    for name, where in rows:
        calculator = CALCULATORS[name]
        known = {
            part.name for part in (*calculator.inputs, *calculator.options, *calculator.figures)
        }
        assert set(re.findall(r"`(\w+)`", where)) <= known, where


def test_the_readme_agrees_with_ci_and_with_the_repository_setting():
    readme = PAGES["README.md"].read_text("utf-8")
    assert blocks(readme, "sh")[1].strip() in (ROOT / ".ci/run").read_text("utf-8")
    address = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["urls"][
        "Repository"
    ]
    for path in (hosting.APP_PATH, hosting.LAB_PATH):
        assert hosting.launch_link(hosting.launch_address(address), path) in readme
