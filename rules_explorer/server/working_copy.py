"""The shipped notebooks, and a user's working copy of them."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from rules_explorer.safe_files import write_whole

RECORD = ".shipped.json"


def shipped() -> Path:
    """Inside the package when it came from a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )


def refresh_copy(folder: Path, source: Path) -> list[str]:
    """Add what is missing and update what the user has not edited. Returns news for the user."""
    record, news = _record(folder), []
    _drop_what_is_no_longer_shipped(folder, source, record)
    for original in sorted(source.rglob("*")):
        name = original.relative_to(source).as_posix()
        if not original.is_file() or any(part.startswith(".") for part in name.split("/")):
            continue
        copy, content = folder / name, original.read_bytes()
        copy.parent.mkdir(parents=True, exist_ok=True)
        new, old = _fingerprint(content), record.get(name)
        if not copy.exists():
            _add(copy, content)
        elif new not in (old, current := _fingerprint(copy.read_bytes())):
            if current == old:
                write_whole(copy, content, replace=True)
            else:
                beside = copy.with_stem(f"{copy.stem}-new-{new[:6]}")
                _add(beside, content)
                news.append(f"Your edits to {name} are kept. Its new version is {beside.name}.")
        record[name] = new
    write_whole(folder / RECORD, json.dumps(record, indent=1).encode(), replace=True)
    return news


def _drop_what_is_no_longer_shipped(folder: Path, source: Path, record: dict[str, str]) -> None:
    """Such as a lesson that has a new number. A copy that the user has edited stays."""
    for copy in sorted(folder.rglob("*.ipynb")):
        name = copy.relative_to(folder).as_posix()
        is_gone = name in record and not (source / name).exists()
        if is_gone and record.pop(name) == _fingerprint(copy.read_bytes()):
            copy.unlink()


def _add(path: Path, content: bytes) -> None:
    with suppress(FileExistsError):  # another start got there first
        write_whole(path, content, replace=False)


def _record(folder: Path) -> dict[str, str]:
    """What was shipped last time. Without it, every file that differs counts as edited."""
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / RECORD).read_bytes()))
    return {}


def _fingerprint(content: bytes) -> str:
    """Running and saving a notebook is no edit, so only the text of its cells counts."""
    with suppress(ValueError, LookupError, TypeError):
        cells = json.loads(content)["cells"]
        content = json.dumps([text for cell in cells if (text := "".join(cell["source"]))]).encode()
    return sha256(content).hexdigest()
