"""A user's house rule, wherever the built-in ones work."""

import json
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from rules_explorer import battle, calculate, explore, find_rule, start, sweep
from rules_explorer.catalog.own_rules import RULES_VARIABLE
from rules_explorer.rules import (
    HouseRule,
    Number,
    Option,
    Outcome,
    RuleError,
    Score,
    adopt,
    defense_roll,
    saves,
)
from rules_explorer.words import percent
from tests.cli.test_commands import run
from tests.own_rules.examples import bracing, glancing, stagger
from tests.play.phone import Phone
from tests.tiers import tiered
from tests.widgets.driven import Driven

EXAMPLES = Path(__file__).with_name("examples.py")


@pytest.fixture(autouse=True)
def _the_texts_again(monkeypatch):
    monkeypatch.setenv(RULES_VARIABLE, "")  # so that what a command sets is undone
    yield
    monkeypatch.setenv(RULES_VARIABLE, "")
    adopt()


def easy_knockback(given):
    test = given.roll("Athletics", given.athletics, Score("TN", 6 + given.attribute_level))
    works, lost = (
        (lambda r: r.great) if given.recovering else (lambda r: r.met),
        Outcome(off_balance=1),
    )
    return test.case("works", works, saves("half") + lost).otherwise("fails", lost)


def better_parry(given):
    return defense_roll("Parry", given.score.plus("house", 2), Outcome(works=True))


SMALL = {"endurance": 12, "fatigue": 6, "foe_endurance": 9}
LIKE_A_DIAL = {
    "one_ring": (
        {"knockback": easy_knockback},
        {"knockback_tn": 6},
        {
            "one_ring.hit": {"character": "Hobbit", "hope": 4, "recovering": True},
            "one_ring.attack": {"weary": True},
            "one_ring.choice": {**SMALL, "hope_points": 1},
            "one_ring.fight": {**SMALL, "hope_points": 1, "foes": 2},
        },
        [({"endurance": 9}, ["Two goblins"]), ({"endurance": 7}, [{"foe_endurance": 6}])],
    ),
    "gurps": (
        {"parry": better_parry},
        {"parry_plus": 2},
        {
            "gurps.defense": {"weight_ratio": 3},
            "gurps.attack": {},
            "gurps.round": {},
            "gurps.duel": {"hp": 6, "foe_hp": 5, "weapon_skill": 11, "attack_skill": 16},
        },
        [({"hp": 5, "weapon_skill": 11}, [{"foe_hp": 4}])] * 2,
    ),
    "kloane": (
        {"foes_attack": lambda given: given.usual(modifier=3 * given.mob)},
        {"mob_bonus": 5},
        {"kloane.outnumbered": {}, "kloane.defend": {}, "kloane.fight": {"foes_disarm": True}},
        "Starjammer: pirates; apprentice: a trooper",
    ),
}


@pytest.mark.parametrize("game", tiered(LIKE_A_DIAL, "quick", slow=["one_ring"]))
def test_a_rule_that_equals_a_dial_has_its_figures_in_a_blow_a_fight_and_a_battle(game):
    replaces, dial, questions, lineup = LIKE_A_DIAL[game]

    def figures(**table):
        answers = [calculate(name, **inputs, **table) for name, inputs in questions.items()]
        whole = battle(game, lineup, **table).figures.values()
        return [each.figures for each in answers], [round(e["all_stand"], 9) for e in whole]

    written, dialed = figures(), figures(**dial)
    adopt(HouseRule("mine", "Mine", game, replaces=replaces))
    assert figures() == dialed
    assert all(a != b for a, b in zip(written[0], dialed[0], strict=True))
    assert figures(mine=False) == written


def at_least(dice, needed):
    """Of a Feat die and some d6, counting every throw."""
    throws = list(product(range(12), *[range(1, 7)] * dice))
    return Fraction(sum(throw[0] == 11 or sum(throw) >= needed for throw in throws), len(throws))


def test_bracing_is_a_third_way_and_a_cell_run_again_changes_the_answer():
    adopt(bracing)
    first = calculate("one_ring.hit", loss=9)
    assert first.figures["brace"]["loss"] == 9 - 3 * at_least(2, 12)
    assert "Brace saves" in first.verdict()
    assert (
        "Brace: 12 or more on Athletics saves a third"
        in calculate("one_ring.choice", armor=0).verdict()
    )
    adopt(
        HouseRule(
            "bracing",
            "Bracing",
            "one_ring",
            options=[Option("brace", "Brace", lambda _: saves("half"))],
        )
    )
    assert calculate("one_ring.hit", loss=9).figures["brace"]["loss"] == 5
    assert "Bracing: yes (text: no)" in first.verdict()
    adopt()
    assert "brace" not in calculate("one_ring.hit").figures


def test_a_parry_that_misses_by_one_halves_the_damage():
    adopt(glancing)
    inputs = {"weapon_skill": 20, "attack_skill": 14, "damage": "9", "dr": 2, "can_retreat": False}
    # Of 216 throws, 4 are critical and 192 more hit. 27 miss a Parry of 10 by 1, and 81 by more.
    injury = Fraction(4 * 7, 216) + Fraction(192, 216) * Fraction(27 * (4 - 2) + 81 * 7, 216)
    assert calculate("gurps.attack", **inputs).figures["parry"]["injury"] == injury


def test_a_foe_remembers_being_staggered_until_his_own_next_attack():
    """Two rounds to hold out against two foes who cannot be felled, always knocked back."""
    adopt(stagger)
    inputs = {"endurance": 7, "fatigue": 0, "athletics": 0, "parry": 0, "stance": "forward"}
    inputs |= {"foes": 2, "foe_skill": 0, "damage": 4, "attribute_level": 1, "hold_out": 2}
    inputs |= {
        "first": "foes",
        "skill": 0,
        "foe_endurance": 90,
        "armor": 6,
        "helm": 6,
        "foe_armor": 6,
    }
    inputs |= {"injury": 10, "weapon_injury": 10, "knockback_tn": 4, "success_keeps_balance": True}
    inputs |= {"failure_keeps_balance": True, "stagger_penalty": 3}
    works = at_least(0, 5)

    @cache
    def survives(left, turn, staggered):
        if left <= 0 or turn == 4:
            return Fraction(left > 0)
        foe, hits = turn % 2, at_least(0, 6 + 3 * staggered[turn % 2])

        def then(loss, is_staggered):
            after = tuple(is_staggered if each == foe else staggered[each] for each in (0, 1))
            return survives(left - loss, turn + 1, after)

        return (1 - hits) * then(0, 0) + hits * (works * then(2, 1) + (1 - works) * then(4, 0))

    # A foe who fails his Wound test (six 1s and a low Feat die) is left out of the count above.
    win = calculate("one_ring.fight", **inputs).figures["always_knockback"]["win"]
    assert float(win) == pytest.approx(float(survives(7, 0, (0, 0))), abs=1e-5)
    unstaggered = calculate("one_ring.fight", **inputs, stagger=False).figures
    assert win - unstaggered["always_knockback"]["win"] > 0.02


def test_its_numbers_are_dials_and_the_book_stays_the_book():
    book, text = (
        sweep("one_ring.fight", character="Hobbit", foe="Two goblins", options=[o])["value"][0]
        for o in ("book", "v10")
    )
    adopt(bracing)
    gaps = {
        tn: abs(
            sweep(
                "one_ring.fight",
                character="Hobbit",
                foe="Two goblins",
                brace_tn=tn,
                options=["v10"],
            )["value"][0]
            - book
        )
        for tn in range(6, 21)
    }
    found = find_rule(
        "one_ring.fight", "brace_tn", heroes="Hobbit", against="Two goblins", best=None
    )
    assert dict(zip(found["brace_tn"], found["from_book"], strict=True)) == pytest.approx(gaps)
    page = Driven(explore("one_ring.fight", character="Hobbit", foe="Two goblins"))
    page.ask("view", "house_rule")
    for setting in 'heroes=["Hobbit"]', 'against=["Two goblins"]':
        page.ask("set", setting)
    page.text("rx-verdict")
    wins = {rule_set: win for _, _, rule_set, win, _ in list(page.frame.rows())[1:]}
    assert (wins["The book"], wins["v1.0"]) == (book, text)
    assert wins["Your rule"] > text
    page.ask("view", "share")
    page.text("rx-verdict")
    assert "Roll Athletics to save a third" in page.frame.notes


@pytest.mark.parametrize("view", ["odds", "map", "working", "roll", "rounds", "rules", "options"])
def test_each_view_of_the_fight_takes_a_rule_that_remembers(view):
    adopt(stagger, bracing)
    page = Driven(explore("one_ring.fight", **SMALL))
    page.ask("view", view)
    for setting in ('heroes=["The hero on screen"]', 'against=["Two goblins"]') * (
        view == "options"
    ):
        page.ask("set", setting)
    assert "Staggering knockback: yes" in page.text("rx-verdict")
    assert "rx-notice" not in page.frame.notes


def test_a_stale_page_says_so_and_what_it_kept_opens_without_the_rule():
    adopt(bracing)
    page = Driven(start()).arrive()
    page["armor"] = 5
    page.ask("set", "brace_tn=8")
    link = page.page._bridge.query
    adopt()
    page.ask("set", "armor=1")
    assert "Run this cell again" in page.text("rx-notices-top")
    later = Driven(start()).arrive(page.kept)
    assert (later["armor"], later.text("rx-notices-top")) == (5, "")
    assert "Unknown input 'bracing'" in Driven(start()).arrive({}, link, "link").text(
        "rx-notices-top"
    )


@pytest.mark.slow
def test_a_file_carries_it_to_the_commands_the_paper_and_the_phone(tmp_path):
    words = "odds", "one_ring.hit", "loss=9", "--json", "--rules", EXAMPLES
    assert Fraction(json.loads(run(*words)[1])["figures"]["brace"]["loss"]) == 9 - 3 * at_least(
        2, 12
    )
    (tmp_path / "party.csv").write_text("name,game,endurance\nAl,one_ring,9\n")
    assert run("handout", tmp_path / "party.csv", "--out", tmp_path, "--rules", EXAMPLES)[0] == 0
    page = (tmp_path / "al.html").read_text("utf-8")
    assert '<th scope="col">Brace</th>' in page
    assert "Roll Athletics to save a third" in page
    phone = Phone("calculator=one_ring.fight&view=blow_by_blow&foes=2").ask("begin", "foes")
    win = calculate("one_ring.choice", foes=2, attacks_left=1, loss=9).figures["brace"]["win"]
    assert percent(win) in phone.tap("Great hit").text("advice") + phone.text("controls")
    phone.ask("report", json.dumps([1, None, "knockback", "success"]))
    assert "Foe 1 staggered" in phone.text("chips")


def grows(given):
    return given.usual() + Outcome(fury=1)


@pytest.mark.parametrize(
    ("game", "parts", "told"),
    [
        ("one ring", {"replaces": {"absorb": grows}}, "Unknown game 'one ring'"),
        ("one_ring", {"replaces": {"absorbs": grows}}, "no rule 'absorbs'.*Did you mean 'absorb'"),
        ("gurps", {"options": [Option("duck", "Duck", grows)]}, "takes no new options"),
        ("one_ring", {"replaces": {"absorb": grows}}, r"names 'fury', which nothing.*fury=1"),
        (
            "one_ring",
            {"replaces": {"foes_attack": grows}, "remembers": ["fury"]},
            r"without bound.*fury=1",
        ),
        ("gurps", {"replaces": {"parry": lambda given: given.usual(skil=3)}}, r"no 'skil'.*skil=3"),
        (
            "kloane",
            {"replaces": {"your_attack": lambda given: given.armor}},
            r"'armor'.*given.armor",
        ),
        ("one_ring", {"replaces": {"absorb": lambda _: saves("fifth")}}, r"one of quarter.*fifth"),
        (
            "one_ring",
            {"replaces": {"absorb": grows}, "dials": [Number("armor", "A", 1, 0, 2)]},
            "'armor' is taken",
        ),
    ],
)
def test_a_mistake_is_named_as_it_is_adopted_and_changes_nothing(game, parts, told):
    with pytest.raises(RuleError, match=told):
        adopt(HouseRule("mine", "Mine", game, **parts))
    assert "mine" not in calculate("one_ring.hit").inputs


def tiring_parry(given):
    parry = given.usual(modifier=given.modifier - 2 * given.tired)
    return parry.then(lambda end: Outcome(tired=end["works"] and given.tired < 2))


TIRING = HouseRule(
    "tiring", "Tiring", "gurps", replaces={"parry": tiring_parry}, remembers=["tired"]
)


def at_most(score):
    return sum(sum(throw) <= score for throw in product(range(1, 7), repeat=3)) / 216


def test_each_duelist_has_a_count_of_his_own():
    """Any hit ends it, and both always parry, at 12 less 2 for each earlier parry."""
    both = {"hp": 1, "dr": 0, "speed": 1, "shield_skill": 0, "can_retreat": False}
    inputs = both | {f"foe_{name}": value for name, value in both.items()}
    inputs |= {"weapon_skill": 14, "attack_skill": 14, "parry_plus": 5, "riposte_floor": 12}
    inputs |= {"deceptive": False, "weapon_damage": "1d+10", "damage": "1d+10"}
    misses, hits = 1 - at_most(14), at_most(14) - at_most(4)

    @cache
    def wins(attacker, defender, turns=200):
        if not turns:
            return 0.5
        parried = hits * at_most(12 - 2 * defender)
        answered = misses * wins(defender, attacker, turns - 1)
        return 1 - answered - parried * wins(min(defender + 1, 2), attacker, turns - 1)

    adopt(TIRING)
    win = calculate("gurps.duel", **inputs).figures["best"]["win"]
    assert float(win) == pytest.approx(wins(0, 0))


def test_a_round_of_blows_remembers_from_one_to_the_next():
    inputs = {"weapon_skill": 24, "repeat_parry": 0, "can_retreat": False, "attackers": 2}
    misses, hits = 1 - at_most(14), at_most(14) - at_most(4)
    fresh, tired = (misses + hits * at_most(score) for score in (12, 10))
    adopt(TIRING)
    figures = calculate("gurps.round", **inputs, shield_skill=0).figures
    untouched = max(row["untouched"] for row in figures.values())
    assert float(untouched) == pytest.approx(misses * fresh + hits * at_most(12) * tired)


def test_one_foes_miss_is_remembered_by_the_next_in_the_same_round():
    def attack(given):
        rolled = given.usual(modifier=5 * given.angry)
        return rolled.then(lambda end: Outcome(angry=(not end["hit"]) - given.angry))

    adopt(
        HouseRule("anger", "Anger", "kloane", replaces={"foes_attack": attack}, remembers=["angry"])
    )
    hit = calculate("kloane.outnumbered", foes=2).figures["separate"]["hit"]
    assert hit == 1 - Fraction(14, 20) * Fraction(9, 20)  # a pirate hits on 6 faces, or on 11


def test_an_ally_does_not_use_up_what_the_hero_remembers():
    def parts(bonus):
        return {
            "foes_attack": lambda given: given.usual() + Outcome(roused=1 - given.roused),
            "your_attack": lambda given: given.usual(modifier=bonus * given.roused),
        }

    inputs = {"allies": 1, "first": "foes", "foes": 1, "foe_hp": 30}
    plain = calculate("kloane.fight", **inputs, attack_bonus=3 + 4).figures["both"]["win"]
    adopt(HouseRule("rousing", "Rousing", "kloane", replaces=parts(4), remembers=["roused"]))
    assert calculate("kloane.fight", **inputs, attack_bonus=3).figures["both"]["win"] == plain


def test_reading_a_name_that_no_outcome_has_is_a_mistake():
    def attack(given):
        return given.usual().then(lambda end: Outcome(damage=end["hitt"]))

    with pytest.raises(RuleError, match=r"'hitt'.*Did you mean 'hit'.*end\[\"hitt\"\]"):
        adopt(HouseRule("mine", "Mine", "kloane", replaces={"foes_attack": attack}))
