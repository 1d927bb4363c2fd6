"""JupyterLab, which says where it is in place of its log."""

import warnings
from urllib.parse import urlsplit

import voila  # noqa: F401 (it turns on deprecation warnings, so it must come before our filter)
from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp

from rules_explorer.server.invitation import host_for_this_machine

START = "lab/tree/start.ipynb"


class LabServer(ServerApp):
    @property
    def connection_url(self) -> str:
        here = f"{host_for_this_machine(self.ip)}:{self.port}"
        return urlsplit(super().connection_url)._replace(netloc=here).geturl()

    def start_app(self) -> None:
        # Jupyter logs its own banner as critical, so no log level hides it.
        self.log.addFilter(lambda record: "To access the server" not in record.getMessage())
        super().start_app()
        login = self.identity_provider  # a token that the user chose is not for a log
        query = f"?token={login.token}" if login.token and login.token_generated else ""
        print(f"The explorer is at {self.connection_url}{START}{query}")
        print(f"Your copy of the notebooks is in {self.root_dir}")
        print("To stop, press Ctrl-C twice.", flush=True)


def launch_lab(options: list[str]) -> None:
    warnings.filterwarnings("ignore", category=DeprecationWarning, module="traitlets")
    LabApp.serverapp_class = LabServer
    LabApp.launch_instance([*options, f"--LabApp.default_url=/{START}"])  # type: ignore[no-untyped-call]
