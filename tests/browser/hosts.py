"""The site as its users get it: built with a local Pyodide, and served as plain files."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import platformdirs

from rules_explorer.cli.main import main
from rules_explorer.site.runtime import PYODIDE

# PyPI has no final release of NumPy for this Pyodide.
NUMPY = ("numpy==2.6.0rc1", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
PARTY = "name,game,speed,weapon_skill,shield_skill,hp\nSir Kay,gurps,6,12,0,12\n"


class NoPyodide(Exception):
    pass


def pyodide_copy():
    """npm's package and PyPI's NumPy wheel, fetched once."""
    kept = platformdirs.user_cache_path("rules-explorer", appauthor=False) / f"pyodide-{PYODIDE}"
    if kept.is_dir():
        return kept
    if not (npm := shutil.which("npm")):
        raise NoPyodide("npm is not on PATH, so Pyodide could not be had.")
    kept.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
        run = partial(subprocess.run, cwd=folder, check=True, capture_output=True)
        download = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
        try:
            run([npm, "pack", f"pyodide@{PYODIDE}"])
            run([*download, *NUMPY, "--dest=package"])
        except subprocess.CalledProcessError as error:
            raise NoPyodide(f"Pyodide could not be fetched: {error.stderr[-300:]}") from error
        with tarfile.open(Path(folder, f"pyodide-{PYODIDE}.tgz")) as archive:
            archive.extractall(folder, filter="data")
        Path(folder, "package").rename(kept)
    return kept


def build(out, *words):
    assert main(["site", "--out", str(out), *map(str, words)]) == 0


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        host.asked.append(self.path)
        if host.is_down or (host.missing and self.path.endswith(host.missing)):
            self.send_error(503)
            return
        if self.path.endswith(".wasm"):
            host.lets_python_start.wait()
        super().do_GET()

    def guess_type(self, path):
        is_untyped = str(path).endswith(self.server.untyped)
        return "application/octet-stream" if is_untyped else super().guess_type(path)

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """Serves the folder under its name, as GitHub Pages does with a repository's."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=folder.parent))
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}/{folder.name}/"
        self.asked, self.is_down, self.missing = [], False, ""
        self.untyped = ()
        self.lets_python_start = threading.Event()
        self.lets_python_start.set()

    def handle_error(self, *_):
        """A page that closes leaves its downloads unfinished."""


@contextmanager
def hosted(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.lets_python_start.set()
            host.shutdown()
