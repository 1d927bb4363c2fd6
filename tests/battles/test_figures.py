"""A battle's figures, against the reference cases, a lone fight and rolled dice."""

from dataclasses import replace
from functools import cache
from random import Random
from statistics import fmean, stdev

import pytest

from rules_explorer import BadInput, battle, calculate
from rules_explorer.battles.lineup import fight_of
from rules_explorer.battles.odds import BattleOdds
from rules_explorer.battles.request import game_named, requested
from rules_explorer.fight.battle.solver import solved
from rules_explorer.fight.engine import solve_rounded
from rules_explorer.fight.model import Conditions
from rules_explorer.fight.turns import Whose
from rules_explorer.games.gurps import duel
from rules_explorer.games.gurps.duelists import DuelCondition
from rules_explorer.games.gurps.rules.guards import HOW_TO_DEFEND, RETREATED
from rules_explorer.games.kloane import fight as kloane
from rules_explorer.games.one_ring.choices import HOW_TO_TAKE_IT
from rules_explorer.games.one_ring.fight import OneRingCondition
from rules_explorer.games.one_ring.rules.blow import BLOW
from rules_explorer.page.tabs.battle import standings
from rules_explorer.question.calculator import given_for
from tests.battles.cases import cases, day_of
from tests.peers import battles


@pytest.mark.parametrize("case", cases("battles"), ids=lambda case: case["game"])
def test_reference_case(case):
    """The reference has helpers who use no Hope and keep their stance, as the solver does."""
    for option, row in case["figures"].items():
        course = solved(day_of(case, option).first_battle)
        assert [course.all_stand, *course.falls] == pytest.approx(list(row.values()), abs=1e-10)
    answer = battle(case["game"], case["lineup"], **case["table"])
    assert list(answer.figures) == list(case["figures"])
    if not any(hero.keys() & {"hope_points", "change_stance"} for hero, _ in case["lineup"]):
        ours = answer._scenario.ours
        for name, value in case["figures"][ours].items():
            found = answer.figures[ours][name], answer.margins[ours][name]
            assert found == (pytest.approx(value, abs=1e-10), 0)


@pytest.mark.parametrize(
    ("question", "hero", "foe", "own", "table"),
    [
        ("one_ring.fight", "Hobbit", "Two goblins", {"hope_points": 1}, {"first": "foes"}),
        ("one_ring.fight", "Elf scout", "Orc captain", {"stance": "forward"}, {"absorb_tn": -2}),
        ("gurps.duel", "Duelist", "Ogre with a maul", {}, {"edition": "4e"}),
        ("kloane.fight", "Master of Balance", "Ten troopers", {}, {"disarming": True}),
    ],
)
def test_a_battle_of_one_hero_is_his_fight(question, hero, foe, own, table):
    fight = calculate(question, character=hero, foe=foe, **own, **table)
    whole = battle(question.split(".")[0], [({"character": hero, **own}, [foe])], **table)
    for option, row in whole.figures.items():
        win, course = fight.figures[option]["win"], fight.course[option]
        assert (row["all_stand"], row["falls_1"]) == pytest.approx((win, 1 - win), abs=1e-9)
        assert (row["party_wins"], row["down_1"]) == pytest.approx((win, 1 - win), abs=1e-9)
        assert not any(whole.margins[option].values())
        assert row["rounds"] == pytest.approx(course["rounds"], abs=1e-8)
        assert row["wounded_1"] == pytest.approx(course.get("wounded", row["wounded_1"]), abs=1e-9)


SURE = {"attack_bonus": 15, "ac": 5, "hp": 1, "damage": "1", "arms": "ordinary"}
THUG = {"foes": 1, "foe_hp": 1, "foe_ac": 5, "foe_bonus": 15}


def test_two_who_fall_in_one_round_both_count_and_the_chart_says_so():
    """Anything but a 1 hits, and one hit fells. The foes strike first."""
    scenario = requested(game_named("kloane"), [(SURE, [THUG])] * 2, {})
    odds = BattleOdds(scenario)
    miss, hit = 1 / 20, 19 / 20
    still = miss * miss  # he is missed, and then misses
    assert standings(odds)["Hero 1"][0] == pytest.approx((hit, still, miss * hit), abs=0.005)
    assert sum(each.value for each in odds.ending.falls) > 1 > odds.ending.someone_falls.value


def test_a_battle_that_nobody_can_end_is_not_won():
    harmless = {"weapon_damage": "1d", "dr": 10}, [{"damage": "1d", "foe_dr": 10}]
    answer = battle("gurps", [harmless, harmless])
    assert [answer.figures["best"][name] for name in ("all_stand", "falls_1", "falls_2")] == [0] * 3
    assert answer.verdict().startswith(
        "It always ends in a stalemate. The party never loses. Nobody can fall."
    )


def test_help_from_behind_ends_a_stalemate_however_late_it_comes():
    stuck = {"weapon_damage": "1d", "dr": 10}, [{"damage": "1d", "foe_dr": 6, "foe_hp": 3}]
    slow = {"weapon_damage": "7", "dr": 10}, [{"damage": "1d", "foe_dr": 6, "foe_hp": 4}]
    assert battle("gurps", [stuck, slow]).figures["best"]["all_stand"] == 1


def test_the_solver_stops_at_its_budget():
    scenario = requested(game_named("gurps"), "Knight: ogre; Duelist: a bandit", {})
    with pytest.raises(BadInput, match="too large to solve"):
        solved(scenario.day().first_battle, 1_000_000)
    assert 0 < solved(scenario.day().first_battle).all_stand < 1


def _one_ring(ask, hero, foe, loss, pierces):
    condition = OneRingCondition(
        wounded=hero.is_wounded,
        armor_damaged=hero.damaged,
        recovering=hero.recovering,
        turns_owed=int(hero.owes),
    )
    points = sum(each.foe_endurance - each.lost for each in hero.foes)
    now = (
        Conditions(condition, OneRingCondition()),
        hero.left,
        points,
        Whose(True, hero.place_of(foe)),
    )
    return ask(now, HOW_TO_TAKE_IT, (BLOW.name, loss), ("pierced", pierces))


def _gurps(ask, hero, foe):
    used = hero.used
    yours = DuelCondition(
        hero.body.shock,
        hero.riposte,
        False,
        used.retreat,
        used.acrobatics,
        used.blocks,
        used.parries,
    )
    points = sum(2 * each.hp - each.lost for each in hero.foes)
    now = (
        Conditions(yours, DuelCondition(foe.shock)),
        hero.left + hero.body.hp,
        points,
        Whose(True, hero.place_of(foe)),
    )
    retreats = not hero.used.retreat and ask(now, duel.WHETHER_TO_RETREAT) != duel.STAY
    return retreats, *duel.GUARDS[ask(now, HOW_TO_DEFEND, (RETREATED.name, retreats))]


def _kloane(ask, hero):
    points = sum(each.foe_hp - each.lost for each in hero.foes)
    now = Conditions(kloane.KloaneCondition(has_slipped=True), kloane.KloaneCondition())
    return ask((now, hero.left, points, Whose(False, 1)), kloane.ON_A_ONE)


ROLLED = {
    "one_ring": (
        battles.Ringbearer,
        _one_ring,
        "Hobbit: goblins; Dwarf: captain, a goblin; Elf: a wolf; Dale: a goblin, a wolf",
    ),
    "gurps": (
        battles.Swordsman,
        _gurps,
        "Duelist: a bandit; Knight: a bandit, archer; Monk: fencer; thief",
    ),
    "kloane": (
        battles.Knight,
        _kloane,
        "Starjammer: 4 pirates; Master: 3 troopers, rival; apprentice: 2 feeble; Ben in the arena",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", ROLLED)
def test_four_heroes_agree_with_rolled_dice(name):
    """Each choice is that of a plain fight with the helpers of the moment as its allies."""
    (kind, decide, words), game, dice = ROLLED[name], game_named(name), Random(25)
    scenario = requested(game, words, {})
    stands = scenario.day().first_battle

    @cache
    def action(place, helpers, now, question, *seen):
        solution, (condition, you, foes, whose) = fought(place, helpers), now
        state = solution.fight.state(condition=condition, you=you, foes=foes, whose=whose)
        for point in solution.space.table_at(state).outline.points:
            if point.key.question == question and all(point.key.seen[n] == v for n, v in seen):
                return solution.action(state, point)
        return None

    @cache
    def fought(place, helpers):
        fight = stands[place].fight
        return solve_rounded(replace(fight, allies=(*fight.allies, *helpers)))[0]

    def choose(hero, *seen):
        lefts = [(heroes.index(each), each.left) for each in hero.helpers]
        helpers = tuple(
            stands[at].helper(left + stands[at].fight.you.below_zero) for at, left in lefts
        )
        return decide(lambda *asked: action(heroes.index(hero), helpers, *asked), hero, *seen)

    def inputs(*who):
        return vars(given_for(fight_of(game), scenario.values(*who)))

    sheets = [
        (inputs(hero), [inputs(hero, g) for g in groups]) for hero, groups, *_ in scenario.lineup
    ]
    rolled = []
    for _ in range(20_000):
        heroes = [kind(dice, sheet, groups, choose) for sheet, groups in sheets]
        rounds = battles.battle(heroes, foes_first=name == "kloane")
        down = [hero.is_down for hero in heroes]
        rolled.append([not any(down), *down, *(hero.is_wounded for hero in heroes), rounds])
    course = solved(stands)
    figures = dict(enumerate((course.all_stand, *course.falls, *course.wounded, course.rounds)))
    assert 0.2 < course.all_stand < 0.9
    for (figure, value), samples in zip(figures.items(), zip(*rolled, strict=True), strict=True):
        spread = max(stdev(samples), 0.01) / len(samples) ** 0.5
        assert abs(fmean(samples) - value) < 4 * spread, figure


def test_like_kloane_foes_on_one_hero_are_one_mob_however_they_are_listed():
    pirate, trooper = {"foe_hp": 5}, {"foe_hp": 6, "foe_ac": 15}
    apart = battle("kloane", [("Ben Starjammer", [pirate | {"name": "Zed"}, trooper, pirate])])
    together = battle("kloane", [("Ben Starjammer", [pirate | {"foes": 2}, trooper])])
    assert apart.figures == together.figures
    two = battle("kloane", [("Ben Starjammer", [pirate, pirate])]).figures["both"]["all_stand"]
    alone = calculate("kloane.fight", character="Ben Starjammer", foes=2).figures["both"]["win"]
    assert two == pytest.approx(alone)
