"""Starting and stopping the servers when things are not as they should be."""

import signal
import socket
import sys
from contextlib import ExitStack

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.explorer import OnScreen
from tests.browser.servers import serve

OPEN = {
    "lab": lambda page, server: OnScreen.in_lab(page, server),
    "app": lambda page, server: OnScreen.in_app(page, server, "calculator=one_ring.hit"),
}


@pytest.mark.release
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process.")
@pytest.mark.parametrize("kind", OPEN)
def test_a_taken_port_an_unwritable_home_and_ctrl_c(kind, page, tmp_path):
    # Nothing can be made under a file, which stops root as well.
    blocked = tmp_path / "home"
    blocked.touch()
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    names = ("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", *folders)
    env = {name: str(blocked / name) for name in names} | {"TMPDIR": str(tmp_path)}
    with ExitStack() as stack:
        port = stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        server = stack.enter_context(serve(tmp_path, kind, port=port, env=env))
        assert f":{port}/" not in server.url
        expect(OPEN[kind](page, server).chart).to_contain_text("35.8%")
        kernels = server.kernels()
        server.process.send_signal(signal.SIGINT)
        server.process.wait(60)
        assert kernels
        assert psutil.wait_procs(kernels, timeout=20)[1] == []
