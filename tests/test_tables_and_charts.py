from fractions import Fraction
from xml.etree import ElementTree

import altair as alt
import pytest
import vl_convert

from rules_explorer import BadInput, Dice, calculate, sweep
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.page.tabs.catalog import tabs_of


def words_of(chart):
    svg = vl_convert.vegalite_to_svg(chart.to_dict(validate=True))
    return set(ElementTree.fromstring(svg).itertext())


@pytest.mark.parametrize("exact", [False, True])
def test_an_answers_table_is_a_sweeps(exact):
    table = calculate("gurps.attack", dr=4).table(exact=exact)
    assert table.equals(sweep("gurps.attack", dr=4, exact=exact))


def test_an_amount_is_dice():
    damage = calculate("kloane.outnumbered").distribution("mob", "damage")
    assert damage == Dice({0: 12 * 6, **dict.fromkeys(range(1, 7), 8)})  # 13 or more hits
    with pytest.raises(BadInput, match="Allowed: damage"):
        calculate("kloane.outnumbered").distribution("mob", "hit")


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name == "one_ring.hit" else pytest.mark.slow)
        for name in CALCULATORS
    ],
)
def test_every_chart_is_valid_and_has_its_title(name):
    # Someone who is unhurt rolls nothing to fight on, and so has no distribution.
    # A Knight has a choice to map only where he may be disarmed.
    inputs = {
        "gurps.survival": {"hp_lost": 13},
        "kloane.fight": {"disarming": True, "move_small_objects": True},
    }
    answer = calculate(name, **inputs.get(name, {}))
    for view in (view for view in tabs_of(CALCULATORS[name]).values() if view.has_chart):
        try:
            chart = answer.chart(view.name)
        except BadInput as error:
            assert "has no chart here" in str(error)
            assert view.name in ("working", "roll")
        else:
            assert len(chart.data)
            assert CALCULATORS[name].question in words_of(chart)


def test_a_chart_has_readable_data_and_can_be_layered_and_restyled():
    chart = calculate("one_ring.hit").chart()
    chances = chart.data.set_index(["option", "result"])["chance"]
    assert chances["Absorb", "Halved"] == float(Fraction(103, 288))
    evens = alt.Chart().mark_rule().encode(x=alt.datum(0.5))
    layered = (chart + evens).properties(title="Mine").configure_axis(grid=False)
    assert {"Mine", "Halved", "Absorb"} <= words_of(layered)


def test_settings_are_those_of_a_link():
    chart = calculate("one_ring.roll", dice=3).chart("sweep", across="tn", figure="success")
    assert chart.data.set_index("at")["value"][14] == pytest.approx(0.6946, abs=5e-4)  # nlegrand
    with pytest.raises(BadInput, match="Did you mean 'across'"):
        calculate("one_ring.roll").chart("sweep", acros="tn")
    with pytest.raises(BadInput, match="Unknown chart 'rules'"):
        calculate("one_ring.roll").chart("rules")


def test_dice_have_a_chart():
    assert {"2d6", "Mean 7", "12"} <= words_of(Dice("2d6").chart())
