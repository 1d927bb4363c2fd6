import shutil

import pytest
from playwright.sync_api import sync_playwright

from rules_explorer.server.working_copy import refresh_copy, shipped
from tests.browser.hosts import PARTY, NoPyodide, build, pyodide_copy
from tests.browser.servers import PHONE, NoBrowser, launch_chromium, offline_page, serve


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            yield launch_chromium(playwright)
        except NoBrowser as reason:
            pytest.skip(f"{reason} The browser tests are skipped.")


@pytest.fixture(scope="package")
def shared_app(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("app")
    (home / "ours.csv").write_text("name,game,speed\nSir Kay,gurps,6\n", "utf-8")
    with serve(home, "app", "--party", home / "ours.csv") as server:
        yield server


@pytest.fixture
def app(shared_app):
    """With no kernel of another test's. All else that the app keeps is in the browser."""
    yield shared_app
    shared_app.end_kernels()


@pytest.fixture(scope="module")
def lab_home(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def shared_lab(browser, lab_home):
    with serve(lab_home, "--dir", lab_home / "mine") as server:
        yield server


@pytest.fixture
def folder(lab_home):
    """Where the lab's notebooks are."""
    return lab_home / "mine"


@pytest.fixture
def lab(shared_lab, lab_home, folder):
    """As it first starts: no kernel, no saved layout or theme, and the notebooks as shipped."""
    for session in shared_lab.api("GET", "api/sessions"):
        shared_lab.api("DELETE", f"api/sessions/{session['id']}")
    shared_lab.end_kernels()
    for saved in (lab_home / "jupyter_config_dir/lab").glob("*"):
        shutil.rmtree(saved)
    shutil.rmtree(folder)
    refresh_copy(folder, shipped())
    return shared_lab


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
