"""Write files whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


def write_whole(path: Path, content: bytes, *, replace: bool) -> None:
    """Raises FileExistsError if the file is there and `replace` is false, even in a race."""
    draft = _draft_in(path.parent)
    with _blaming(path):
        try:
            draft.write_bytes(content)
            if replace:
                draft.replace(path)
            else:
                _claim(draft, path)
        finally:
            draft.unlink(missing_ok=True)


def write_together(folder: Path, files: Mapping[str, bytes], *, remove: Iterable[str] = ()) -> None:
    """Replaces each entry of the folder that a file's path begins with, in their order, and
    removes those named. After a failure, the folder is as it was."""
    new, old = _draft_in(folder), _draft_in(folder)
    with ExitStack() as undo, _blaming(folder):
        for each in (*reversed(folder.parents), folder, old):
            if not each.exists():
                each.mkdir()
                undo.callback(_remove_if_empty, each)
        undo.callback(shutil.rmtree, new, ignore_errors=True)
        for name, content in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(content)
        for name in dict.fromkeys([*(name.partition("/")[0] for name in files), *remove]):
            for source, target in (folder / name, old / name), (new / name, folder / name):
                if os.path.lexists(source):
                    source.rename(target)
                    undo.callback(target.rename, source)
        undo.pop_all()
    for draft in new, old:
        shutil.rmtree(draft, ignore_errors=True)


def _draft_in(folder: Path) -> Path:
    return folder / f".{secrets.token_hex(8)}.part"


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """An error would name a draft, or nothing when the disk is full."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _claim(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # a file system without links, such as FAT
        path.touch(exist_ok=False)
        draft.replace(path)
