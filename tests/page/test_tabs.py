import json
import re
from fractions import Fraction
from itertools import product
from random import Random
from xml.etree import ElementTree

import altair as alt
import pytest

from rules_explorer import calculate
from rules_explorer.analysis.comparisons import changes
from rules_explorer.analysis.samples import best_options
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.charts import palette
from rules_explorer.export.downloads import picture
from rules_explorer.page.setup import Setup
from rules_explorer.page.tabs.catalog import settings_of, tabs_of
from rules_explorer.page.tabs.tab import Pin
from rules_explorer.question.odds import Odds
from tests.page.panels import ON_SCREEN_ONLY, drawn, text_of
from tests.saying import says
from tests.seeded import FIGHTS, seeded_inputs
from tests.tiers import release, slow


def assert_draws(name, tab, settings, inputs):
    panel = drawn(name, tab, settings, **inputs)
    assert text_of(panel), (tab, settings, inputs)
    if panel.rows:
        assert len({len(row) for row in panel.rows()}) == 1, (tab, settings, inputs)
    if panel.chart:
        json.dumps(panel.chart.data, allow_nan=False)
        colors = {row.get("color", palette.BLANK) for row in panel.chart.data["rows"]}
        assert all(re.fullmatch("#[0-9a-f]{6}(26)?", color) for color in colors), (settings, inputs)


@pytest.mark.parametrize("corners", [1, slow(3), release(40)])
@pytest.mark.parametrize("name", CALCULATORS)
def test_every_tab_draws_at_seeded_corners_with_seeded_settings(name, corners):
    calculator, dice = CALCULATORS[name], Random(corners)
    count = max(corners // 2, 1) if name in FIGHTS else corners
    for inputs, tab in product(
        seeded_inputs(name, count, corners=True), tabs_of(calculator).values()
    ):
        settings = {e.name: dice.choice(e.values(None)) for e in settings_of(calculator, tab)}
        if tab.is_workshop:  # on the seeded fight alone, and with a small search
            settings |= ON_SCREEN_ONLY | {"reach": "2", "dial_2": "none", "dial_3": "none"}
        assert_draws(name, tab.name, settings, inputs)


UNWINNABLE = {"endurance": 3, "stance": "forward", "parry": 2, "foe_favored": True}


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("one_ring.fight", UNWINNABLE | {"attribute_level": 5, "first": "foes"}),
        ("one_ring.choice", {"endurance": 1}),
        ("gurps.duel", {"hp_lost": 24}),
        ("gurps.duel", {"attack_skill": 3}),
        ("gurps.duel", {"dr": 50, "foe_dr": 50}),
        ("gurps.round", {"attack_skill": 3}),
        ("gurps.round", {"direction": "surprise"}),
        ("gurps.defense", {"direction": "surprise"}),
    ],
    ids=str,
)
def test_every_tab_draws_where_there_is_nothing_to_win_or_to_choose(name, inputs):
    for tab in tabs_of(CALCULATORS[name]):
        assert_draws(name, tab, ON_SCREEN_ONLY | {"searching": True, "reach": "2"}, inputs)


def test_scores_below_zero_are_swept_and_mapped():
    settings = {"figure": "score", "across": "weapon"}
    assert_draws("gurps.defense", "sweep", settings, {"modifier": -10})
    assert_draws("gurps.defense", "map", {"color": "score", "down": "hp"}, {"modifier": -10})
    rows = drawn("gurps.defense", "sweep", settings, modifier=-10).chart.data["rows"]
    assert {row["text"] for row in rows if row["row"] == "Dodge"} == {"−2"}


@pytest.mark.parametrize("view", ["odds", "sweep", "map", "distribution", "working"])
def test_each_kind_of_chart_is_valid_and_exports(view):
    chart = drawn("one_ring.hit", view).chart
    alt.LayerChart.from_dict(chart.spec, validate=True)
    svg = ElementTree.fromstring(picture(chart, "<b>Al</b>", "svg"))
    texts = list(svg.itertext())
    assert "<b>Al</b>" in texts
    assert chart.legend[0].label in texts
    assert view != "odds" or "Halved 35.8%" in texts


def test_the_bars_are_the_chances():
    rows = drawn("one_ring.hit", "odds").chart.data["rows"]
    widths = [row["end"] - row["start"] for row in rows if row["bar"] == "Absorb"]
    assert widths == pytest.approx([103 / 288, 1 - 103 / 288 - 181 / 2592, 181 / 2592])


def test_a_forbidden_option_stays_in_view_with_its_reason():
    panel = drawn("one_ring.hit", "odds", armor_damaged=True)
    assert "Absorb Damaged armor cannot absorb." in text_of(panel)
    assert panel.chart.data["rows"][-1]["long"] == "Damaged armor cannot absorb."


def test_gurps_sweeps_every_defense_against_every_footwork():
    cells = {
        (row["row"], row["column"]): row["text"]
        for row in drawn("gurps.defense", "sweep").chart.data["rows"]
    }
    assert len(cells) == 4 * 5
    assert (cells["Dodge", "Retreat"], cells["Parry", "Slip"]) == ("62.5%", "9.3%")


@pytest.mark.parametrize("name", ["gurps.defense", "gurps.attack"])
def test_staying_and_retreating_stand_side_by_side(name):
    def titles(**inputs):
        rows = drawn(name, "", **inputs).chart.data["rows"]
        return [row["title"] for row in rows if row["bar"] == "Dodge" and row["title"]]

    assert titles() == ["Dodge", "… with a retreat"]
    assert titles(attack="missile") == ["Dodge", "… with a drop"]
    assert titles(can_retreat=False) == ["Dodge"]


def test_the_choices_map_has_the_blow_entered_and_marks_where_you_are():
    rows = drawn("one_ring.choice", "map", endurance=9, loss=11).chart.data["rows"]
    assert {row["row"] for row in rows} == {"5", "9", "11", "13"}
    (here,) = (row for row in rows if row["current"])
    win = calculate("one_ring.choice", endurance=9, loss=11).figures["absorb"]["win"]
    assert (here["column"], here["row"]) == ("9", "11")
    assert here["meaning"].startswith(f"Absorb ({float(win):.1%})")


def test_a_sweep_marks_where_the_lead_changes():
    panel = drawn("kloane.two_fisted", "sweep", {"figure": "damage"})
    assert [row["x"] for row in panel.chart.data["crossings"]] == [21, 22]
    assert panel.chart.data["now"] == [{"x": 12}]


def test_the_map_names_the_best_option():
    rows = drawn("one_ring.hit", "map", {"aim": "lose_least"}).chart.data["rows"]
    cells = {(r["row"], r["column"]): r for r in rows}
    assert (cells["5", "16"]["meaning"], cells["1", "16"]["meaning"]) == ("Absorb", "Knockback")
    assert [place for place, cell in cells.items() if cell["current"]] == [("3", "14")]


def best_by_sorting(odds, aim):
    signs = {name: odds.calculator.figure(name).sign or 1 for name in aim.figures}
    merits = {o: [s * odds.figures[o.name][f] for f, s in signs.items()] for o in odds.contenders}
    return [option for option in merits if merits[option] == max(merits.values())]


@pytest.mark.parametrize("name", [name for name in CALCULATORS if name not in FIGHTS])
def test_the_map_and_the_verdict_pick_the_best_on_every_figure_in_turn(name):
    calculator = CALCULATORS[name]
    for inputs in seeded_inputs(name, 12, corners=True):
        odds = Odds(calculator, Setup(calculator, inputs).given())
        for aim in calculator.aims:
            best = [option.name for option in best_by_sorting(odds, aim)]
            assert list(best_options(calculator, odds.given, aim)) == best, inputs
            assert [option.name for option in odds.best(aim)] == best, inputs


def test_at_least_the_tn_is_the_chance_of_success():
    rows = drawn("one_ring.roll", "distribution", {"reading": "at_least"}).chart.data["rows"]
    assert {row["x"]: row["top"] for row in rows}["14"] == pytest.approx(181 / 432)


def test_the_rules_view_offers_the_other_reading_of_a_slip():
    panel = drawn("gurps.defense", "rules")
    assert "probably a slip" in text_of(panel)
    assert says("Parry", "16.2%", "50.0%", "+33.8").search(text_of(panel))
    assert 'data-set="edition=4e"' in panel.notes
    assert "Flails" not in text_of(panel)
    assert "Flails" in text_of(drawn("gurps.defense", "rules", attack="flail"))


def test_the_rules_view_states_the_reading_in_force_and_every_change():
    told = text_of(drawn("one_ring.fight", "rules", lost_turns_stack=True, foes=2, athletics=5))
    assert "Lost turns your table's reading Each time that you go off balance costs" in told
    assert "Not in force: Going off balance twice" in told
    ripostes = text_of(drawn("gurps.riposte", "rules", weapon_skill=28))
    assert all(f"Riposte at −{penalty}: then allowed" in ripostes for penalty in (7, 8, 9))


def test_a_reading_that_is_too_large_to_solve_is_not_called_forbidden():
    large = {"foes": 4, "foe_endurance": 90, "endurance": 45, "damage": 1, "weapon_damage": 1}
    fight = CALCULATORS["one_ring.fight"]
    small, other = (
        Setup(fight).given(),
        Setup(fight, large | {"hold_out": 10, "lost_turns_stack": True}).given(),
    )
    assert changes(fight, small, other, fight.aim()) is None


def test_every_switch_states_its_other_reading():
    notes = {note for calculator in CALCULATORS.values() for note in calculator.notes}
    assert all(bool(note.switch) == bool(note.otherwise) for note in notes)


def test_the_map_finds_a_second_input_when_both_are_the_same():
    panel = drawn("one_ring.hit", "map", {"across": "armor"})
    assert panel.chart.data["rows"][0]["tip"].startswith("Armor dice 0, Weapon's Injury")


def test_an_export_has_every_worded_heading_whole():
    chart = drawn("gurps.defense", "sweep", {"across": "attack"}).chart
    words = " ".join(" ".join(ElementTree.fromstring(picture(chart, "", "svg")).itertext()).split())
    assert all(
        label in words for label in CALCULATORS["gurps.defense"].input("attack").choices.values()
    )


def test_pins_are_compared():
    panel = drawn("gurps.defense", "compare", pins=(Pin("A: <b>Al</b>", {}),), speed=6)
    assert "<b>Al" not in panel.notes
    assert "Dodge 25.9% 37.5% +11.6 points" in text_of(panel)
    assert "Basic Speed 5.5 6" in text_of(panel)


def test_text_on_every_color_has_enough_contrast():
    def luminance(color):
        channels = [byte / 255 for byte in bytes.fromhex(color[1:])]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    def contrast(first, second):
        return max(luminance(first) / luminance(second), luminance(second) / luminance(first))

    hues = [palette.hue(index) for index in range(8)]
    shades = [palette.shade(float(Fraction(n, 50))) for n in range(-50, 51)]
    assert (
        min(contrast(c, palette.ink(c)) for c in (*hues, *palette.TONES.values(), *shades)) >= 4.5
    )
    assert min(contrast(hue, page) for hue in hues for page in ("#ffffff", "#111111")) >= 3
