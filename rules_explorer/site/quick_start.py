"""What goes into the snapshot that later visits start from. It runs only under Pyodide."""

import json
import py_compile
import site
import sys
from importlib import import_module
from pathlib import Path

from rules_explorer.catalog.games import GAMES
from rules_explorer.page.html import compile_templates
from rules_explorer.page.party import Party
from rules_explorer.site.standalone import opening

_BEFORE_NUMPY = (
    *("rules_explorer.site.in_browser", "rules_explorer.fight.engine"),
    # What NumPy takes from the standard library, which is otherwise compiled on each visit.
    *("contextvars", "ctypes", "datetime", "inspect", "pickle", "platform", "textwrap"),
)


def warm_up() -> None:
    """All that can be done without NumPy, and that no user's numbers are in."""
    for name in _BEFORE_NUMPY:
        import_module(name)
    compile_templates()
    for game in GAMES.values():
        _ = game.every_declaration


def packed_files() -> bytes:
    """The libraries, with the bytecode of all that a fight goes on to import."""
    before, libraries = set(sys.modules), Path(site.getsitepackages()[0])
    opening(Party(), "open", "one_ring.fight")
    for name in sys.modules.keys() - before:
        source = Path(getattr(sys.modules[name], "__file__", None) or "")
        if source.suffix == ".py" and source.is_relative_to(libraries):
            whatever_its_date = py_compile.PycInvalidationMode.UNCHECKED_HASH
            py_compile.compile(str(source), invalidation_mode=whatever_its_date)
    paths = [path for path in libraries.rglob("*") if path.is_file() and "tests" not in path.parts]
    contents = [path.read_bytes() for path in paths]
    sizes = [(str(path), len(each)) for path, each in zip(paths, contents, strict=True)]
    return b"".join([json.dumps(sizes).encode(), b"\n", *contents])
