"""The views that try a house rule on the table's own heroes."""

import json

import pytest

from rules_explorer import calculate
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.characters.character import FOE, Character
from rules_explorer.export.downloads import rule_download
from rules_explorer.page.links import from_query, rule_query, to_query
from rules_explorer.page.party import Party, roster_of
from rules_explorer.page.workspace import Workspace
from rules_explorer.words import percent
from tests.page.panels import ON_SCREEN_ONLY, drawn, on_page, text_of

AL = Character("*Al* | <b>", "one_ring", {"athletics": 4, "armor": 1})
WARG = Character("Warg", "one_ring", {"foe_endurance": 10, "damage": 6}, role=FOE)


def cells(panel):
    return {(row["row"], row["column"]): row["short"] for row in panel.chart.data["rows"]}


def test_the_text_hurts_the_hero_in_ten_of_the_example_fights():
    assert "It is worse in 10 of 16 fights." in text_of(drawn("one_ring.fight", "house_rule"))


def test_your_own_heroes_are_tried_under_the_book_the_text_and_your_rule():
    panel = drawn("one_ring.fight", "house_rule", party=[AL, WARG], knockback_tn=4)
    text, yours = (
        calculate("one_ring.fight", character=AL, foe=WARG, knockback_tn=tn).figures
        for tn in (10, 4)
    )
    wins = {"The book": text["book"], "v0.9": text["v09"], "v1.0": text["v10"]}
    assert cells(panel) == {
        (f"{AL.name} / Warg", rule_set): percent(figures["win"])
        for rule_set, figures in (wins | {"Your rule": yours["v10"]}).items()
    }
    assert "<b> " not in panel.lead + panel.notes


def test_the_duel_sets_the_house_page_beside_the_fourth_edition():
    panel = drawn("gurps.duel", "house_rule", ON_SCREEN_ONLY)
    assert cells(panel)["The hero on screen / The foe on screen", "The house page"] == "54.8%"
    fourth = calculate("gurps.duel", edition="4e").course["best"]["rounds"]
    assert f"rounds, from {float(fourth):.2f}." in text_of(panel)


def test_kloanes_rules_are_tried_alone_and_together():
    shown = list(cells(drawn("kloane.fight", "house_rule", ON_SCREEN_ONLY, foes=10)).values())
    assert shown[1:] == ["14.3%", "2.1%", "70.9%"]


def test_a_hero_is_the_favorite_against_so_many_and_no_more():
    panel = drawn("kloane.fight", "house_rule", ON_SCREEN_ONLY | {"show": "crowd"})
    for most, option in zip(
        cells(panel).values(), ("neither", "mob", "cleave", "both"), strict=True
    ):
        wins = [
            calculate("kloane.fight", foes=int(most) + n).figures[option]["win"] for n in (0, 1)
        ]
        assert wins[0] > 0.5 >= wins[1]


def test_knockback_is_nearly_dead_for_the_default_hero():
    panel = drawn("one_ring.fight", "options", ON_SCREEN_ONLY)
    rows = {choice: (share, loss) for _, _, choice, share, loss in list(panel.rows())[1:]}
    wins = calculate("one_ring.fight").figures
    assert (
        0 < float(rows["Knockback"][1]) <= wins["v10"]["win"] - wins["always_absorb"]["win"] + 1e-9
    )
    assert sum(float(share) for share, _ in rows.values()) == pytest.approx(1)
    assert "Knockback 1.1% 0.1 points Nearly dead" in text_of(panel)


def test_a_free_and_easy_knockback_is_always_right_and_leaves_the_others_dead():
    free = {"success_keeps_balance": True, "failure_keeps_balance": True, "knockback_tn": 0}
    panel = drawn("one_ring.fight", "options", ON_SCREEN_ONLY, armor=0, athletics=6, **free)
    assert "Always right" in text_of(panel)
    assert "Stand 0% nothing Dead" in text_of(panel)


def test_a_search_waits_to_be_asked_and_its_best_is_applied_with_one_change():
    settings = ON_SCREEN_ONLY | {"goal": "target", "target_value": 90, "dial_1": "absorb_saves"}
    assert "Search 5 settings over 1 fight" in text_of(drawn("one_ring.fight", "find", settings))
    panel = drawn("one_ring.fight", "find", settings | {"searching": True})
    assert panel.notes.partition('data-ask="apply"')[2].startswith(
        ' data-value="absorb_saves=three_quarters"'
    )
    workspace = Workspace(CALCULATORS["one_ring.fight"], Party())
    workspace.edit("athletics", 5)
    workspace.apply({"absorb_saves": "three_quarters", "knockback_tn": "8"})
    assert workspace.setup.rulings == {"absorb_saves": "three_quarters", "knockback_tn": 8}
    workspace.go_back_to_the_text()
    assert (workspace.setup.rulings, workspace.on_screen["athletics"]) == ({}, 5)


def test_a_page_refuses_a_search_that_is_too_large_before_it_starts():
    dials = {"dial_1": "knockback_tn", "dial_2": "absorb_tn", "dial_3": "absorb_saves"}
    told = text_of(drawn("one_ring.fight", "find", dials | {"reach": "all"}))
    assert "Try fewer values" in told
    assert "Search" not in told


def test_a_lineup_leaves_out_names_that_the_party_does_not_have():
    settings = {"heroes": json.dumps(["Nobody", "Hobbit"]), "against": json.dumps(["Troll"])}
    assert {row for row, _ in cells(drawn("one_ring.fight", "house_rule", settings))} == {
        "Hobbit / Troll"
    }


def test_the_group_gets_the_rule_in_words_its_table_and_a_link():
    setup = on_page("one_ring.fight", "share", party=[AL, WARG], absorb_saves="third", athletics=5)
    query = rule_query(setup)
    markdown, page = (
        rule_download(setup.scene(setup.odds()), kind, f"http://localhost/?{query}")[-1].decode()
        for kind in ("md", "html")
    )
    win = calculate("one_ring.fight", character=AL, foe=WARG, absorb_saves="third").figures["v10"]
    assert r"| \*Al\* \| \<b\> | Warg |" in markdown
    assert "*Al* | &lt;b&gt;" in page
    assert all("saves a third" in each and percent(win["win"]) in each for each in (markdown, page))
    assert f"(<http://localhost/?{query}>)" in markdown
    assert from_query(query, None)[0].values == {"absorb_saves": "third"}


def test_the_summary_says_where_the_answer_turns_on_company():
    troll = {**ON_SCREEN_ONLY, "against": json.dumps(["Troll"])}
    alone, together = (
        drawn("one_ring.fight", "house_rule", troll | {"with_allies": on}) for on in (False, True)
    )
    fight = "The hero on screen / Troll"
    assert [cells(alone)[fight, rules] for rules in ("The book", "v1.0")] == ["27.0%", "28.8%"]
    assert [cells(together)[fight, rules] for rules in ("The book", "v1.0")] == ["98.1%", "91.0%"]
    for panel in alone, together:
        assert (
            "The hero on screen when fighting alone, but hurts The hero on screen in company"
            in text_of(panel)
        )
    assert "turns on" not in text_of(drawn("kloane.fight", "house_rule", ON_SCREEN_ONLY))


def test_an_ally_takes_the_numbers_of_a_party_member():
    bo = Character("Bo", "one_ring", {"skill": 5, "weapon_damage": 8, "stance": "forward"})
    workspace = Workspace(CALCULATORS["one_ring.fight"], Party(roster_of([AL, bo])))
    workspace.edit("ally_edge", 7)
    workspace.take_as_an_ally("Bo")
    theirs = {"allies": 1, "ally_skill": 5, "ally_damage": 8, "ally_stance": "forward"}
    assert workspace.setup.game.off_default(workspace.setup.values) == theirs
    workspace.undo()
    assert workspace.setup.game.off_default(workspace.setup.values) == {"ally_edge": 7}


def test_a_weight_ratio_that_was_set_to_one_stays_so_in_a_link():
    workspace = Workspace(CALCULATORS["gurps.duel"], Party())
    workspace.edit("weapon_weight", 2)
    workspace.edit("foe_weapon_weight", 9)
    assert workspace.on_screen["weight_ratio"] == 4.5
    workspace.edit("weight_ratio", 1)
    linked, _ = from_query(to_query(workspace.setup), workspace.setup.calculator)
    assert workspace.on_screen["weight_ratio"] == linked.given().weight_ratio == 1
