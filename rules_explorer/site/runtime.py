"""What runs the site's Python: Pyodide and NumPy, and this package with what else it imports."""

import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from rules_explorer.errors import BadInput

PYODIDE = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
NUMPY = "numpy-2.4.6-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
"""As that release's lock file names it."""
CORE = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("python_stdlib.zip", "pyodide-lock.json"),
)
"""Its two modules come first."""
LIBRARIES = {
    **{name: name for name in ("jinja2", "markupsafe", "openpyxl", "et_xmlfile")},
    **{"bs4": "beautifulsoup4", "soupsieve": "soupsieve", "typing_extensions": "typing_extensions"},
}
"""Each with the name of its distribution. All of these run as plain Python."""

_PACKAGE = Path(__file__).parents[1]
_NOT_IN_THE_BROWSER = ("cli", "lessons", "notebooks", "server", "widgets")


class LocalCopy(NamedTuple):
    files: dict[str, bytes]
    numpy: str


def as_hosted(name: str) -> str:
    """nginx has no type for .mjs by default, and a browser imports no module without one."""
    return name.replace(".mjs", ".js")


def local_copy(folder: Path) -> LocalCopy:
    def refusal(problem: str) -> BadInput:
        return BadInput(
            f"--pyodide {folder} is not allowed: {problem}. Give a folder with the files of"
            f" Pyodide {PYODIDE}, and one NumPy wheel for it."
        )

    if missing := [name for name in CORE if not (folder / name).is_file()]:
        raise refusal(f"it has no {missing[0]}")
    try:
        platform = json.loads((folder / "pyodide-lock.json").read_bytes())["info"]["abi_version"]
    except (ValueError, LookupError, TypeError):
        raise refusal("its pyodide-lock.json cannot be read") from None
    pattern = f"numpy-*_{platform}_wasm32.whl"
    wheels = [path.name for path in folder.glob(pattern)]
    if len(wheels) != 1:
        raise refusal(f"it has {len(wheels) or 'no'} files named {pattern}")
    files = {as_hosted(name): (folder / name).read_bytes() for name in (*CORE, *wheels)}
    return LocalCopy(files, wheels[0])


def rules_in_the_zip(rules: Sequence[Path]) -> dict[str, Path]:
    return {f"own-rules/{place}/{path.name}": path for place, path in enumerate(rules)}


def python_zip(rules: Sequence[Path] = ()) -> bytes:
    """The same sources give the same bytes, so that a rebuild is no update."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, path in sorted(
            [*_own_files(), *_library_files(), *rules_in_the_zip(rules).items()]
        ):
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _own_files() -> Iterator[tuple[str, Path]]:
    for path in _PACKAGE.rglob("*"):
        parts = path.relative_to(_PACKAGE).parts
        is_wanted = path.suffix == ".py" or parts[:2] == ("page", "templates")
        if path.is_file() and is_wanted and parts[0] not in _NOT_IN_THE_BROWSER:
            yield "/".join((_PACKAGE.name, *parts)), path


def _library_files() -> Iterator[tuple[str, Path]]:
    for name, distributed_as in LIBRARIES.items():
        spec = find_spec(name)
        assert spec
        origin = Path(str(spec.origin))
        if spec.submodule_search_locations:
            origin = origin.parent
        for path in origin.rglob("*.py") if origin.is_dir() else [origin]:
            yield path.relative_to(origin.parent).as_posix(), path
        for file in distribution(distributed_as).files or ():
            if file.name.upper().startswith("LICEN"):
                yield f"licenses/{name}/{file.name}", Path(str(file.locate()))
