"""The searches, against working out every lineup."""

from itertools import permutations, product

import pytest

from rules_explorer import BadInput, battle
from rules_explorer.battles import search
from rules_explorer.fight.played.tally import Trials
from tests.saying import says

WEAK = {"name": "Pip", "hp": 6, "ac": 12, "damage": "1d6"}
MIDDLING = {"name": "Ada", "hp": 10, "ac": 14, "damage": "1d8+1"}
STRONG = {"name": "Bors", "hp": 16, "ac": 18}
BOSS = {"name": "Boss", "foes": 1, "foe_hp": 14, "foe_bonus": 5, "foe_damage": "1d8"}
THUG = {"name": "Thug", "foes": 1, "foe_hp": 5}


def risk(lineup, figure="all_stand", game="kloane", option="both", **table):
    return 1 - battle(game, lineup, **table).figures[option][figure]


def count(lineup, name):
    return sum(g["foes"] for _, groups in lineup for g in groups if g["name"] == name)


@pytest.mark.slow
def test_who_takes_whom_finds_the_best_of_every_lineup():
    heroes, everyone = (WEAK, MIDDLING, STRONG), []
    for boss, thug, order in product(heroes, heroes, permutations(heroes)):
        everyone.append([(h, [BOSS] * (h is boss) + [THUG] * (h is thug)) for h in order])
    risks = sorted(map(risk, everyone))
    found = battle("kloane", [(WEAK, [BOSS]), (MIDDLING, [THUG]), (STRONG, [])]).who_takes_whom()
    assert risk(found.best.lineup) <= risks[0] + 0.001 < risks[-1] - 0.3
    for lineup, listed in found:
        assert listed == pytest.approx(risk(lineup), abs=1e-9)
        assert (count(lineup, "Boss"), count(lineup, "Thug")) == (1, 1)


@pytest.mark.slow
def test_it_finds_the_knight_who_defends_everyone():
    mob = THUG | {"foes": 9}
    lineup = [(WEAK, [mob]), (MIDDLING, [mob]), (STRONG | {"hp": 40}, [mob])]
    best = battle("kloane", lineup).who_takes_whom().best.lineup
    assert [count([each], "Thug") for each in best if each[0]["name"] == "Bors"] == [27]


def test_the_partys_loss_and_the_first_fall_can_want_different_lineups():
    """The decoy always falls, but buys a round against a foe who fells anyone at a blow."""
    decoy, archer = WEAK | {"hp": 1, "ac": 5, "damage": "1"}, STRONG | {"hp": 1, "ac": 12}
    answer = battle("kloane", [(archer, [BOSS]), (decoy, [])])
    by_fall, by_loss = (answer.who_takes_whom(by) for by in ("fall", "loss"))
    holders = [[h["name"] for h, foes in each.best.lineup if foes] for each in (by_fall, by_loss)]
    assert holders == [["Bors"], ["Pip"]]
    for lineup, listed in by_loss:
        assert listed == pytest.approx(risk(lineup, "party_wins"))
    with pytest.raises(BadInput, match="by='lose' is not allowed"):
        answer.who_takes_whom("lose")


def test_the_verdicts_advice_has_the_figure_of_the_lineup_that_it_names():
    told = battle("kloane", [(WEAK, [BOSS]), (STRONG, [])]).verdict()
    after = risk([(WEAK, []), (STRONG, [BOSS])])
    assert says("Give Boss to Bors", "someone falls").search(told)
    assert f"({after:.1%})" in told.partition("Give")[2]
    assert "Give" not in battle("kloane", [(WEAK, []), (STRONG, [BOSS])]).verdict()


def test_it_puts_the_helpers_in_forward_stance():
    def party(stance):
        helpers = [({"name": n, "skill": 2, "endurance": 9, "stance": stance}, []) for n in "AB"]
        return [({"stance": "rearward", "endurance": 30}, [{"foe_endurance": 60}]), *helpers]

    loses = risk(party("forward"), "party_wins", "one_ring", "v10")
    advice = battle("one_ring", party("defensive")).verdict().partition("Put ")[2]
    assert advice.startswith("the two helpers in forward stance, and the party seldom loses")
    assert f"(about {loses:.0%})" in advice


@pytest.mark.slow
def test_it_sets_a_guard_who_keeps_his_friend_when_the_order_changes():
    frail = {
        "name": "Seer",
        "hp": 4,
        "speed": 3,
        "weapon": "none",
        "shield_skill": 0,
        "weapon_damage": "4d",
    }
    fencer = {
        "name": "Blade",
        "hp": 1,
        "dr": 0,
        "weapon_skill": 22,
        "weapon": "fencing",
        "perk": True,
    }
    fencer |= {"weapon_damage": "1d-4", "can_retreat": False}
    found = battle(
        "gurps", [(frail, [{"damage": "2d", "foe_hp": 8}]), (fencer, [])]
    ).who_takes_whom()
    for lineup, _ in found:
        for hero, _ in lineup:
            assert not hero.get("guards") or lineup[hero["guards"] - 1][0] is not hero
    assert any(hero.get("guards") for hero, _ in found.best.lineup)


def test_a_rearward_hero_is_handed_no_foes_and_keeps_those_who_shoot_at_him():
    archer = {"name": "Archer", "stance": "rearward", "armor": 6, "parry": 9, "endurance": 12}
    foes = [{"name": name, "foe_endurance": 5} for name in ("Bowman", "Orc")]
    lineup = [(archer, foes[:1]), ({"endurance": 5}, foes[1:]), ({"endurance": 9}, [])]
    for each, _ in battle("one_ring", lineup).who_takes_whom():
        assert [[g["name"] for g in gs] for h, gs in each if h["name"] == "Archer"] == [["Bowman"]]


def test_a_search_stops_when_its_work_is_spent_and_says_so(monkeypatch):
    played, play = [], Trials.played
    monkeypatch.setattr(Trials, "played", lambda s, *asked: played.append(asked) or play(s, *asked))
    monkeypatch.setattr(search, "_TO_SEARCH", 1_000_000)
    found = battle("kloane", [(h, [BOSS, THUG]) for h in (WEAK, MIDDLING, STRONG)]).who_takes_whom()
    assert 1 < found.tried < len(played) < 15
    assert "all that it had time for" in " ".join(repr(found).split())


@pytest.mark.slow
@pytest.mark.parametrize(("start", "target"), [(1, 0.5), (7, 0.35)])
def test_how_many_is_the_number_nearest_to_the_risk_when_they_are_handed_out_well(start, target):
    def dealt(*shares):
        pairs = zip((MIDDLING, WEAK), shares, strict=True)
        return [(hero, [THUG | {"foes": n}] * (n > 0)) for hero, n in pairs]

    def least_risk(number):
        ways = ((number + 1) // 2, number // 2), (number, 0), (0, number)
        return min(risk(dealt(*each)) for each in ways)

    nearest = min(range(1, 12), key=lambda number: abs(least_risk(number) - target))
    found = battle("kloane", dealt((start + 1) // 2, start // 2)).how_many("Thug", target)
    assert 1 < nearest < 11
    assert count(found.best.lineup, "Thug") == nearest != start


def test_how_many_goes_past_a_groups_cap_and_changes_only_its_own_encounter():
    rat = {
        "name": "Rat",
        "foe_endurance": 1,
        "foe_skill": 1,
        "damage": 1,
        "attribute_level": 1,
        "edge": 11,
    }
    answer = battle(
        "one_ring", [({"endurance": 45}, [{"name": "Orc", "foe_endurance": 3}])], then=[[[rat]]]
    )
    best = answer.how_many("Rat", 0.5, by="loss").best
    ((groups,),) = best.inputs["then"]
    assert next(each["foes"] for each in groups) == 8 < sum(each["foes"] for each in groups)
    assert best.lineup == answer.lineup
    assert best.figures["v10"]["party_wins"] == pytest.approx(0.5, abs=0.1)


def test_how_many_says_when_the_target_cannot_be_reached():
    def told(lineup, target):
        return " ".join(repr(battle("kloane", lineup).how_many("Thug", target)).split())

    assert told([(WEAK, [BOSS, THUG])], 0.1).startswith(
        "10% cannot be reached: even with only Thug,"
    )
    giant = STRONG | {"hp": 60, "ac": 28, "damage": "4d8+9"}
    assert told([(giant, [THUG])], 0.5).startswith("50% cannot be reached: even with Thug (×60)")


def test_how_many_brings_in_a_new_foe_and_refuses_a_percentage():
    answer = battle("kloane", [(STRONG, [THUG])])
    ((_, groups),) = answer.how_many("Ten troopers", 0.2).best.lineup
    assert [group["name"] for group in groups] == ["Thug", "Ten troopers"]
    with pytest.raises(BadInput, match="risk=20 is not allowed: give a chance between 0 and 1"):
        answer.how_many("Thug", 20)


def test_advice_that_throws_a_hero_away_says_so():
    decoy, archer = WEAK | {"hp": 1, "ac": 5, "damage": "1"}, STRONG | {"hp": 1, "ac": 12}
    falls = risk([(archer, []), (decoy, [BOSS])])
    advice = battle("kloane", [(archer, [BOSS]), (decoy, [])]).verdict().partition("Give Boss")[2]
    assert f"but the risk of a fall rises to {falls:.1%}" in advice
