"""The package as others get it: from a wheel, from a git address, and by Binder's steps."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from uv import find_uv_bin

from tests.browser.explorer import OnScreen
from tests.browser.phone import InHand
from tests.browser.servers import TOKEN, serve, soon
from tests.saying import says

CHECKOUT = Path(__file__).parents[2]
NOT_SOURCE = shutil.ignore_patterns(".*", "__pycache__", "dist", "tests", "uv.lock")

pytestmark = pytest.mark.release


def run(*words, **how):
    subprocess.run([str(word) for word in words], check=True, **how)


@pytest.fixture(autouse=True)
def bytecode_is_kept(monkeypatch):
    """uv compiles nothing, so Python should compile each module that is used only once."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture
def source(tmp_path):
    return shutil.copytree(CHECKOUT, tmp_path / "source", ignore=NOT_SOURCE)


def fresh_environment(folder, *requirements):
    run(find_uv_bin(), "venv", "-q", "--no-config", "--python", sys.executable, folder)
    return install(folder, *requirements)


def install(folder, *requirements):
    run(find_uv_bin(), "pip", "install", "-q", "--no-config", "--python", folder, *requirements)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def from_wheel(source):
    run(find_uv_bin(), "build", "-q", source)  # by way of the source distribution
    return next((source / "dist").glob("*.whl"))


def from_git(source):
    for words in ("init -q", "add .", "-c user.name=T -c user.email=t@example.org commit -qm T"):
        run("git", *words.split(), cwd=source)
    return f"rules-explorer @ git+{source.as_uri()}"


@pytest.mark.parametrize("packaged", [from_wheel, from_git])
def test_an_installed_package_runs_the_lab_and_the_app(packaged, source, tmp_path, page):
    scripts = fresh_environment(tmp_path / "env", packaged(source))
    source.rename(tmp_path / "gone")
    command = [scripts / "rules-explorer"]
    with serve(tmp_path, "--dir", tmp_path / "mine", command=command) as lab:
        expect(OnScreen.in_lab(page, lab).chart).to_contain_text("35.8%")
    page.on("dialog", lambda dialog: dialog.accept())
    with serve(tmp_path, "app", command=command) as app:
        expect(OnScreen.in_app(page, app, "calculator=gurps.defense").chart).to_contain_text(
            "62.5%"
        )
    if packaged is from_wheel:
        run(*command, "site", "--out", tmp_path / "site")
        notebooks = list((tmp_path / "mine").rglob("[!.]*.ipynb"))
        assert len(notebooks) >= 15
        run(scripts / "jupyter-execute", *notebooks, cwd=tmp_path, capture_output=True)


@pytest.mark.skipif(os.name == "nt", reason="Binder's steps need a POSIX shell.")
def test_binders_steps_give_a_server_with_links_that_outlive_it(source, tmp_path, phone):
    fresh_environment(tmp_path / "env", "pip", "notebook==7.4.*")  # as Binder's base image has
    scripts = install(tmp_path / "env", "-r", source / "binder/requirements.txt")
    (source / "party.csv").write_text("name,game,speed\nSir Kay,gurps,7\n", "utf-8")
    env = {
        "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}",
        "BINDER_LAUNCH_HOST": "https://binder.example/",
        "BINDER_REQUEST": "v2/gh/ann/odds/HEAD",
    }
    run("bash", "binder/postBuild", cwd=source, env=os.environ | env)
    run(scripts / "pip", "check")
    options = ("--allow-root", "--ip=127.0.0.1", "--ServerApp.base_url=/user/x/")
    with serve(
        tmp_path, *options, command=[scripts / "jupyter-lab"], env=env, cwd=source
    ) as server:
        assert server.url.endswith("/user/x/")
        phone.goto(f"{server.url}voila/render/notebooks/start.ipynb?token={TOKEN}")
        hand = InHand(phone).ready()
        hand.play_as("Sir Kay", "gurps.defense")
        expect(hand.headline).to_contain_text("83.8%")
        link = hand.link()
        assert link.startswith(
            "https://binder.example/v2/gh/ann/odds/HEAD?urlpath=voila%2Frender%2F"
        )
        assert TOKEN not in link
        phone.context.unroute_all()  # so that nothing holds up a page's last request
        for _ in range(3):
            phone.goto(server.url + parse_qs(urlsplit(link).query)["urlpath"][0])
            expect(hand.ready().advice).to_contain_text(says(10, "50.0%"))
            assert soon(lambda: len(server.kernels()) == 1)
        server.kernels()[0].kill()  # a Jupyter server starts it again, with no page in it
        with phone.expect_navigation():
            hand.take_damage(2)
        expect(hand.ready().number("hp_lost")).to_have_text("2")
        phone.goto("about:blank")
        assert soon(lambda: not server.kernels())
        phone.set_viewport_size({"width": 1400, "height": 1000})
        expect(OnScreen.in_lab(phone, server, "notebooks/start.ipynb").chart).to_contain_text(
            "35.8%"
        )
