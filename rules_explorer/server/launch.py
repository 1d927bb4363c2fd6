"""`lab` and `app`: the same notebooks, in JupyterLab or through Voila."""

import logging
import os
import re
import socket
import sys
import tempfile
import threading
from argparse import Namespace
from pathlib import Path

import platformdirs
import zmq

from rules_explorer.catalog.games import own_games
from rules_explorer.characters.files import characters_of_files
from rules_explorer.charts import vega
from rules_explorer.errors import BadInput, shown
from rules_explorer.page.hosting import PARTY_VARIABLE
from rules_explorer.page.links import refuse_names_that_links_use
from rules_explorer.server.working_copy import refresh_copy, shipped

IDLE_KERNEL_SECONDS = 180  # an open page pings its kernel, so only a player who has left is idle
LOG_LEVEL = "ERROR"  # Jupyter warns of everyday things, such as a page that has closed


def run_lab(arguments: Namespace) -> None:
    options = _prepare(arguments, "ServerApp")
    folder = _working_copy(arguments.dir)
    from rules_explorer.server.lab_app import launch_lab

    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    launch_lab(
        [
            *options,
            f"--ServerApp.root_dir={folder}",
            f"--ServerApp.allow_root={is_root}",
            f"--LabApp.log_level={LOG_LEVEL}",
            # These three would reach for the internet.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *(["--no-browser"] if arguments.no_browser else []),
        ]
    )


def run_app(arguments: Namespace) -> None:
    if arguments.max_players < 1:
        raise BadInput(
            f"--max-players {arguments.max_players} is not allowed: give a whole number from 1."
        )
    options = _prepare(arguments, "Voila")
    logging.getLogger("tornado").setLevel(LOG_LEVEL)  # Voila's level leaves out its web server
    from rules_explorer.server.voila_app import App

    App.launch_instance(
        [
            str(shipped()),
            *options,
            f"--App.max_players={arguments.max_players}",
            f"--Voila.open_browser={not arguments.no_browser}",
            f"--MappingKernelManager.cull_idle_timeout={IDLE_KERNEL_SECONDS}",
            "--VoilaExecutor.skip_cells_with_tag=lab-only",
            "--KernelManager.autorestart=False",
            f"--MappingKernelManager.cull_interval={IDLE_KERNEL_SECONDS // 6}",
            "--MappingKernelManager.cull_connected=True",
        ]
    )


def _prepare(arguments: Namespace, server: str) -> list[str]:
    """Check the arguments that both servers share, and return them as that server's options."""
    host, port, base = arguments.host, arguments.port, arguments.base_url
    if port is not None and not 1 <= port <= 65535:
        raise BadInput(f"--port {port} is not allowed: give a whole number from 1 to 65535.")
    if not re.fullmatch(r"[\w@.~/-]*", base, re.ASCII):
        raise BadInput(f"--base-url {shown(base)} is not allowed: give a path such as /user/ann/.")
    try:
        socket.create_server(
            (host, 0), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ).close()
    except (OSError, TypeError, ValueError):
        raise BadInput(
            f"--host {shown(host)} is not allowed: give an address of this machine, or 0.0.0.0."
        ) from None
    if arguments.party:
        characters_of_files(arguments.party)
        os.environ[PARTY_VARIABLE] = os.pathsep.join(
            str(path.resolve()) for path in arguments.party
        )
    for game in own_games().values():
        refuse_names_that_links_use(*game.calculators)
    _move_unwritable_folders()
    # A kernel is started as `python`, which must be this one even if its environment is not active.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
    threading.Thread(target=vega.bundle, daemon=True).start()
    base = re.sub("/+", "/", f"/{base}/")
    settings = {"ip": host, "port": port, "base_url": base, "log_level": LOG_LEVEL}
    options = [f"--{server}.{name}={each}" for name, each in settings.items() if each is not None]
    if zmq.has("curve"):  # without it, each kernel warns that its traffic can be read
        options.append("--KernelManager.transport_encryption=auto")
    return options


def _working_copy(wanted: Path | None) -> Path:
    usual = platformdirs.user_data_path("rules-explorer", appauthor=False) / "notebooks"
    folder = (wanted or usual).resolve()
    if folder == shipped().resolve():
        return folder
    try:
        news = refresh_copy(folder, shipped())
    except OSError as error:
        if wanted:
            raise BadInput(f"--dir {wanted} cannot be written to: {error.strerror}.") from None
        folder = Path(tempfile.mkdtemp(prefix="rules-explorer-"))
        news = [
            *refresh_copy(folder, shipped()),
            f"{usual} cannot be written to. Use --dir to keep edits.",
        ]
    for line in news:
        print(line)
    return folder


def _move_unwritable_folders() -> None:
    """Jupyter cannot start under a read-only home, so give it temporary folders there."""
    from jupyter_core import paths

    for variable, folder in (
        ("JUPYTER_RUNTIME_DIR", paths.jupyter_runtime_dir()),
        ("JUPYTER_DATA_DIR", paths.jupyter_data_dir()),
        ("JUPYTER_CONFIG_DIR", paths.jupyter_config_dir()),
    ):
        try:
            Path(folder).mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            os.environ[variable] = tempfile.mkdtemp(prefix="rules-explorer-")
