"""Battles that are played out, against reference cases, rolled dice and hand calculations."""

import json
from random import Random
from statistics import fmean, stdev

import pytest

from rules_explorer import BadInput, battle, calculate
from rules_explorer.catalog.games import GAMES
from rules_explorer.fight.battle.ending import ending_of
from rules_explorer.fight.played import tally
from rules_explorer.fight.played.tally import Trials, played_out
from tests.battles.cases import cases, day_of
from tests.peers import day as peer
from tests.peers.simulation import chance_3d6
from tests.tiers import slow

SMALL, LARGE = cases("small-battles"), cases("large-battles")
LEEWAY = 1.8
"""In margins, which is 3.5 standard errors."""


def answered(game, lineup, option, **table):
    answer = battle(game, lineup, **table)
    return answer.figures[option], answer.margins[option]


def of_a_case(case):
    return answered(
        case["game"], case["lineup"], case["option"], then=case["then"], **case["table"]
    )


def is_near(found, name, expected):
    figures, margins = found
    return abs(figures[name] - expected) <= LEEWAY * margins[name] + 1e-9


@pytest.mark.parametrize("case", SMALL, ids=lambda case: case["game"])
def test_a_small_battle_lies_between_a_habit_and_perfect_play(case):
    figures, margins = of_a_case(case)
    leeway = LEEWAY * margins["party_wins"]
    assert case["habit"] - leeway <= figures["party_wins"] <= case["best"] + leeway
    assert margins["party_wins"] > 0
    assert all(margin < 0.005 for name, margin in margins.items() if name != "rounds")


def test_the_heroes_close_two_thirds_of_the_gap_to_perfect_play():
    gained = sum(
        Trials().played(day_of(c), 100_000).ending.party_wins.value - c["habit"] for c in SMALL
    )
    assert gained >= 2 / 3 * sum(case["best"] - case["habit"] for case in SMALL)


@pytest.mark.parametrize("case", [LARGE[0], *map(slow, LARGE[1:])], ids=lambda case: case["game"])
def test_in_a_large_battle_they_do_no_worse_than_a_habit(case):
    figures, margins = of_a_case(case)
    theirs = 1.96 * (case["habit"] * (1 - case["habit"]) / case["rolls"]) ** 0.5
    assert (
        figures["party_wins"]
        >= case["habit"] - LEEWAY * (margins["party_wins"] ** 2 + theirs**2) ** 0.5
    )


@pytest.mark.parametrize(
    ("case", "habit"),
    [(LARGE[0], "always_absorb"), (LARGE[1], "never"), slow(LARGE[3], "best"), (LARGE[4], "both")],
    ids=["ambush", "troll", "guard", "mobs"],
)
def test_under_the_habit_the_same_heroes_are_down(case, habit):
    """In GURPS and Kloane, good play is that habit."""
    ending = played_out(day_of(case, habit)).ending
    found = [each.value for each in (ending.party_wins, *ending.down)]
    assert found == pytest.approx([case["habit"], *case["down"]], abs=0.013)


@pytest.mark.slow
def test_a_day_agrees_with_a_plain_simulation():
    case = {**LARGE[0], "then": LARGE[2]["then"], "table": {"rest": 7}}
    defaults = {name: each.default for name, each in GAMES["one_ring"].inputs.items()}
    cast, dice = peer.cast(case["lineup"], case["then"], defaults), Random(34)
    days = (peer.day(dice, *cast, rest=7) for _ in range(30_000))
    rolled = zip(*((not all(down), *down, rounds) for down, rounds in days), strict=True)
    ending = played_out(day_of(case, "always_absorb")).ending
    for ours, theirs in zip((ending.party_wins, *ending.down, ending.rounds), rolled, strict=True):
        spread = (stdev(theirs) ** 2 / len(theirs) + (ours.margin / 1.96) ** 2) ** 0.5
        assert abs(ours.value - fmean(theirs)) < 3.5 * spread


@pytest.mark.parametrize("case", cases("battles"), ids=lambda case: case["game"])
def test_first_falls_that_are_played_out_agree_with_computed_ones(case):
    *_, (option, row) = case["figures"].items()
    day = day_of(case, option)
    played, computed = played_out(day).ending, ending_of(day)
    if computed.all_stand.margin:  # a helper has choices, which the reference does not use
        assert played.all_stand.value >= row["all_stand"] - LEEWAY * played.all_stand.margin
        return
    expected = [row["all_stand"], *(row[f"falls_{n + 1}"] for n in range(len(played.falls)))]
    assert [e.value for e in (played.all_stand, *played.falls)] == pytest.approx(
        expected, abs=0.009
    )


HITS = 19 / 20
GIANT = {"attack_bonus": 15, "ac": 5, "hp": 1, "damage": "1", "arms": "ordinary"}
THUG = {"foe_hp": 1, "foe_ac": 5, "foe_bonus": 15}
HARMLESS = {"damage": "1d-6", "foe_hp": 2}
STRAW = {"weapon_damage": "1d-6", "dr": 0, "hp": 1, "weapon": "none", "shield_skill": 0}


def test_the_foes_of_the_fallen_move_on_and_keep_their_damage():
    """Whatever the dice, each hero hits once, and then falls to the first blow on him."""
    lineup = [({"hp": 1, "damage": "4"}, [{"foe_hp": 12}]), ({"hp": 1, "damage": "4"}, [])]
    lineup = [
        ({**GIANT, **hero}, [{**THUG, **g, "foes_psychic": True} for g in gs])
        for hero, gs in lineup
    ]
    found = answered("kloane", lineup, "both", first="hero")
    # Round 1 deals 8 of the 12, and round 2 the rest, so only a 1 can lose it.
    assert found[0]["party_wins"] > HITS**3
    assert found[0]["down_1"] > HITS
    assert found[0]["down_2"] < 1 - HITS**3


def test_a_rest_gives_back_points_up_to_what_he_began_with():
    """The foe strikes first, for 2, and anything but a 1 hits. The hero has 3 hit points."""

    def wins(rest):
        hero, foe = {**GIANT, "hp": 3}, {**THUG, "foe_damage": "2"}
        return answered("kloane", [(hero, [foe])], "both", then=[[[foe]]], rest=rest)

    def alone(hp):
        hero = {**GIANT, "hp": hp}
        return float(
            calculate("kloane.fight", **hero, **THUG, foe_damage="2", foes=1).figures["both"]["win"]
        )

    assert is_near(wins(2), "party_wins", alone(3) ** 2)
    assert wins(9) == wins(2)
    unhurt = alone(1)  # to win with no hit is to win with 1 hit point
    assert is_near(wins(0), "party_wins", unhurt * alone(3) + (alone(3) - unhurt) * alone(1))


@pytest.mark.parametrize(
    ("guard", "table", "score", "is_hit"),
    [
        ({"guard_with": "parry", "weapon_skill": 24}, {}, 12 - 4, False),
        ({"guard_with": "parry", "weapon_skill": 24, "perk": True}, {}, 12 - 1, False),
        ({"guard_with": "block", "shield_skill": 26}, {}, 13 - 4, True),
        ({"guard_with": "block", "shield_skill": 26}, {"block_stops": True}, 13 - 4, False),
        ({"guard_with": "dodge", "speed": 8}, {}, 8 + 3, True),
        ({"guard_with": "block", "shield_skill": 0}, {}, None, False),
    ],
)
def test_a_guard_meets_the_first_ordinary_hit_of_a_round(guard, table, score, is_hit):
    """Two foes attack from behind by surprise, and any blow fells. Only round 1 is looked at."""
    foe = {"attack_skill": 10, "damage": "20", "direction": "surprise", "foe_dr": 20}
    lineup = [
        (STRAW, [HARMLESS | {"attack_skill": 3}, foe | {"foes": 2}]),
        ({**STRAW, "weapon": "ordinary", **guard, "guards": 1}, []),
    ]
    lineup[0][1][0] |= {"damage": "1d-6", "foe_dr": 20}
    case = {"game": "gurps", "lineup": lineup, "table": table, "option": "best"}
    first = Trials().played(day_of(case), 100_000).by_round[0]
    critical, miss = chance_3d6(4), 1 - chance_3d6(10)
    hit, meets = 1 - critical - miss, chance_3d6(score) if score else 0
    # The nearest foe is harmless, but his few hits are critical ones, which no guard meets.
    stands = miss * (miss + hit * meets) + hit * meets * miss
    assert first.down[0] == pytest.approx(1 - stands, abs=0.005)
    assert first.down[1] == pytest.approx(is_hit * (hit + miss * hit) * meets, abs=0.005)


def test_a_helper_spends_his_hope_and_changes_stance():
    def wins(**helper):
        lineup = [({"endurance": 12}, [{"foe_endurance": 30}]), ({"skill": 2, **helper}, [])]
        return battle("one_ring", lineup).figures["v10"]["all_stand"]

    assert wins(hope_points=20) > wins() + 0.05
    assert wins(change_stance=True) == pytest.approx(wins(stance="forward"), abs=0.01)


def test_the_same_question_has_the_same_answer_in_every_form():
    words = "Dwarf (hope_points=3): orc captain; Hobbit; then Hobbit: a goblin; Dwarf: troll"
    typed = battle("one_ring", words, rest=4)
    lineup = [({"character": "Dwarf in mail", "hope_points": 3}, ["Orc captain"]), ("Hobbit", [])]
    then = [[["Troll"], [{"foe": "Two goblins", "foes": 1}]]]
    figures = typed.figures["v10"]
    played_out.cache_clear(), ending_of.cache_clear()
    assert battle("one_ring", lineup, then=then, rest=4).figures["v10"] == figures
    assert battle("one_ring", typed.lineup, **typed.inputs).figures["v10"] == figures
    assert f"(about {1 - figures['party_wins']:.0%})" in typed.verdict()
    margin = typed.margins["v10"]["party_wins"]
    assert f"{figures['party_wins']:.1%} ± {100 * margin:.1f}" in repr(typed)


def test_other_rule_sets_are_worked_out_only_when_they_are_read(monkeypatch):
    days, play = [], tally.Trials.played
    monkeypatch.setattr(
        tally.Trials, "played", lambda s, day, *n: days.append(day) or play(s, day, *n)
    )
    answer = battle("kloane", [({"hp": 2}, [THUG]), ({"hp": 3}, [THUG])])
    assert (list(answer.figures), len(days)) == (["neither", "mob", "cleave", "both"], 1)
    assert answer.figures["both"]["party_wins"] and len(days) == 1
    assert answer.figures["mob"]["party_wins"] and len(days) == 2
    for whole in json.loads(json.dumps(answer.margins)), dict(answer.margins), {**answer.margins}:
        assert all(row["party_wins"] > 0 == row["all_stand"] for row in whole.values())


@pytest.mark.parametrize(
    ("lineup", "table", "told"),
    [
        ("Knight: ogre; Monk", {"then": [[["Ogre with a maul"]]]}, "one list of foes for each"),
        ("Knight: ogre", {"then": [[[]]]}, "Encounter 2 has no foes"),
        ("Knight: ogre", {"then": [[[{}]]] * 4}, "Over 3 later encounters"),
        ("Knight: ogre", {"then": 5}, "5 is not allowed in then"),
        ("Knight: ogre", {"rest": -1}, "rest=-1 is not allowed"),
        ("Knight: ogre", {"rest": 5}, "rest=5 is not allowed with one encounter"),
        ("Knight: ogre; then Monk: ogre", {}, "'Monk' is not one hero of this battle"),
        ("Knight: ogre; then Knight: ogre; Knight: ogre", {}, "named twice"),
        ("Knight: ogre; then Knight (dr=1): ogre", {}, "give them in the first encounter"),
        ("Knight (guards=Knight): ogre; Monk", {}, "give the place of another hero, from 1 to 2"),
        ("Knight (guards=3): ogre; Monk", {}, "guards=3 is not allowed"),
        ("Knight (gaurds=2): ogre; Monk", {}, "Did you mean 'guards'"),
    ],
)
def test_a_bad_day_is_named(lineup, table, told):
    with pytest.raises(BadInput, match=told):
        battle("gurps", lineup, **table)


KNIGHT = "Knight with a shield"


def test_a_stalemate_with_some_falls_is_called_one():
    """The first hero always falls in the end, and the second can neither hurt nor be hurt."""
    wall = {"weapon_damage": "1d", "dr": 10}
    answer = battle(
        "gurps", [({**wall, "dr": 0, "hp": 2}, [{"damage": "1d", "foe_dr": 10}]), (wall, [])]
    )
    figures = answer.figures["best"]
    assert [figures[name] for name in ("party_wins", "stalemate", "down_2")] == [0, 1, 0]
    assert figures["down_1"] == pytest.approx(1)
    assert "ends in a stalemate" in answer.verdict().partition(".")[0]


@pytest.mark.parametrize(
    ("game", "lineup"),
    [
        slow("gurps", [(KNIGHT, [KNIGHT])] * 6),
        slow("gurps", "; ".join(["Knight: 4 bandits, ogre; Duelist: 4 bandits, fencer"] * 3)),
        slow("kloane", "; ".join(["Master: rival, 4 troopers; Starjammer: 5 pirates"] * 3)),
        slow("one_ring", "; ".join(["Elf (hope_points=20, change_stance=yes): 5 goblins"] * 6)),
    ],
)
def test_six_heroes_and_thirty_foes_are_answered_to_half_a_point(game, lineup):
    answer = battle(game, lineup)
    ours = answer._scenario.ours
    assert 0 < answer.margins[ours]["party_wins"] < 0.005
    if isinstance(lineup, list):  # the sides are alike, and the heroes strike first
        assert 0.5 < answer.figures[ours]["party_wins"] < 0.7


def test_a_long_battle_stops_at_its_budget_and_has_wider_margins(monkeypatch):
    monkeypatch.setattr(tally, "_MOST_TURNS", 1_000_000)
    ending = Trials().played(day_of(LARGE[0])).ending
    assert ending.battles < 10_000
    assert ending.all_stand.margin == pytest.approx(0.98 / ending.battles**0.5, rel=0.02)


def test_a_guard_with_no_such_defense_is_refused_and_never_advised():
    no_shield = {"name": "Brother Odo", "shield_skill": 0, "weapon": "none"}
    lineup = [("Duelist", ["Ogre with a maul"]), (no_shield, [])]
    with pytest.raises(BadInput, match="Brother Odo cannot guard"):
        battle("gurps", [lineup[0], ({**no_shield, "guards": 1, "guard_with": "block"}, [])])
    assert "Odo (guarding" not in str(battle("gurps", lineup).who_takes_whom())


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("Knight (guard_with=block); Monk: ogre", "guards nobody"),
        ("Knight: ogre then Monk: a bandit", "put a ; before “then”"),
    ],
)
def test_a_slip_in_a_days_words_is_named(words, told):
    with pytest.raises(BadInput, match=told):
        battle("gurps", words)
