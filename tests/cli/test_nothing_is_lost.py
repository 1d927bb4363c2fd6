import errno
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import vl_convert

from rules_explorer.charts import vega
from rules_explorer.safe_files import write_together, write_whole
from rules_explorer.server.working_copy import RECORD, refresh_copy, shipped


def save(path, text, outputs=()):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"cells": [{"source": [text], "outputs": outputs}]}), "utf-8")


def text_of(path):
    return json.loads(path.read_bytes())["cells"][0]["source"][0]


def test_an_upgrade_keeps_edits_and_updates_the_rest(tmp_path):
    release, mine = tmp_path / "release", tmp_path / "mine"
    for name in ("edited", "run", "deleted"):
        save(release / f"{name}.ipynb", "old")
    refresh_copy(mine, release)
    save(mine / "edited.ipynb", "my notes")
    save(mine / "run.ipynb", "old", outputs=["a chart"])
    (mine / "deleted.ipynb").unlink()
    assert refresh_copy(mine, release) == []
    for path in release.iterdir():
        save(path, "new")
    (news,) = refresh_copy(mine, release)
    (beside,) = mine.glob("edited-new-*.ipynb")
    assert beside.name in news
    assert [text_of(mine / f"{n}.ipynb") for n in ("edited", "run", "deleted")] == [
        "my notes",
        "new",
        "new",
    ]
    assert text_of(beside) == "new"


def test_a_renamed_notebook_leaves_no_old_copy_unless_that_was_edited(tmp_path):
    release, mine = tmp_path / "release", tmp_path / "mine"
    for name in ("edited", "untouched"):
        save(release / f"{name}.ipynb", "old")
    refresh_copy(mine, release)
    save(mine / "edited.ipynb", "my notes")
    save(mine / "own.ipynb", "old")
    for path in list(release.iterdir()):
        path.rename(path.with_stem(f"1-{path.stem}"))
    refresh_copy(mine, release)
    kept = sorted(path.stem for path in mine.glob("*.ipynb"))
    assert kept == ["1-edited", "1-untouched", "edited", "own"]


def test_a_damaged_record_overwrites_nothing(tmp_path):
    refresh_copy(tmp_path, shipped())
    save(tmp_path / "start.ipynb", "my notes")
    (tmp_path / RECORD).write_text("[1", "utf-8")
    refresh_copy(tmp_path, shipped())
    assert text_of(tmp_path / "start.ipynb") == "my notes"


def test_starts_at_the_same_time_leave_one_whole_copy(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(refresh_copy, [tmp_path] * 4, [shipped()] * 4)) == [[]] * 4
    assert (tmp_path / "start.ipynb").read_bytes() == (shipped() / "start.ipynb").read_bytes()
    assert not list(tmp_path.rglob("*.part"))


def test_an_interrupted_write_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "page.html"
    write_whole(path, b"old", replace=False)
    with pytest.raises(FileExistsError):
        write_whole(path, b"new", replace=False)

    def half(draft, content):
        draft.write_text("ne", "utf-8")
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises(KeyboardInterrupt):
        write_whole(path, b"new", replace=True)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize(("step", "count"), [("mkdir", 4), ("write_bytes", 3), ("rename", 6)])
def test_a_failure_at_any_step_leaves_a_folder_as_it_was(step, count, tmp_path, monkeypatch):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    def failing(*arguments, **options):
        if next(calls) == 0:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments, **options)

    site, real = tmp_path / "site", getattr(Path, step)
    write_together(site, {"a/x": b"old", "gone/x": b"old", "page": b"old", "mine": b"old"})
    before, files = contents(), {"a/x": b"new", "b/x": b"new", "page": b"new"}
    monkeypatch.setattr(Path, step, failing)
    for folder, steps in (site, count), (tmp_path / "new/site", 3):
        for failure in range(steps):
            calls = iter(range(failure, -100, -1))
            with pytest.raises(OSError, match="No space") as raised:
                write_together(folder, files, remove=["gone"])
            assert (raised.value.filename, contents()) == (str(folder), before)


def test_a_damaged_or_unwritable_vega_cache_is_survived(tmp_path, monkeypatch):
    built, cache = [], tmp_path / "vega.js"
    monkeypatch.setattr(vl_convert, "javascript_bundle", lambda *_: built.append(1) or "script")
    monkeypatch.setattr(vega, "cache_file", lambda: cache)
    uncached = vega.bundle.__wrapped__
    assert (uncached(), uncached(), len(built)) == (b"script", b"script", 1)
    cache.write_bytes(cache.read_bytes()[:-2])
    assert (uncached(), len(built)) == (b"script", 2)
    monkeypatch.setattr(vega, "cache_file", lambda: cache / "under a file")
    assert uncached() == b"script"
