import json
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.cli.main import main
from rules_explorer.safe_files import write_together
from rules_explorer.site import runtime

# With no site-packages, but for NumPy.
ALONE = """
import json, sys
sys.path.insert(0, sys.argv[1])
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.site.standalone import Standalone, lent_party
page = Standalone(lent_party({}), lambda *_: None)
assert "numpy" not in sys.modules
for name, content in json.loads(sys.argv[2]):
    page.channel.receive({"ask": "chunk", "first": True}, [bytes.fromhex(content)])
    page.channel.receive({"ask": "upload", "value": name}, [])
    print(*page.screen().messages)
for name in CALCULATORS:
    page.channel.receive({"ask": "open", "value": name}, [])
    parts = {n: html for stage in page.screen().stages() for n, html in stage["parts"].items()}
    print(name, "rx-headline" in parts["advice"] and "rx-figures" in parts["odds"])
"""


def site(out, *words):
    return main(["site", "--out", str(out), *map(str, words)])


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def party(tmp_path):
    path = tmp_path / "party.csv"
    path.write_text("name,game,speed,secret\nSir Kay,gurps,7,is the traitor\n", "utf-8")
    return path


def test_it_builds_with_no_network_and_replaces_only_its_own_files_when_told(
    tmp_path, party, monkeypatch, capsys
):
    monkeypatch.delattr(socket, "socket")
    out = tmp_path / "new" / "site"
    assert site(out) == 0
    (out / "CNAME").write_text("odds.example")
    first = files_in(out)
    assert site(out, "--party", party) == 2
    assert "add --force" in capsys.readouterr().err
    assert site(out, "--party", tmp_path / "lost.csv", "--force") == 2
    assert site(out, "--force") == 0
    assert files_in(out) == first
    assert site(out, "--party", party, "--force") == 0
    second = files_in(out)
    entry_points = {".nojekyll", "index.html", "manifest.webmanifest", "service-worker.js"}
    assert first.keys() & second.keys() == {"CNAME", *entry_points}
    assert b"Sir Kay" in b"".join(second.values())
    assert b"traitor" not in b"".join(second.values())


@pytest.fixture
def released(tmp_path):
    """What marks a site that version 0.1.0 wrote."""
    app, page = "app-0123456789ab", b'<script type="module" src="app-0123456789ab/page.js">'
    files = {
        f"{app}/python.zip": b"",
        f"{app}/index.html": page,
        "pyodide-0123456789ab/pyodide-lock.json": b"{}",
        ".nojekyll": b"",
        "index.html": page,
        "manifest.webmanifest": f'{{"icons": [{{"src": "{app}/icon-192.png"}}]}}'.encode(),
        "service-worker.js": f'const SETTINGS = {{"page": "{app}/index.html"}};'.encode(),
    }
    write_together(tmp_path / "site", files)
    return tmp_path / "site"


def test_force_replaces_a_released_site_and_nothing_that_only_looks_like_one(released):
    mine = {"app-aaaaaaaaaaaa/main.js": b"mine", ".nojekyll": b"mine"}
    write_together(released, mine)
    assert site(released, "--force") == 0
    files = files_in(released)
    assert mine.items() <= files.items()
    assert "0123456789ab" not in str([*files, files["index.html"], files["service-worker.js"]])


@pytest.mark.parametrize("name", ["index.html", "manifest.webmanifest", "service-worker.js"])
def test_force_names_a_users_own_file_and_writes_nothing(name, released, tmp_path, capsys):
    for out in released, tmp_path / "blog":
        write_together(out, {name: b"mine"})
        before = files_in(out)
        assert site(out, "--force") == 2
        assert f"would replace {name}, which" in capsys.readouterr().err
        assert files_in(out) == before


def test_a_wrong_folder_is_named_and_nothing_is_written(tmp_path, party, capsys):
    def refusal(*words):
        assert site(*words) == 2
        return capsys.readouterr().err

    out = tmp_path / "site"
    assert "it is a file" in refusal(party)
    assert "it has no pyodide.mjs" in refusal(out, "--pyodide", tmp_path)
    for name in runtime.CORE:
        (tmp_path / name).write_text('{"info": {"abi_version": "2026_0"}}')
    (tmp_path / "numpy-2.0-cp312-cp312-pyodide_2024_0_wasm32.whl").touch()
    assert "no files named numpy-*_2026_0_wasm32.whl" in refusal(out, "--pyodide", tmp_path)
    assert not out.exists()


def test_the_packed_python_answers_every_question_and_reads_a_workbook_by_itself(tmp_path):
    import openpyxl

    (tmp_path / "python.zip").write_bytes(runtime.python_zip())
    with zipfile.ZipFile(tmp_path / "python.zip") as packed:
        packed.extractall(tmp_path / "lib")
    assert {path.name for path in (tmp_path / "lib/licenses").iterdir()} == {*runtime.LIBRARIES}
    (tmp_path / "lib/numpy").symlink_to(Path(np.__file__).parent)
    book = openpyxl.Workbook()
    for row in ("name", "game", "speed"), ("Al", "gurps", 7):
        book.active.append(row)
    book.save(tmp_path / "me.xlsx")
    uploads = json.dumps([("me.xlsx", (tmp_path / "me.xlsx").read_bytes().hex())])
    told = subprocess.check_output(
        [sys.executable, "-I", "-S", "-c", ALONE, tmp_path / "lib", uploads], text=True
    )
    assert told.splitlines() == ["Added Al.", *(f"{name} True" for name in CALCULATORS)]
