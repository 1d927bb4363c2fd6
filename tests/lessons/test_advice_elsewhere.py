"""The lessons' advice beyond their charts: on every example, and in the verdict behind a link.

`test_advice` holds the words.
"""

from itertools import product

import pytest

from rules_explorer import calculate, sweep
from rules_explorer.catalog.games import GAMES, RULES_VARIABLE
from rules_explorer.cli.main import main
from rules_explorer.lessons.catalog import LESSONS
from tests.lessons.course import cells

RING, GURPS, KLOANE = (GAMES[name] for name in ("one_ring", "gurps", "kloane"))
POINT, ROUNDING = 0.01, 1e-9
pytestmark = pytest.mark.slow


def pairs(game, foes=None):
    for hero, foe in product(game.heroes, foes or game.foes):
        yield {"character": hero, "foe": foe}, game.heroes[hero]


def figure(name, of, *options, **inputs):
    table = sweep(name, options=options, figures=[of], **inputs)
    found = dict(zip(table["option"], table["value"], strict=True))
    return [found.get(option, 0) for option in options]


def wins(name, *options, **inputs):
    return figure(name, "win", *options, **inputs)


def test_parry_or_dodge():
    plain = {"weapon": "ordinary", "hp_lost": 0, "enhanced_parry": 0}
    for (who, hero), plus, retreats in product(
        pairs(GURPS, ["Three bandits", "Master fencer"]), (0, 3), (0, 1)
    ):
        table = {
            "edition": "4e" if plus else "house",
            "footwork": "retreat" if retreats else "none",
        }
        parry, dodge = figure("gurps.defense", "success", "parry", "dodge", **who, **plain, **table)
        dodges = int(hero["speed"]) + 3 - hero.get("encumbrance", 0) + 3 * retreats
        parries = hero["weapon_skill"] // 2 + plus + retreats > dodges
        assert parry >= dodge if parries else dodge >= parry


def test_acrobatics():
    for (who, _), footwork in product(pairs(GURPS), ("none", "retreat")):
        for skill, tumbles in (8, False), (13, True):
            at = {"footwork": footwork, "acrobatics": skill, **who}
            plain, tumbling = figure("gurps.defense", "success", "dodge", "acrobatic_dodge", **at)
            if 20 / 216 <= plain + ROUNDING <= 206 / 216 + 2 * ROUNDING:  # 6 to 15 on 3d6
                assert (tumbling > plain) == tumbles


def test_retreat_and_riposte():
    most = 0
    for (who, _), edition in product(pairs(GURPS), ("house", "4e")):
        who["edition"] = edition
        best, plain, cornered = wins("gurps.duel", "best", "no_riposte", "no_retreat", **who)
        assert not 0.5 <= best <= 0.85 or best - cornered >= 9 * POINT
        assert wins("gurps.duel", "best", **who, foe_can_retreat=False)[0] >= best
        at_one_less = figure(
            "gurps.defense", "success", "parry", **who, footwork="retreat", modifier=-1
        )
        has_17 = at_one_less[0] > 212 / 216 - ROUNDING
        assert best - plain < POINT or (has_17 and who["foe"] == "Master fencer")
        most = max(most, best - plain)
    assert most > 5 * POINT


def test_absorb_and_knockback_as_habits():
    for who, hero in pairs(RING):
        standing, absorbing = wins("one_ring.fight", "never", "always_absorb", **who)
        assert absorbing >= standing
        assert hero["armor"] > 1 or absorbing - standing < 2 * POINT
        for athletics, rounds in product((4, 6), (0, 3)):
            at = {"athletics": athletics, "hold_out": rounds, **who}
            standing, habit = wins("one_ring.fight", "never", "always_knockback", **at)
            if not rounds:
                assert habit < standing + POINT
            elif who["foe"] == "Two goblins":
                assert habit - standing < POINT
            else:
                assert habit > standing


def test_piercing():
    for who, hero in pairs(RING):
        now, bare = (
            calculate("one_ring.attack", **who, parry=parry).figures["stand"]
            for parry in (hero["parry"], 0)
        )
        assert now["pierced"] / bare["pierced"] >= now["hit"] / bare["hit"]
        assert 12 * now["pierced"] >= 1


def test_one_blow():
    for (who, hero), athletics in product(pairs(RING), (2, 4, 6)):
        full, at = hero["endurance"], {"athletics": athletics, "hold_out": 0, **who}
        for loss in (2, 4, 7, 16, 20, full):
            standing, knockback = wins("one_ring.choice", "stand", "knockback", **at, loss=loss)
            if loss <= 7:
                assert knockback < standing
            elif loss == full or (athletics >= 4 and who["foe"] == "Orc captain"):
                assert knockback > standing


def test_in_company():
    for who, hero in pairs(RING, ["Troll"]):
        alone, helped = (wins("one_ring.fight", "book", "v10", **who, allies=n) for n in (0, 3))
        assert (alone[1] > alone[0]) == (hero["armor"] >= 3)
        assert helped[1] < helped[0]


def test_two_razors_defending_and_both_rules():
    worse_with_two = 0
    for who, _ in pairs(KLOANE):
        answer = calculate("kloane.two_fisted", **who)
        inputs, (one, two) = answer.inputs, (answer.figures[n] for n in ("single", "two_fisted"))
        neither, mob, cleave, both = wins("kloane.fight", "neither", "mob", "cleave", "both", **who)
        assert both + ROUNDING >= max(neither, mob, cleave)
        if inputs["arms"] != "razors":
            worse_with_two += two["win"] < one["win"]
            assert cleave == pytest.approx(neither)
            continue
        assert inputs["foe_ac"] - inputs["attack_bonus"] > 15 or two["win"] > one["win"]
        shielding = calculate("kloane.defend", **who, foes=2).figures
        assert shielding["defend"]["knight_damage"] == shielding["aside"]["knight_damage"]
        assert shielding["defend"]["both_stand"] > shielding["aside"]["both_stand"] - POINT
    assert worse_with_two


@pytest.mark.parametrize(
    ("lesson", "sliders", "advised"),
    [
        ("parry", {}, "Dodge"),
        ("acrobatics", {"acrobatics": 8}, "Dodge and retreat"),
        ("acrobatics", {"acrobatics": 13}, "acrobatically"),
        ("retreat", {}, "and retreat"),
        ("riposte", {}, "Parry and retreat"),
        ("saving_endurance", {}, "Absorb"),
        *(("two_razors", {"foe_ac": ac}, "two-fisted") for ac in (12, 18, 22, 26)),
        ("two_razors", {"foe_ac": 21}, "one weapon"),
        ("defending", {}, "Defend"),
    ],
)
def test_the_verdict_behind_a_lessons_link_agrees_with_it(lesson, sliders, advised):
    example = LESSONS[lesson].example
    given = example.given(LESSONS[lesson].start | sliders)
    headline = calculate(example.name, **vars(given)).verdict().partition(":")[0].partition(".")[0]
    assert advised in headline


def test_the_cell_that_is_saved_as_a_file_runs_by_itself(tmp_path, capsys, monkeypatch):
    (cell,) = [each for each in cells("your_house_rule", "code") if "def brace" in each]
    (tmp_path / "mine.py").write_text("\n".join(cell.splitlines()[:-2]), "utf-8")
    monkeypatch.setenv(RULES_VARIABLE, "")  # so that what the command sets is taken back
    assert main(["odds", "one_ring.fight", "--rules", str(tmp_path / "mine.py")]) == 0
    assert "83.5%" in capsys.readouterr().out


@pytest.mark.parametrize("lesson", ["your_house_rule", "a_new_choice"])
def test_a_lesson_in_code_gives_its_explorer_numbers_so_that_no_kept_ones_show(lesson):
    lines = "\n".join(cells(lesson, "code")).splitlines()
    assert {"=" in each for each in lines if each.startswith("explore(")} == {True}
