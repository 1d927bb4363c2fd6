"""Where the product is running, and its addresses on Binder."""

import os
import re
from importlib.metadata import metadata
from pathlib import Path
from urllib.parse import quote, urlsplit

from rules_explorer.errors import BadInput, shown

PARTY_VARIABLE = "RULES_EXPLORER_PARTY"
PARTY_NAMES = ("party.csv", "party.xlsx")
BINDER = "https://mybinder.org"
APP_PATH, LAB_PATH = "voila/render/notebooks/start.ipynb", "lab/tree/notebooks/start.ipynb"


def in_app() -> bool:
    return "VOILA_REQUEST_URL" in os.environ


def serves_players() -> bool:
    """Whether the page's user may be someone other than the owner of the party file."""
    return in_app() or bool(binder_launch())


def party_files() -> list[Path]:
    """The files given with --party, or else one that stands with the notebooks or just above."""
    if given := os.environ.get(PARTY_VARIABLE):
        return [Path(each) for each in given.split(os.pathsep)]
    here = Path.cwd()
    folders = (here, here.parent) if here.name == "notebooks" else (here,)
    paths = (folder / name for folder in folders for name in PARTY_NAMES)
    return [path for path in paths if path.exists()][:1]


def repository() -> str:
    urls = dict(
        entry.split(", ", 1) for entry in metadata("rules-explorer").get_all("Project-URL", [])
    )
    return str(urls["Repository"])


def launch_address(address: str, ref: str = "HEAD") -> str:
    """Binder's address for a repository, given as owner/name or by its https address."""
    match = re.fullmatch(
        r"(?:(?:https://)?(?P<host>[\w-]+(?:\.[\w-]+)+)/|git@(?P<ssh>[\w.-]+):)?"
        r"(?P<path>[\w-][\w.-]*(?:/[\w.-]+?)+?)(?:\.git)?/?",
        address.strip()[:300],
        re.ASCII,
    )
    host = match and (match["host"] or match["ssh"] or "github.com")
    if not match or (host == "github.com" and match["path"].count("/") != 1):
        raise BadInput(
            f"repository={shown(address)} is not allowed: give owner/name for GitHub,"
            " or the repository's https address."
        )
    path = match["path"]
    spec = {"github.com": f"gh/{path}", "gitlab.com": f"gl/{quote(path, safe='')}"}.get(
        str(host), f"git/{quote(f'https://{host}/{path}', safe='')}"
    )
    return f"{BINDER}/v2/{spec}/{quote(ref, safe='')}"


def launch_link(launch: str, path: str) -> str:
    return f"{launch}?urlpath={quote(path, safe='')}"


def binder_launch() -> str:
    """On Binder, the address that starts a new server like this one. Elsewhere, nothing."""
    host, request = (os.environ.get(f"BINDER_{part}", "") for part in ("LAUNCH_HOST", "REQUEST"))
    if host and request:
        return f"{host.rstrip('/')}/{urlsplit(request).path.lstrip('/')}"
    address = os.environ.get("BINDER_REPO_URL")
    try:
        return launch_address(address) if address else ""
    except BadInput:
        return launch_address(repository())
