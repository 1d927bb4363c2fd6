import pytest
from playwright.sync_api import sync_playwright

from tests.browser.hosts import PARTY, NoPyodide, build, pyodide_copy
from tests.browser.servers import PHONE, NoBrowser, launch_chromium, offline_page, serve


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            yield launch_chromium(playwright)
        except NoBrowser as reason:
            pytest.skip(f"{reason} The browser tests are skipped.")


@pytest.fixture(scope="module")
def app(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("app")
    (home / "ours.csv").write_text("name,game,speed\nSir Kay,gurps,6\n", "utf-8")
    with serve(home, "app", "--party", home / "ours.csv") as server:
        yield server


@pytest.fixture
def lab(browser, tmp_path):
    with serve(tmp_path, "--dir", tmp_path / "mine") as server:
        yield server


@pytest.fixture
def page(browser):
    with offline_page(browser) as page:
        yield page


@pytest.fixture
def phone(browser):
    with offline_page(browser, PHONE) as page:
        yield page


@pytest.fixture(scope="package")
def pyodide():
    try:
        return pyodide_copy()
    except NoPyodide as reason:
        pytest.skip(f"{reason} The site's browser tests are skipped.")


@pytest.fixture(scope="package")
def built(pyodide, tmp_path_factory):
    home = tmp_path_factory.mktemp("site")
    (home / "party.csv").write_text(PARTY, "utf-8")
    build(home / "odds", "--party", home / "party.csv", "--pyodide", pyodide)
    return home / "odds"
