from dataclasses import replace

import pytest
from hypothesis import strategies as st

from rules_explorer import BadInput
from rules_explorer.battles.request import requested
from rules_explorer.catalog.games import CALCULATORS, GAMES
from rules_explorer.page import hosting, keepsake
from rules_explorer.page.links import from_query, identity_of, to_query
from rules_explorer.page.setup import Setup
from rules_explorer.page.tabs.catalog import settings_of, tabs_of
from rules_explorer.page.tabs.tab import Pin
from tests.characters import sheets
from tests.play.phone import Phone
from tests.seeded import seeded_inputs
from tests.tiers import fuzzed

HIT = CALCULATORS["one_ring.hit"]

# Users keep links like this one. It must open, whole, in every later release.
FORMAT_1 = (
    "v=1&calculator=gurps.attack&character=%3Cb%3EAl%3C%2Fb%3E&foe=Three+bandits&view=sweep"
    "&speed=6.25&damage=1d%2B2&unseen=true&ht=12&aim=stay_up&across=dr&figure=falls"
    "&pin=name%3DA%253A%2B%253D1%252B1%26dr%3D4"
)


def test_a_stored_link_opens_whole():
    state = Setup(
        CALCULATORS["gurps.attack"],
        {"speed": 6.25, "damage": "1d+2", "unseen": True, "ht": 12},
        "sweep",
        {"aim": "stay_up", "across": "dr", "figure": "falls"},
        "<b>Al</b>",
        "Three bandits",
        (Pin("A: =1+1", {"dr": 4}),),
    )
    assert from_query(FORMAT_1, HIT) == (state, [])
    assert identity_of(state) == FORMAT_1.replace("+", "%20").replace("%2B%25", "%2520%25")
    assert from_query(f"v=2{FORMAT_1[3:]}&link-end=1", HIT) == (state, [])


@pytest.mark.parametrize("name", CALCULATORS)
def test_any_state_survives_its_link(name):
    calculator = CALCULATORS[name]
    views = list(tabs_of(calculator).values())
    for view, inputs in zip(views, seeded_inputs(name, len(views)), strict=True):
        chosen = {each.name: each.values(None)[-1] for each in settings_of(calculator, view)}
        state = Setup(
            calculator,
            inputs,
            view.name,
            chosen,
            "Þóra & =1+1",
            pins=(Pin("A: Þóra & =1+1", inputs),),
        )
        assert from_query(to_query(state), HIT) == (state, [])


def test_a_bad_part_is_reported_and_the_rest_loads():
    state, problems = from_query(
        "?armor=99&helm=2&armour=1&view=pie&token=secret&utm_source=x", HIT
    )
    assert state.values == {"helm": 2}
    assert len(problems) == 3
    assert "“Armor dice” = 99" in problems[1]
    assert "secret" not in f"{problems}{to_query(state)}"


KEYS = st.sampled_from(
    ["v", "calculator", "view", "pin", "hp", "hp_lost", "foes", "damage", "aim", "seed"]
)
TEXTS = st.sampled_from([*CALCULATORS, "0", "25", "500", "nan", "1e9", "map", "hp%3D0", "9d9999"])


@fuzzed(
    400, st.lists(st.tuples(KEYS | st.text(max_size=4), TEXTS | st.text(max_size=9)), max_size=7)
)
def test_any_link_ends_in_a_usable_state(pairs):
    state, problems = from_query("&".join([*map("=".join, pairs), "link-end=1"]), HIT)
    assert state.given()[state.calculator.inputs[0].name] is not None
    assert state.view in tabs_of(state.calculator).values()
    assert all("\n" not in problem for problem in problems)


@pytest.mark.parametrize(
    ("address", "spec"),
    [
        ("ann/odds", "gh/ann/odds"),
        ("https://github.com/ann/odds.js.git", "gh/ann/odds.js"),
        ("git@github.com:ann/odds.git", "gh/ann/odds"),
        ("https://gitlab.com/club/games/odds/", "gl/club%2Fgames%2Fodds"),
        ("https://codeberg.org/ann/odds", "git/https%3A%2F%2Fcodeberg.org%2Fann%2Fodds"),
    ],
)
def test_binder_addresses(address, spec):
    assert hosting.launch_address(address) == f"https://mybinder.org/v2/{spec}/HEAD"


@pytest.mark.parametrize(
    "address", ["odds", "", "ann/odds/tree/main", "https://me:secret@github.com/a/b"]
)
def test_what_is_no_repository_is_refused(address):
    with pytest.raises(BadInput, match="owner/name"):
        hosting.launch_address(address)


def a_large_battle():
    """Six heroes and twelve kinds of foe, each with a whole sheet of its own."""
    knight = sheets.read(sheets.knight())

    def another(n):
        own = {"hp": 10 + n, "st": 9 + n % 5, "speed": 5.25 + n / 2, "weapon_damage": f"2d+{n}"}
        return replace(knight, name=f"Ser Wren the {n}th", inputs={**knight.inputs, **own})

    lineup = [(another(n), [another(6 + n), another(12 + n)]) for n in range(6)]
    posts = requested(GAMES["gurps"], lineup, {}).lineup
    return Setup(CALCULATORS["gurps.duel"], {"edition": "4e"}, "battle", lineup=posts)


def test_a_large_battles_link_fits_a_chat_message():
    battle = a_large_battle()
    query = to_query(battle)
    assert len(query) < 1_500
    opened, problems = from_query(query, HIT)
    assert (identity_of(opened), problems) == (identity_of(battle), [])
    assert opened.scenario.caveats == battle.scenario.caveats


@pytest.mark.parametrize(
    "query",
    [
        to_query(a_large_battle()),
        to_query(Setup(HIT, {"armor": 4, "endurance": 25})),
        keepsake.query_for(sheets.read(sheets.knight())),
    ],
    ids=["battle", "question", "character"],
)
def test_a_link_that_is_cut_anywhere_opens_nothing_and_says_so(query):
    for length in range(1, len(query)):
        with pytest.raises(BadInput, match="cut short"):
            from_query(query[:length], HIT)
    phone = Phone(query[:-20])
    assert "cut short" in phone.text("notices")
    assert phone.stages[0]["place"] == "home"


def test_a_packed_link_notices_a_piece_that_is_gone_from_its_middle():
    query = to_query(a_large_battle())
    with pytest.raises(BadInput, match="cut short"):
        from_query(query[:300] + query[340:], HIT)
