"""Vega for the browser, without a network. Bundling it takes seconds, so it is kept on disk."""

from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import platformdirs

from rules_explorer.charts import alt
from rules_explorer.safe_files import write_whole


def cache_file() -> Path:
    name = f"vega-{version('vl-convert-python')}.js"
    return platformdirs.user_cache_path("rules-explorer", appauthor=False) / name


@cache
def bundle() -> bytes:
    path = cache_file()
    with suppress(OSError):
        seal, _, script = path.read_bytes().partition(b"\n")
        if seal == _seal(script):
            return script
    import vl_convert

    script = vl_convert.javascript_bundle("export { vegaEmbed as embed };", None).encode()
    with suppress(OSError):  # a read-only home only makes the next start slower
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, _seal(script) + b"\n" + script, replace=True)
    return script


def _seal(script: bytes) -> bytes:
    return b"// " + sha256(script).hexdigest().encode()


def show_charts_offline() -> None:
    """Altair's default renderer loads Vega from the internet. One that the user picked stays."""
    if alt.renderers.active == "default":
        alt.renderers.enable("jupyter", offline=True)
