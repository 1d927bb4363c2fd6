import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from rules_explorer.characters.files import MAX_BYTES, characters_in, read_characters
from rules_explorer.errors import BadInput
from tests.characters.sheets import sheet


def test_the_ending_does_not_matter():
    assert characters_in(json.dumps(sheet()).encode("utf-16"), "a.csv")[0].name == "Wren"
    assert characters_in(b"name,game\nAl,gurps", "a.gcs")[0].name == "Al"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"Old \.xls"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b'<?xml version="1.0"?>\n<character version="5">', "current version of GCS"),
        (b'{"type": "character", "version": 1, "ST": 10}', "current version of GCS"),
        (b'{"type": "character", "version": 2, "attributes": [{"adj": 1}]}', "old GCS format"),
        (b'{"type": "template", "version": 4}', "a GCS template.*apply it"),
        (b'{"version": 5, "id": "B1", "traits": []}', "a GCS template.*apply it"),
        (b'{"version": 5, "rows": []}', "a GCS library"),
        (b'<?xml version="1.0"?><gca5 xmlns="gca5"><character>', "Character Assistant.*party file"),
        (b'<root release="Foundry" version="GCA5-14"><character>', "Character Assistant"),
        (b"Ver  4  GURPS Character Assistant Savefile\r\n[Character]", "Character Assistant"),
        (b'<?xml version="1.0"?>\n<root version="4.1"><character>', "Fantasy Grounds.*party file"),
        (b'{"name": "Al", "type": "character", "system": {}, "items": []}', "Foundry.*party file"),
        (b'[{"name": "Al"}]', "not a GCS character"),
        (b'{"version": 5,\n"attri', "line 2"),
        pytest.param(b'{"a":' * 40_000, "(too deep|cut short)", id="deep"),
        pytest.param(b"[" * 1_000_000, "50,000 entries", id="deeper"),
        pytest.param(b'{"version":' + b"9" * 5_000 + b"}", "huge number", id="digits"),
        pytest.param(b"x" * (MAX_BYTES + 1), "10 MB", id="large"),
    ],
)
def test_other_files_are_refused_in_one_line(content, words):
    with pytest.raises(BadInput, match=f"^my file: .*{words}.*$"):
        characters_in(content, "my\nfile")


def test_paths_that_are_not_files(tmp_path):
    with pytest.raises(BadInput, match=r"gone\.csv: There is no such file"):
        read_characters(tmp_path / "gone.csv")
    with pytest.raises(BadInput, match="a folder"):
        read_characters(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no pipes here")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BadInput, match="a pipe"):
        read_characters(tmp_path / "pipe")


@pytest.mark.parametrize(("size", "words"), [(1, "Permission denied"), (MAX_BYTES + 1, "10 MB")])
def test_the_size_is_checked_before_the_file_is_opened(tmp_path, monkeypatch, size, words):
    def forbidden(*_):
        raise PermissionError(13, "Permission denied")

    path = tmp_path / "party.csv"
    path.write_bytes(bytes(size))
    monkeypatch.setattr(Path, "open", forbidden)
    with pytest.raises(BadInput, match=words):
        read_characters(path)


def test_openpyxl_is_loaded_only_for_a_workbook():
    code = "import sys, rules_explorer.characters.files; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
