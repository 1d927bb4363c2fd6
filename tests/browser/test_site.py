"""The static site, by touch at 390×720."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from rules_explorer import calculate
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.site import runtime
from tests.browser.explorer import accessibility_faults, scrolls_sideways
from tests.browser.hosts import PARTY, build, hosted
from tests.browser.phone import InHand, double_tap, swipe, witness
from tests.browser.servers import PHONE, offline_page
from tests.own_rules import examples, test_own_game
from tests.saying import says

KAY = {"speed": 6, "weapon_skill": 12, "shield_skill": 0, "hp": 12}
OFFLINE = "Works offline."


@pytest.fixture
def host(built, tmp_path):
    with hosted(shutil.copytree(built, tmp_path / "odds")) as host:
        yield host


@pytest.mark.slow
def test_an_evening(host, phone):
    context, seen = phone.context, witness(phone.context)
    hand = InHand.open(phone, host)
    expect(hand.root).to_contain_text(OFFLINE)
    hand.play_as("Sir Kay", "gurps.defense")
    expect(hand.headline).to_have_text(says("Dodge", "retreat", 12, "74.1%"))  # 6 + 3 + 3
    hand.tap("Weapon side")
    expect(hand.headline).to_have_text(says("Dodge", "retreat", 10, "50.0%"))  # and −2
    hand.take_damage(4)
    expect(hand.notices).to_have_text("Took 4. “HP lost” is now 4.")
    assert hand.scroll() == [0, 0]

    context.set_offline(True)
    host.is_down = True
    hand.take_damage(5)
    # With under a third of 12 HP left, a Dodge of 9 is halved to 5.
    expect(hand.number("hp_lost")).to_have_text("9")
    reeling = hand.settled().headline.inner_text()
    assert calculate("gurps.defense", **KAY, hp_lost=9, direction="weapon_side").advice() == reeling
    phone.close()

    hand = InHand.open(context.new_page(), host)
    expect(hand.part("top")).to_contain_text("Sir Kay")
    expect(hand.number("hp_lost")).to_have_text("9")
    expect(hand.headline).to_have_text(reeling)
    hand.step("hp_lost", -1)
    expect(hand.headline).to_have_text(says("Dodge", "retreat", 10, "50.0%"))
    assert len(seen) > 3
    for headline, numbers in seen:
        sides = ("front", "weapon_side") if numbers["hp_lost"] == 0 else ("weapon_side",)
        right = [calculate("gurps.defense", **KAY, **numbers, direction=s).advice() for s in sides]
        assert headline in right

    # The first fight, which needs NumPy, is asked with no network.
    hand.tap("All questions")
    hand.play_as("Hobbit", "one_ring.choice")
    hand.pick_number("loss", 8)
    expected = calculate("one_ring.choice", character="Hobbit", loss=8)
    expect(hand.advice).to_have_text(expected.verdict())
    assert hand.scroll() == [0, 0]


@pytest.mark.release
def test_every_question_has_calculates_figures_and_fits_the_screen(host, phone):
    hand = InHand.open(phone, host, "calculator=one_ring.choice")
    for name, calculator in CALCULATORS.items():
        hand.ask(name)
        expect(hand.part("top").locator("b")).to_have_text(calculator.question)
        hand.tap("Sheet")
        for picker in hand.root.locator("[data-of=character], [data-of=foe]").all():
            picker.select_option("")  # Custom: the game's defaults
        hand.tap("Play")
        hand.settled()
        assert hand.scroll() == [0, 0], name
        given = dict(pair.split("=") for pair in hand.link().partition("?")[2].split("&"))
        inputs = {
            e.name: e.read(unquote(given[e.name])) for e in calculator.inputs if e.name in given
        }
        answer = calculate(name, **inputs)
        expect(hand.headline).to_have_text(re.compile(re.escape(answer.verdict()[:25])))
        hand.tap("Odds")
        for option, figures in answer.figures.items():
            label = re.escape(calculator.option(option).label)
            heading = phone.get_by_role("rowheader", name=re.compile(f"^{label}( best.*)?$"))
            if calculator.voice.is_moot(answer._odds.facts, option):
                expect(heading).to_have_count(0)
                continue
            cells = hand.odds.locator("tr").filter(has=heading).locator("td")
            shown = dict(
                cells.evaluate_all("all => all.map((c) => [c.dataset.heading, c.firstChild.data])")
            )
            for figure, value in figures.items():
                declared = calculator.figure(figure)
                assert shown.get(declared.label, declared.show(0)) == declared.show(value), option
        assert not scrolls_sideways(phone), name


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_and_the_site_can_be_installed(host, browser, scheme):
    with offline_page(browser, PHONE, color_scheme=scheme) as phone:
        hand = InHand.open(phone, host)
        faults = accessibility_faults(phone, "html")
        hand.play_as("Sir Kay", "gurps.defense")
        hand.take_damage(2)
        for screen in ("Play", "Odds", "Sheet"):
            hand.settled().tap(screen)
            expect(hand.advice).to_have_css("opacity", "1")
            faults += accessibility_faults(phone, "html")
        hand.number("speed").tap()
        assert faults + accessibility_faults(phone, "html") == []
        tools = phone.context.new_cdp_session(phone)
        errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        assert json.loads(tools.send("Page.getAppManifest")["data"])["display"] == "standalone"


@pytest.mark.slow
def test_before_python_starts_there_is_an_answer_and_taps_are_kept(host, phone):
    host.lets_python_start.clear()
    phone.goto(host.url)
    hand = InHand(phone)
    hand.tap("Will I make this roll?")
    expect(hand.advice).to_have_text(calculate("one_ring.roll").verdict())
    phone.goto(f"{host.url}?calculator=gurps.defense&speed=8")
    expect(hand.root).to_contain_text("Starting the calculator")
    expect(hand.advice).to_be_hidden()
    phone.goto(f"{host.url}?calculator=gurps.defense")
    expect(hand.headline).to_have_text(says("Dodge", "retreat", 11, "62.5%"))
    hand.step("modifier", 2)
    expect(hand.advice).to_have_css("opacity", "0.25")
    host.lets_python_start.set()
    expect(hand.headline).to_have_text(says("Dodge", "retreat", 13, "83.8%"))
    expect(hand.advice).to_have_css("opacity", "1")


@pytest.mark.slow
def test_a_blow_taken_before_python_starts_outlasts_the_page(host, phone):
    host.lets_python_start.clear()
    phone.goto(host.url)
    hand = InHand(phone)
    hand.tap("Dodge, block or parry? Retreat?")
    hand.take_damage(8)
    expect(hand.notices).to_have_text("Taking 8…")
    hand.step("hp_lost", 1)
    phone.goto("about:blank")
    host.lets_python_start.set()
    expect(InHand.open(phone, host).number("hp_lost")).to_have_text("9")
    phone.reload()
    expect(hand.ready().settled().number("hp_lost")).to_have_text("9")


@pytest.mark.slow
def test_a_double_tap_picks_no_number_and_back_closes_the_grid(host, phone):
    hand = InHand.open(phone, host)
    hand.play_as("Sir Kay", "gurps.defense")
    phone.wait_for_url("**character=Sir**")
    button = hand.root.locator(".rx-harm").bounding_box()
    double_tap(phone, button["x"] + 90, button["y"] + 10)
    expect(hand.root.get_by_role("dialog")).to_be_visible()
    expect(hand.number("hp_lost")).to_have_text("0")
    phone.go_back()
    expect(hand.root.get_by_role("dialog")).to_be_hidden()


@pytest.mark.slow
def test_a_swipe_changes_nothing_and_an_upload_stays_on_the_phone(host, phone, browser):
    hand = InHand.open(phone, host)
    expect(hand.root).to_contain_text(OFFLINE)
    asked = len(host.asked)
    hand.upload("me.csv", "Name;Game;Speed\n<b>Ål</b>;GURPS;7,25\n".encode("cp1252"))
    expect(hand.notices).to_have_text("Added <b>Ål</b>.")
    expect(hand.headline).to_have_text("Who strikes first?")
    hand.ask("gurps.defense")
    expect(hand.headline).to_have_text(says("Dodge", "retreat", 13, "83.8%"))
    link = hand.link()
    hand.tap("Sheet")
    swipe(phone, hand.field("acrobatics").get_by_label("More"), across=60, down=-200)
    assert hand.scroll()[0] > 100
    assert hand.link() == link
    with phone.expect_download() as started:
        hand.tap("Download the party")
    assert "<b>Ål</b>" in started.value.path().read_text("utf-8-sig")
    hand.ask("gurps.attack")
    expect(hand.field("damage")).to_be_visible()
    assert hand.scroll()[0] == 0
    assert [path for path in host.asked[asked:] if "service-worker" not in path] == []
    with offline_page(browser, PHONE) as other:
        other.goto(link)
        expect(InHand(other).headline).to_contain_text("roll 13 or less")


@pytest.mark.slow
def test_a_long_fight_shows_progress_and_gives_way_to_the_next_tap(host, phone):
    query = "calculator=kloane.fight&foes=20&hp=60&foe_hp=30&damage=1d3&foe_damage=1"
    hand = InHand.open(phone, host, query)
    phone.wait_for_function("document.querySelector('progress').value > 0")
    hand.ask("gurps.defense")
    expect(hand.headline).to_contain_text("roll 11 or less")
    expect(hand.root.locator("progress")).to_be_hidden()


@pytest.mark.slow
def test_an_update_comes_whole_or_not_at_all(host, phone, pyodide, tmp_path):
    hand = InHand.open(phone, host)
    expect(hand.root).to_contain_text(OFFLINE)
    hand.play_as("Sir Kay", "gurps.defense")
    hand.take_damage(3)
    expect(hand.notices).to_contain_text("Took 3")
    (tmp_path / "party.csv").write_text(f"{PARTY}Sir Bors,gurps,5,14,12,13\n", "utf-8")
    build(host.folder, "--party", tmp_path / "party.csv", "--pyodide", pyodide, "--force")
    check = """async () => {
      const registration = await (await navigator.serviceWorker.ready).update();
      while (registration.installing) await new Promise((resume) => setTimeout(resume, 50));
    }"""
    host.missing = "python.zip"
    phone.evaluate(check)
    phone.reload()
    expect(hand.ready().field("character")).to_contain_text("Sir Kay")
    expect(hand.field("character")).not_to_contain_text("Sir Bors")
    host.missing = ""
    phone.evaluate(check)
    phone.evaluate(check)  # the first may have met one that was failing still
    with phone.expect_navigation():
        hand.tap("Update")
    expect(hand.ready().field("character")).to_contain_text("Sir Bors")
    expect(hand.number("hp_lost")).to_have_text("3")
    assert len([n for n in phone.evaluate("caches.keys()") if "quick-start" not in n]) == 2


@pytest.mark.release
def test_by_default_the_runtime_comes_from_its_makers_and_a_failure_is_told(
    phone, pyodide, tmp_path
):
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    assert lock["packages"]["numpy"]["file_name"] == runtime.NUMPY
    files = {name: pyodide / name for name in runtime.CORE}
    files[runtime.NUMPY] = next(pyodide.glob("numpy-*.whl"))

    def stand_in(route):
        path = files[route.request.url.removeprefix(runtime.CDN)]
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    build(tmp_path / "odds")
    phone.context.route(f"{runtime.CDN}*", lambda route: route.abort())
    with hosted(tmp_path / "odds") as host:
        phone.goto(f"{host.url}?calculator=one_ring.fight")
        hand = InHand(phone)
        expect(hand.root).to_contain_text("A first visit needs a connection")
        phone.context.route(f"{runtime.CDN}*", stand_in)
        with phone.expect_navigation():
            hand.tap("Try again")
        expect(hand.ready().root).to_contain_text(OFFLINE)
        phone.context.route(f"{runtime.CDN}*", lambda route: route.abort())
        phone.reload()
        hand.ready().step("foes", 1)
        expect(hand.advice).to_have_text(
            re.compile(re.escape(calculate("one_ring.fight", foes=2).verdict()[:50]))
        )


@pytest.mark.release
def test_a_house_rule_and_a_fight_from_a_file_reach_the_phone(pyodide, phone, tmp_path):
    rules = Path(examples.__file__)
    command = [sys.executable, "-m", "rules_explorer", "site", "--out", tmp_path / "odds"]
    subprocess.run([*command, "--pyodide", pyodide, "--rules", rules], check=True)
    with hosted(tmp_path / "odds") as host:
        hand = InHand.open(phone, host, "calculator=one_ring.hit&loss=9").settled()
        # Two dice and the Feat die reach 12 on 7 throws of 12, and that saves 3.
        expect(hand.advice).to_contain_text(says("Brace", 1.75))
        hand = InHand.open(phone, host, "calculator=duel").settled()
        expect(hand.headline).to_contain_text("80.4%")


@pytest.mark.slow
def test_a_users_own_game_is_played_from_a_party_file(pyodide, phone, tmp_path):
    (tmp_path / "party.csv").write_bytes(test_own_game.PARTY)
    more = "--pyodide", pyodide, "--rules", test_own_game.FILE, "--party", tmp_path / "party.csv"
    command = [sys.executable, "-m", "rules_explorer", "site", "--out", tmp_path / "odds", *more]
    subprocess.run(command, check=True)
    with hosted(tmp_path / "odds") as host:
        hand = InHand.open(phone, host)
        hand.play_as("Hal")
        hand.ready().settled()
        hand.root.locator("select[data-of=foe]:visible").first.select_option(label="Bog lurker")
        expect(hand.advice).to_contain_text("Who strikes first?")
        hand.settled().root.locator("[data-ask=begin]").first.tap()
        expect(hand.headline).to_contain_text("stance")
        hand.report("Miss")
        expect(hand.headline).to_contain_text("Bog lurker attacks")
        hand.report("Miss")
        expect(hand.headline).to_contain_text("Bog lurker attacks again")  # its Might is 2
        hand.report("Miss")
        expect(hand.headline).to_contain_text("stance")
        hand.report("Hit with 1 T, Feat die 9", "Heavy blow")  # 5 + Strength 6, of 7 Endurance
        expect(hand.headline).to_have_text("You have won.")
