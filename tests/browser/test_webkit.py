"""The site in WebKit, which is the engine of every browser on an iPhone."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from rules_explorer import calculate
from rules_explorer.words import percent
from tests.browser.hosts import hosted
from tests.browser.servers import PATIENCE_MS


@contextmanager
def screen():
    reading, writing = os.pipe()
    with subprocess.Popen(["Xvfb", "-displayfd", str(writing)], pass_fds=[writing]) as server:
        os.close(writing)
        try:
            with os.fdopen(reading) as number:
                yield f":{number.readline().strip()}"
        finally:
            server.terminate()


@pytest.fixture
def webkit(tmp_path):
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (browser and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("Debian's webkit2gtk-driver and xvfb are not installed.")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with screen() as display:
        own = {"DISPLAY": display, "HOME": str(tmp_path), "NO_AT_BRIDGE": "1"}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | own)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            yield driver


@pytest.mark.release
def test_a_blow_is_followed_and_kept(built, webkit):
    wait = WebDriverWait(
        webkit, 3 * PATIENCE_MS / 1000, ignored_exceptions=[StaleElementReferenceException]
    )

    def shows(words):
        advice = "[data-ready] [data-part=advice]:not([aria-busy])"
        wait.until(lambda page: words in page.find_element(By.CSS_SELECTOR, advice).text)

    def tap(words):
        webkit.find_element(By.XPATH, f"//button[starts-with(., '{words}')]").click()

    with hosted(built) as host:
        webkit.get(f"{host.url}?calculator=one_ring.fight&view=blow_by_blow&armor=4")
        shows("Who strikes first?")
        tap("Foes first")
        shows("Foe attacks")
        tap("Great hit for 9")
        ways = calculate("one_ring.choice", armor=4, loss=9).figures
        best = percent(max(ways[way]["win"] for way in ("stand", "knockback", "absorb")))
        shows(best)
        webkit.refresh()
        shows(best)
