"""What the real servers print, and where they open the browser."""

import re
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener, url2pathname

import pytest

from tests.browser.servers import serve, soon

# The browser is a stand-in, and the server listens only here, whatever it is told.
COMMAND = """
import os, pathlib, sys, webbrowser
import tornado.netutil, tornado.tcpserver
from rules_explorer.cli.main import main

class Browser:
    def open(self, address, *_, **__):
        pathlib.Path("opened").write_text(address)
        return True

bind = tornado.netutil.bind_sockets
tornado.netutil.bind_sockets = tornado.tcpserver.bind_sockets = (
    lambda port, *_, **__: bind(port, "127.0.0.1")
)
webbrowser.register("stand-in", None, Browser(), preferred=True)
del os.environ["JUPYTER_TOKEN"]
main([word for word in sys.argv[1:] if word != "--no-browser"])
"""

fetch = build_opener(ProxyHandler({})).open


def started(tmp_path, *words):
    command = (sys.executable, "-c", COMMAND)
    return serve(tmp_path, *words, "--host=0.0.0.0", "--base-url=/odds", command=command)


def lines_of(server):
    assert soon(lambda: "To stop" in server.log.read_text("utf-8"))
    return server.log.read_text("utf-8").splitlines()


def opened(tmp_path):
    note = tmp_path / "opened"
    assert soon(lambda: note.exists() and note.read_text())
    return note.read_text()


@pytest.mark.slow
def test_the_lab_says_three_things_and_then_only_errors(tmp_path):
    with started(tmp_path, "lab", "--dir", tmp_path / "mine") as lab:
        address, folder, stop = lines_of(lab)
        start = f"{lab.url}lab/tree/start.ipynb?token="
        token = re.fullmatch(rf"The explorer is at {re.escape(start)}(\w+)", address)[1]
        assert folder.endswith(str(tmp_path / "mine"))
        assert stop == "To stop, press Ctrl-C twice."
        redirect = Path(url2pathname(urlsplit(opened(tmp_path)).path)).read_text("utf-8")
        assert start + token in redirect
        request = Request(f"{lab.url}api/kernels?token={token}", b'{"name": "missing"}')
        with pytest.raises(HTTPError, match="500"):
            fetch(request)
        assert soon(lambda: "missing" in lab.log.read_text("utf-8"))


@pytest.mark.slow
def test_the_app_opens_the_address_that_it_prints_and_logs_no_visit(tmp_path):
    with started(tmp_path, "app") as app:
        assert re.fullmatch(r"http://127.0.0.1:\d+/odds/", opened(tmp_path))
        assert b"widget-view" in fetch(app.url).read()  # so a kernel has run, and said nothing
        address, folder, *_, stop = lines_of(app)
        assert address == f"The app is at {opened(tmp_path)}"
        assert folder.startswith("It serves the notebooks in")
        assert stop == "To stop, press Ctrl-C."
