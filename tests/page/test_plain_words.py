"""Verdicts, labels and the printed rule, as their readers take them."""

import re
from fractions import Fraction

import pytest
from markupsafe import Markup

from rules_explorer import calculate, calculators, explore, explore_battle
from rules_explorer.characters.character import Character
from rules_explorer.cli.main import main
from rules_explorer.rules import Number, Outcome, amount, choose, fight
from rules_explorer.words import times_in
from tests.play.phone import Phone
from tests.widgets.driven import Driven

NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
HALVES = {"nearly half": 0.45, "just over half": 0.55, "half": 0.5, "nearly always": 0.96}


@pytest.mark.parametrize("name", calculators())
def test_a_verdict_shows_at_most_three_points_and_loses_nothing(name):
    answer = calculate(name)
    shown = answer._repr_html_().partition('class="rx-verdict"')[2].partition("<table")[0]
    assert shown.count("<li") <= 3
    for sentence in re.split(r"(?<=\.) ", answer.verdict(in_full=True)):
        assert sentence in Markup(shown).striptags()


def test_odds_in_words_are_within_four_points_of_the_figure():
    for percent in range(1, 100):
        told = times_in(Fraction(percent, 100))
        if found := re.fullmatch(r"(\w+) times? in (\w+)", told):
            times, of = (int(e) if e.isdigit() else NUMBERS.index(e) for e in found.groups())
            meant = times / of
        else:
            meant = HALVES[told.removesuffix(" of the time")]
        assert abs(100 * meant - percent) <= 4, told


def test_a_users_labels_read_well_whatever_their_grammar():
    def your_turn(given):
        hit = amount("Blow", "1d4", lambda total: Outcome(dealt=total))
        return choose("Attack or drink?", attack=hit, drink_a_potion=Outcome(regained=6, potions=1))

    duel = fight(
        "duel",
        "Who wins?",
        inputs=[Number("hp", "HP", 8, 1, 20), Number("foe_hp", "Foe's HP", 10, 1, 20)],
        you="hp",
        foe="foe_hp",
        your_turn=your_turn,
        foes_turn=lambda given: amount("Bite", "1d4", lambda n: Outcome(taken=n)),
        uses={"potions": 1},
    )
    told = repr(calculate(duel))
    assert "Without “Drink a potion”" in told
    assert "“Drink a potion” is worth" in told
    page = Driven(explore(duel))
    page.ask("view", "roll")
    page.text("rx-verdict")
    assert "Attack or drink? Your choice" in Markup(page.frame.lead + page.frame.notes).striptags()


def test_the_command_shows_fractions_only_when_asked(capsys):
    main(["odds", "gurps.defense", "speed=6"])
    assert "3/8" not in capsys.readouterr().out
    main(["odds", "gurps.defense", "speed=6", "--exact"])
    assert "3/8" in capsys.readouterr().out


def test_a_duel_says_why_its_dodge_is_lower():
    blow = {"speed": 6, "weapon": "none", "shield_skill": 0}
    assert "roll 12 or less" in calculate("gurps.defense", **blow).verdict()
    told = re.search(
        r"roll (\d+) or less, after −(\d) for his Deceptive Attack",
        calculate("gurps.duel", **blow, attack_skill=16).verdict(),
    )
    assert int(told[1]) + int(told[2]) == 12


def test_what_is_left_out_says_whom_it_would_favor():
    phone = Phone("calculator=one_ring.hit&pierces=true")
    assert "Left out: the piercing (which would favor the foe)." in phone.text("advice")


def test_a_refused_value_in_a_battle_dims_the_answer_until_it_is_put_right():
    page = Driven(explore_battle("kloane", [("Ben Starjammer", ["Four pirates"])]))
    page.ask("lineup", "tactic 0 hp=999")
    assert "999" in page.find("rx-live").refusal
    page.ask("lineup", "tactic 0 hp=9")
    assert page.find("rx-live").refusal == ""
    page.text("rx-verdict")


def workshop(view, **inputs):
    hero = Character("Ann", "one_ring", {"endurance": 26})
    orcs = Character("Orc soldier", "one_ring", {"foes": 2, "foe_endurance": 6}, role="foe")
    page = Driven(explore("one_ring.fight", character=hero, foe=orcs, **inputs))
    page.ask("view", view)
    page.text("rx-verdict")
    return page


def test_who_gains_says_how_many_foes_and_goes_by_who_strikes_first():
    page = workshop("house_rule", first="foes", athletics=5)
    wins = {(foe, rules): win for _, foe, rules, win, _ in page.frame.rows()}
    expected = calculate("one_ring.fight", foes=2, foe_endurance=6, first="foes").figures["v10"]
    assert wins["Orc soldier (×2)", "v1.0"] == pytest.approx(expected["win"])
    page.ask("export", "csv")
    assert "First to strike: Foes" in page.downloads[0].decode()
    assert "Athletics" not in page.downloads[0].decode()


def test_a_blow_can_be_resolved_from_the_printed_rule():
    page = workshop("share", knockback_tn=8)
    page.ask("rule", "md ")
    printed = page.downloads[0].decode()
    assert re.findall(r"\*\*(.*) \(changed\)", printed) == ["Knockback, v1.0"]
    for step in (
        "plus the target's Parry",
        "costs the weapon's Damage in Endurance",
        "Roll Athletics against 8 +",
        "You spend the next round recovering",
        "A Protection test that succeeds with a T halves",
        "add the helm's bonus. The TN is the weapon's Injury",
        "makes a Protection test or is Wounded",
        "Each 6 is a T",
        "For a foe the two change places",
        "That bonus is a hero's Body, or a foe's Attribute level",
    ):
        assert step in printed
    assert "v0.9.**" not in printed
    assert "spare damage is lost" not in printed


@pytest.mark.slow
def test_the_printed_rule_warns_that_it_helps_alone_and_hurts_in_company():
    page = Driven(explore("one_ring.fight"))
    page.ask("view", "share")
    page.ask("set", 'heroes=["Dwarf in mail"]')
    page.ask("set", 'against=["Troll"]')
    page.text("rx-verdict")
    assert "helps Dwarf in mail when fighting alone, but hurts" in page.frame.notes
