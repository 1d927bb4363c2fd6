"""Start the real command, and open it in a real browser that cannot leave this machine."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from playwright.sync_api import Error as PlaywrightError

TOKEN = "secret-token-for-tests"
PATIENCE_MS = 60_000
WIDE, PHONE = {"width": 1400, "height": 1000}, {"width": 390, "height": 720}
COMMAND = (sys.executable, "-m", "rules_explorer")
QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic")
# Chromium draws its address bar's menus as web pages, anew for each context, and nobody sees them.
UNSEEN = "WebUIOmniboxPopup,WebUIOmniboxAimPopup"
OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")


class NoBrowser(Exception):
    pass


def launch_chromium(playwright):
    names = ("chromium", "chromium-browser", "google-chrome")
    if path := next(filter(None, map(shutil.which, names)), None):
        return _launch(playwright, executable_path=path)
    with suppress(subprocess.TimeoutExpired):
        install = [sys.executable, "-m", "playwright", "install", "chromium"]
        subprocess.run(install, capture_output=True, timeout=300, check=False)
    try:
        return _launch(playwright)
    except PlaywrightError as error:
        raise NoBrowser("No Chromium is on PATH, and Playwright's could not be had.") from error


def _launch(playwright, **how):
    """Twice, since our list of features to turn off replaces Playwright's and must repeat it."""
    with playwright.chromium.launch(args=QUIET, **how) as first:
        words = first.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    off = ",".join([*re.findall(r"--disable-features=(\S+)", words), UNSEEN])
    return playwright.chromium.launch(args=[*QUIET, f"--disable-features={off}"], **how)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def own_folders(home):
    """Keep Jupyter away from the developer's settings. The Vega cache stays shared."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    return {name: str(Path(home, name.lower())) for name in (*names, "XDG_DATA_HOME")}


def _heed_ctrl_c():
    """Tests that run in the background ignore Ctrl-C, and a server would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Server:
    def __init__(self, process, log):
        self.process, self.log = process, log
        self.url = self._wait_until_up()

    def kernels(self):
        kernels = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                kernels += [child] * ("ipykernel_launcher" in child.cmdline())
        return kernels

    def api(self, method, path):
        # Jupyter asks for the token, and Voila for a cookie and a header that agree.
        headers = {"Authorization": f"token {TOKEN}", "Cookie": "_xsrf=00", "X-XSRFToken": "00"}
        request = Request(f"{self.url}{path}", headers=headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE_MS / 1000) as reply:
            return json.loads(reply.read() or "null")

    def end_kernels(self):
        """Through the server, so that it frees their seats and starts none of them again."""

        def none_is_left():
            kernels = self.kernels()
            for kernel in kernels:
                with suppress(psutil.Error, HTTPError):  # it may be ending already
                    for name in re.findall(r"kernel-([\w-]+)\.json", " ".join(kernel.cmdline())):
                        self.api("DELETE", f"api/kernels/{name}")
            return not kernels

        assert soon(none_is_left), self.log.read_text("utf-8")

    def _wait_until_up(self):
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and self.process.poll() is None:
            told = re.findall(
                r"(http://(?:127\.0\.0\.1|localhost):\d+/\S*)", self.log.read_text("utf-8")
            )
            if told:
                url = re.sub(r"lab(/.*|\?.*)?$|tree\?.*$", "", told[-1]).replace(
                    "localhost", "127.0.0.1"
                )
                with suppress(URLError, ConnectionError, TimeoutError):
                    with suppress(HTTPError):  # a refusal also shows that it is up
                        build_opener(ProxyHandler({})).open(f"{url}api/status", timeout=5).close()
                    return url
            time.sleep(0.1)
        raise AssertionError(f"The server did not start:\n{self.log.read_text('utf-8')}")


@contextmanager
def serve(home, *words, command=COMMAND, port=None, env=None, cwd=None):
    log = Path(home, f"server-{time.monotonic_ns()}.log")
    environment = {**os.environ, **own_folders(home), "JUPYTER_TOKEN": TOKEN, **(env or {})}
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, *map(str, words), "--no-browser", f"--port={port or free_port()}"],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env=environment,
            cwd=cwd or home,
            preexec_fn=None if os.name == "nt" else _heed_ctrl_c,
        )
    try:
        yield Server(process, log)
    finally:
        children = psutil.Process(process.pid).children(True) if process.poll() is None else []
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(20)
        for leftover in (process, *children):
            with suppress(psutil.Error):
                leftover.kill()


@contextmanager
def offline_page(browser, size=WIDE, **options):
    """A page in a context of its own. It fails if anything asks for an outside address."""
    phone = size is PHONE
    context = browser.new_context(viewport=size, has_touch=phone, is_mobile=phone, **options)
    outside = []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    context.route(OUTSIDE, refuse)  # with a function, every request would wait on this process
    context.set_default_timeout(PATIENCE_MS)
    try:
        yield context.new_page()
    finally:
        context.close()
    assert not outside, outside


@contextmanager
def suspended(kernel):
    kernel.suspend()
    try:
        yield
    finally:
        kernel.resume()


def soon(holds):
    """Whether it comes to hold."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.2)
    return holds()
