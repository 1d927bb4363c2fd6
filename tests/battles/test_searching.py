"""The searches, against solving every lineup."""

import re
from itertools import permutations, product

import pytest

from rules_explorer import BadInput, battle

WEAK = {"name": "Pip", "hp": 6, "ac": 12, "damage": "1d6"}
MIDDLING = {"name": "Ada", "hp": 10, "ac": 14, "damage": "1d8+1"}
STRONG = {"name": "Bors", "hp": 16, "ac": 18}
BOSS = {"name": "Boss", "foes": 1, "foe_hp": 14, "foe_bonus": 5, "foe_damage": "1d8"}
THUG = {"name": "Thug", "foes": 1, "foe_hp": 5}


def risk(lineup):
    return 1 - battle("kloane", lineup).figures["both"]["all_stand"]


def test_who_takes_whom_finds_the_best_of_every_lineup():
    heroes, everyone = (WEAK, MIDDLING, STRONG), []
    for boss, thug, order in product(heroes, heroes, permutations(heroes)):
        everyone.append([(h, [BOSS] * (h is boss) + [THUG] * (h is thug)) for h in order])
    risks = sorted(map(risk, everyone))
    found = battle("kloane", [(WEAK, [BOSS]), (MIDDLING, [THUG]), (STRONG, [])]).who_takes_whom()
    assert risk(found.best.lineup) <= risks[0] + 0.001 < risks[-1] - 0.3
    for lineup, listed in found:
        assert listed == pytest.approx(risk(lineup), abs=1e-9)
        assert sorted(g["name"] for _, groups in lineup for g in groups) == ["Boss", "Thug"]
    assert f"All {found.tried} lineups were ranked" in " ".join(repr(found).split())


def test_the_verdicts_advice_has_the_figure_of_the_lineup_that_it_names():
    told = battle("kloane", [(WEAK, [BOSS]), (STRONG, [])]).verdict()
    before, after = risk([(WEAK, [BOSS]), (STRONG, [])]), risk([(WEAK, []), (STRONG, [BOSS])])
    before, after = (rf".*?\({100 * chance:.1f}%\)\." for chance in (before, after))
    assert re.match(f"Pip falls {before} Give Boss to Bors, and it is {after}", told)
    assert "Give" not in battle("kloane", [(WEAK, []), (STRONG, [BOSS])]).verdict()


def test_a_rearward_hero_is_handed_no_foes_and_keeps_those_who_shoot_at_him():
    archer = {"name": "Archer", "stance": "rearward", "armor": 6, "parry": 9, "endurance": 12}
    foes = [{"name": name, "foe_endurance": 5} for name in ("Bowman", "Orc")]
    lineup = [(archer, foes[:1]), ({"endurance": 5}, foes[1:]), ({"endurance": 9}, [])]
    for each, _ in battle("one_ring", lineup).who_takes_whom():
        assert [[g["name"] for g in gs] for h, gs in each if h["name"] == "Archer"] == [["Bowman"]]


@pytest.mark.parametrize(("start", "target"), [(1, 0.5), (7, 0.35)])
def test_how_many_is_the_number_nearest_to_the_risk(start, target):
    def dealt(number):
        shares = (number + 1) // 2, number // 2
        pairs = zip((MIDDLING, WEAK), shares, strict=True)
        return [(hero, [THUG | {"foes": n}] * (n > 0)) for hero, n in pairs]

    nearest = min(range(1, 12), key=lambda number: abs(risk(dealt(number)) - target))
    found = battle("kloane", dealt(start)).how_many("Thug", target)
    assert 1 < nearest < 11
    assert sum(g["foes"] for _, groups in found.best.lineup for g in groups) == nearest != start


def test_how_many_brings_in_a_new_foe_and_refuses_a_percentage():
    answer = battle("kloane", [(STRONG, [THUG])])
    ((_, groups),) = answer.how_many("Ten troopers", 0.2).best.lineup
    assert [group["name"] for group in groups] == ["Thug", "Ten troopers"]
    with pytest.raises(BadInput, match="risk=20 is not allowed: give a chance between 0 and 1"):
        answer.how_many("Thug", 20)
