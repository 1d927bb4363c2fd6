"""Two campaigns on one host, as under one owner's GitHub Pages."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import hosted
from tests.browser.phone import InHand
from tests.browser.servers import serve

pytestmark = pytest.mark.release
RELEASED = json.loads((Path(__file__).parents[1] / "page/stored-format-1.json").read_text("utf-8"))
UNSHELVED = {key: json.dumps(entry) for key, entry in RELEASED.items()}


def seed(page, url, entries):
    page.goto(f"{url}nothing-here")
    page.evaluate("entries => Object.assign(localStorage, entries)", entries)


def test_each_site_has_a_store_of_its_own_and_the_one_that_they_shared_still_opens(
    built, phone, tmp_path
):
    shutil.copytree(built, tmp_path / "second")
    with hosted(shutil.copytree(built, tmp_path / "first")) as first:
        second = SimpleNamespace(url=first.url.replace("first", "second"))
        seed(phone, first.url, UNSHELVED | {"rules-explorer/screen//first/": "{}"})
        hand = InHand.open(phone, second, "calculator=gurps.defense")
        expect(hand.field("character")).not_to_contain_text("Wren")
        hand.tap("Sheet")
        hand.upload("me.csv", b"name,game,speed,edition\nBors,gurps,7,4e\n")
        expect(hand.notices).to_have_text("Added Bors.")

        hand = InHand.open(phone, first, "calculator=gurps.defense")
        expect(hand.field("character")).to_contain_text("Wren")
        expect(hand.field("character")).not_to_contain_text("Bors")
        hand.tap("Sheet")
        hand.root.get_by_text("forget my characters").tap()
        hand.root.get_by_role("button", name="Yes, forget").tap()
        expect(hand.field("character")).not_to_contain_text("Wren")
        phone.reload()
        expect(hand.ready().field("character")).to_contain_text("Sir Kay")
        expect(hand.field("character")).not_to_contain_text("Wren")

        hand = InHand.open(phone, second)
        expect(hand.part("top")).to_contain_text("Bors")
        assert "edition=4e" in hand.settled().link()


def test_binder_keeps_a_party_under_each_new_path_and_no_notes(phone, tmp_path):
    env = {"BINDER_LAUNCH_HOST": "https://binder.example/", "BINDER_REQUEST": "v2/gh/ann/odds/HEAD"}
    key = "rules-explorer/1/character/gurps/Wren"
    entries = {key: json.dumps(RELEASED[key] | {"notes": {"Secret": "a traitor"}})}
    port = None
    for path in "/user/a", "/user/b":
        with serve(tmp_path, "app", "--base-url", path, env=env, port=port) as app:
            port = port or int(app.url.split(":")[2].partition("/")[0])
            seed(phone, app.url, entries)
            entries = {}
            expect(InHand.open(phone, app).part("home")).to_contain_text("Wren")
            assert "traitor" not in phone.evaluate("JSON.stringify(localStorage)")


def test_a_cache_that_a_neighbor_emptied_is_filled_again(built, phone, tmp_path):
    empty = "async () => { for (const name of await caches.keys()) await caches.delete(name); }"
    with hosted(shutil.copytree(built, tmp_path / "odds")) as host:
        expect(InHand.open(phone, host).root).to_contain_text("Works offline.")
        phone.goto(f"{host.url}../neighbor")
        phone.evaluate(empty)
        host.missing = ".whl"
        hand = InHand.open(phone, host)
        expect(hand.root).to_contain_text("Not saved for offline use.")
        expect(hand.root).not_to_contain_text("Works offline.")
        host.missing = ""
        expect(InHand.open(phone, host).root).to_contain_text("Works offline.")
        phone.context.set_offline(True)
        host.is_down = True
        hand = InHand.open(phone, host, "calculator=one_ring.choice")
        expect(hand.settled().advice).to_contain_text("win the fight")


def test_it_starts_on_a_host_that_knows_few_file_types(built, phone, tmp_path):
    with hosted(shutil.copytree(built, tmp_path / "odds")) as host:
        host.untyped = (".mjs", ".wasm", ".webmanifest", ".whl")  # as on nginx 1.18
        hand = InHand.open(phone, host, "calculator=gurps.defense&speed=6")
        expect(hand.settled().headline).to_contain_text("roll 12 or less")
