"""`site`: write the folder. All but its entry points lie in folders named after their content,
so that no cache can mix two versions."""

import json
import re
from argparse import Namespace
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path

import vl_convert

from rules_explorer.characters.character import Character
from rules_explorer.characters.files import MAX_BYTES, characters_of_files
from rules_explorer.errors import BadInput
from rules_explorer.page import storage
from rules_explorer.page.html import render, scripts, styles
from rules_explorer.safe_files import write_together
from rules_explorer.site import runtime
from rules_explorer.site.standalone import as_entries, lent_party, openings
from rules_explorer.words import listed

Files = Mapping[str, bytes]

_STATIC = Path(__file__).parent / "static"
_ICON_SIZES = (192, 512)
_VERSIONED = re.compile(r"(app|pyodide)-[0-9a-f]{12}")
_ENTRY_POINTS = ("index.html", "manifest.webmanifest", "service-worker.js")


def run_site(arguments: Namespace) -> None:
    out: Path = arguments.out
    if out.exists() and not out.is_dir():
        raise BadInput(f"--out {out} is not allowed: it is a file. Give a folder.")
    present = sorted(out.iterdir()) if out.exists() else []
    earlier = [path for path in present if _is_our_folder(path)]
    if in_the_way := [path.name for path in present if _is_in_the_way(path, earlier)]:
        raise BadInput(
            f"--out {out} is not allowed: a site would replace {listed(in_the_way)}, which this"
            " command did not write. Nothing was written. Give another folder, or move what is in"
            " the way."
        )
    if present and not arguments.force:
        raise BadInput(
            f"--out {out} is already there, and nothing was written. Give a new folder, or add"
            " --force to replace the site in it."
        )
    files = dict(
        site_files(characters_of_files(arguments.party), arguments.pyodide, arguments.rules or ())
    )
    if (out / ".nojekyll").exists():  # any will do, and this one may be the user's
        del files[".nojekyll"]
    write_together(out, files, remove=[path.name for path in earlier])
    print(f"Wrote {out} ({sum(map(len, files.values())) / 1e6:.1f} MB). To try it:")
    print(f'python3 -m http.server --bind 127.0.0.1 --directory "{out}"')


def _is_our_folder(path: Path) -> bool:
    """Other tools name folders after their content too."""
    marks = ("python.zip", "pyodide-lock.json")
    return bool(_VERSIONED.fullmatch(path.name)) and any((path / m).is_file() for m in marks)


def _is_in_the_way(path: Path, our_folders: Sequence[Path]) -> bool:
    """Our page has a copy in its version's folder, and our other entry points name that folder."""
    if path.name.lower() not in _ENTRY_POINTS:  # some file systems ignore case
        return False
    if not path.is_file():
        return True
    content = path.read_bytes()
    if path.name == "index.html":
        copies = [folder / path.name for folder in our_folders]
        return not any(copy.is_file() and copy.read_bytes() == content for copy in copies)
    return not any(f'"{folder.name}/'.encode() in content for folder in our_folders)


def site_files(
    characters: Sequence[Character], pyodide: Path | None, rules: Sequence[Path] = ()
) -> Files:
    """By path, in the order to write them in: the entry points come last."""
    hosted: Files = {}
    base, numpy, core = runtime.CDN, runtime.NUMPY, list(runtime.CORE)
    if pyodide:
        copy, numpy = runtime.local_copy(pyodide)
        base, core = _folder_for("pyodide", copy), list(map(runtime.as_hosted, core))
        hosted = {base + name: content for name, content in copy.items()}
    party = as_entries([each.for_players() for each in characters])
    screens = openings(lent_party(party))
    sources = runtime.python_zip(rules)
    settings = {
        "pyodide": base,
        "modules": [base + name for name in core[:2]],
        "numpy": base + numpy,
        "party": party,
        "rules": list(runtime.rules_in_the_zip(rules)),
        "prefix": storage.PREFIX,
        "max_upload": MAX_BYTES,
        "quick_start": _folder_for("quick-start", {"": sources + (base + numpy).encode()}).rstrip(
            "/"
        ),
    }
    icon = _static("icon.svg")
    app = {
        "page.js": _script(
            settings, scripts(), *map(_static, ("previews.js", "offline.js", "page.js"))
        ),
        "worker.js": _script(settings, *map(_static, ("python.js", "worker.js"))),
        "page.css": (styles() + _static("site.css")).encode(),
        "openings.json": json.dumps(screens).encode(),
        "python.zip": sources,
        **{f"icon-{n}.png": vl_convert.svg_to_png(icon, scale=n / 64) for n in _ICON_SIZES},
    }
    folder = _folder_for("app", app)
    app["index.html"] = render("site", folder=folder).encode()
    kept = {
        "page": f"{folder}index.html",
        "quick_start": settings["quick_start"],
        "caches": {
            folder: [folder + name for name in app],
            base + numpy: [base + name for name in (*core, numpy)],
        },
    }
    return {
        **hosted,
        **{folder + name: content for name, content in app.items()},
        ".nojekyll": b"",
        "manifest.webmanifest": _manifest(folder),
        "index.html": app["index.html"],
        "service-worker.js": _script(kept, _static("service_worker.js")),
    }


def _static(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def _script(settings: Mapping[str, object], *parts: str) -> bytes:
    return "\n".join((f"const SETTINGS = {json.dumps(settings)};\n", *parts)).encode()


def _folder_for(kind: str, files: Files) -> str:
    digest = sha256(b"".join(sha256(content).digest() for content in files.values()))
    return f"{kind}-{digest.hexdigest()[:12]}/"


def _manifest(folder: str) -> bytes:
    icons = [
        {"src": f"{folder}icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in _ICON_SIZES
    ]
    about = {"name": "Rules Explorer", "short_name": "Rules", "start_url": ".", "icons": icons}
    looks = {"display": "standalone", "background_color": "#ffffff", "theme_color": "#1f6fb2"}
    return json.dumps(about | looks, indent=1).encode()
