"""The app through an evening: kernels that end, pages that wake, and a table that fills."""

import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.parse import parse_qs, urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from rules_explorer import calculate
from tests.browser.explorer import OnScreen
from tests.browser.phone import InHand, put_to_sleep, witness
from tests.browser.servers import PHONE, offline_page, serve, soon
from tests.saying import says

pytestmark = pytest.mark.release

IMPATIENT = """
from rules_explorer.cli.main import main
from rules_explorer.server import launch
launch.IDLE_KERNEL_SECONDS = 24
launch.LOG_LEVEL = "WARN"
main()
"""


def test_a_phone_that_sleeps_past_its_kernels_end_shows_nothing_wrong(phone, tmp_path):
    seen = witness(phone.context)
    with serve(tmp_path, "app", command=(sys.executable, "-c", IMPATIENT)) as app:
        hand = InHand.open(phone, app, "calculator=gurps.defense")
        hand.take_damage(3)
        expect(hand.notices).to_contain_text("Took 3")
        hand.tap("Odds")
        hand.odds.locator("tr").last.scroll_into_view_if_needed()
        assert hand.scroll()[0] > 0
        put_to_sleep(phone)
        assert soon(lambda: not app.kernels())
        with phone.expect_navigation():
            phone.context.set_offline(True)  # as a phone's network is, on waking
            put_to_sleep(phone, False)
            assert hand.odds.evaluate("odds => getComputedStyle(odds).opacity") == "0.25"
            expect(phone.get_by_role("alert").filter(has_text="Still trying")).to_be_in_viewport()
            hand.tap("Play")
            hand.step("modifier", 2)
            hand.take_damage(1)
            phone.context.set_offline(False)
        expect(hand.ready().number("hp_lost")).to_have_text("4")
        expect(hand.headline).to_have_text(says("Dodge", "retreat", 13, "83.8%"))
        expect(hand.advice).to_have_css("opacity", "1")
        assert {numbers["modifier"] for _, numbers in seen} >= {0, 2}
        for headline, numbers in seen:
            assert headline == calculate("gurps.defense", **numbers).advice()

        phone.context.unroute_all()  # so that nothing holds up the page's last request
        assert len(app.kernels()) == 1
        phone.goto("about:blank")
        assert soon(lambda: not app.kernels())
        assert app.log.read_text("utf-8").count("Culling 'idle' kernel") == 1


def test_a_wide_page_dims_and_comes_back_when_its_kernel_dies(app, page):
    explorer = OnScreen.in_app(page, app, "calculator=gurps.defense")
    explorer.upload("me.csv", b"name,game,speed\nAl,gurps,7\n")
    page.wait_for_url("**character=Al**")
    (kernel,) = app.kernels()
    kernel.kill()
    with page.expect_navigation():
        explorer.nudge("speed", 4)
        expect(explorer.verdict).to_have_css("opacity", "0.25")
    expect(explorer.ready().picked("character")).to_have_text("Al")
    expect(explorer.verdict).to_contain_text(says(10, "50.0%"))


def test_where_binder_has_ended_the_server_the_page_goes_through_the_launch_link(phone, tmp_path):
    env = {"BINDER_LAUNCH_HOST": "https://binder.example/", "BINDER_REQUEST": "v2/gh/ann/odds/HEAD"}
    phone.route("https://binder.example/**", lambda route: route.fulfill(body="Launching"))
    with serve(tmp_path, "app", env=env) as app:
        hand = InHand.open(phone, app, "calculator=gurps.defense")
        hand.take_damage(3)
        phone.wait_for_url("**hp_lost=3**")
        put_to_sleep(phone)
    put_to_sleep(phone, False)
    phone.wait_for_url("https://binder.example/v2/gh/ann/odds/HEAD?*")
    (path,) = parse_qs(urlsplit(phone.url).query)["urlpath"]
    assert path == "voila/render/start.ipynb?v=2&calculator=gurps.defense&hp_lost=3&link-end=1"


def test_a_full_table_says_so_and_lets_the_next_player_in(browser, phone, tmp_path):
    def status(address):
        try:
            with build_opener(ProxyHandler({})).open(address, timeout=90) as reply:
                reply.read()
                return reply.status
        except HTTPError as error:
            return error.code

    with serve(tmp_path, "app", "--max-players", 2, "--base-url", "/x") as app:
        phone.goto(f"{app.url.removesuffix('/')}?calculator=gurps.defense")
        expect(InHand(phone).headline).to_contain_text("roll 11 or less")
        with ThreadPoolExecutor(4) as crowd:
            assert sorted(crowd.map(status, [app.url] * 4)) == [200, 503, 503, 503]
        assert len(app.kernels()) == 2
        phone.context.unroute_all()  # so that nothing holds up the page's last request
        assert phone.reload().status == 200
        InHand(phone).ready()
        with offline_page(browser, PHONE) as late:
            late.goto(f"{app.url}?calculator=gurps.defense&speed=7")
            expect(late.get_by_role("heading")).to_have_text("The table is full")
            phone.goto("about:blank")
            expect(InHand(late).headline).to_contain_text("roll 13 or less")
