"""What keeps the package easy to read."""

import ast
import doctest
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

import rules_explorer

ROOT = Path(rules_explorer.__file__).parent
SOURCES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts): path.read_text("utf-8")
    for path in sorted(ROOT.rglob("*.py"))
}


@pytest.mark.parametrize("name", [name for name, text in SOURCES.items() if ">>> " in text])
def test_the_examples_in_docstrings_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testmod(import_module(name))
    assert tried and not failed


def test_no_two_classes_share_a_name():
    bodies = (ast.parse(text).body for text in SOURCES.values())
    names = Counter(each.name for body in bodies for each in body if isinstance(each, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_each_package_says_what_it_is_for():
    packages = {name: text for name, text in SOURCES.items() if name.endswith("__init__")}
    assert [name for name, text in packages.items() if not ast.get_docstring(ast.parse(text))] == []
