"""A character gets no made-up number in silence."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from rules_explorer import battle, calculate, explore, read_characters
from rules_explorer.catalog.games import GAMES
from rules_explorer.characters.character import Character
from rules_explorer.characters.files import characters_in
from rules_explorer.characters.party.writing import blank_party_file, party_csv
from rules_explorer.characters.roles import cast_values, gaps_of
from rules_explorer.export.handout import handout
from rules_explorer.page.setup import Setup
from rules_explorer.question.inputs import DiceInput, Layer, Side
from tests.characters import sheets
from tests.cli.test_commands import run
from tests.play.phone import Phone
from tests.widgets.driven import Driven

PARTIES = Path(__file__).parent / "parties"
ODDAS_GAPS = "Fatigue 16, weapon skill 3, Body 5, Athletics 2"


def party(name):
    return read_characters(PARTIES / f"{name}.csv")


def one(text):
    return characters_in(text.encode(), "party.csv")[0]


def test_a_soldier_with_a_knife_has_no_razor():
    (rex,) = party("soldier-with-a-knife")
    win = calculate("kloane.fight", character=rex).figures["both"]["win"]
    assert f"{float(win):.1%}" == "51.5%"


def test_one_warlord_is_one():
    rex, warlord = party("one-warlord")
    alone = calculate("kloane.fight", character=rex, foe=warlord)
    falls = battle("kloane", [(rex, [warlord])]).figures["both"]["falls_1"]
    assert f"{falls:.1%}" == f"{float(1 - alone.figures['both']['win']):.1%}" == "12.5%"
    assert alone.assumed == {"arms": "ordinary", "foes": 1}
    assert "Assumed: no beamrazor for Rex; only one for Warlord." in alone.verdict()


def test_a_wolf_has_no_shield_on_either_side():
    ann, wolf = party("wolf-with-no-shield")
    duel = calculate("gurps.duel", character=ann, foe=wolf, hp=4, foe_hp=4)
    assert (duel.inputs["shield_skill"], duel.inputs["foe_shield_skill"]) == (14, 0)
    assert re.search("; [^;]*no shield[^;]* for Wolf", duel.verdict())
    assert "block" in calculate("gurps.defense", character=wolf).unavailable


def test_a_shield_with_no_skill_is_still_a_shield():
    for text in "Name,ST,HT,DB\nAl,9,9,2", "Name,ST,HT,Shield\nAl,9,9,Medium":
        for al in one(text), one(party_csv([one(text).for_players()]).decode()):
            assert calculate("gurps.defense", character=al).assumed["shield_skill"] == 12


def test_any_character_is_one_foe():
    assert calculate("gurps.round", foe=sheets.read(sheets.knight())).inputs["attackers"] == 1
    assert calculate("kloane.cleave", foe=party("one-warlord")[0]).inputs["foes"] == 1


def test_more_foes_than_a_lone_fight_takes_are_named():
    rats = one("Monster,Number,Endurance\nRats,12,1")
    answer = calculate("one_ring.fight", foe=rats, endurance=3)
    assert answer.inputs["foes"] == answer.assumed["foes"] == 8
    assert "8 at once" in answer.verdict()


def test_the_gaps_are_named_with_every_answer():
    odda, _, imps, _ = party("counts-in-names")
    told = calculate("one_ring.fight", character=odda, foe_endurance=4)
    assert f"Assumed: {ODDAS_GAPS}." in told.verdict()
    assumed = {"fatigue": 16, "skill": 3, "body": 5, "athletics": 2}
    assert json.loads(told.to_json())["assumed"] == assumed
    whole = battle("one_ring", [(odda, [imps])])
    assert f"{whole.figures['v10']['falls_1']:.1%}" == "34.9%"
    assert whole.assumed == {"Odda": assumed, "Reed imps": {"foe_skill": 3}}
    sentence = f"Assumed: {ODDAS_GAPS} for Odda; weapon skill 3 for Reed imps."
    assert sentence in whole.verdict()
    odda_on_paper = whole.handout().partition("<b>Odda.</b>")[2]
    assert f"Assumed: {ODDAS_GAPS}." in odda_on_paper
    assert "Assumed: weapon skill 3 for Reed imps." in whole.handout()
    weak = replace(imps, inputs={**imps.inputs, "foes": 1})
    page = handout(odda.for_players(), {}, [weak])
    assert "Assumed: Fatigue 16, weapon skill 3, Body 5, Athletics 2 for Odda; weapon" in page


def test_only_what_a_question_uses_and_nobody_gave_is_named():
    odda = party("counts-in-names")[0]
    assert list(calculate("one_ring.hit", character=odda).assumed) == ["fatigue", "athletics"]
    assert calculate("one_ring.hit", character=odda, fatigue=16, athletics=1).assumed == {}
    assert calculate("one_ring.hit", character="Hobbit", foe="Troll").assumed == {}


@pytest.mark.parametrize(
    "question", [name for game in GAMES.values() for name in game.questions], ids=str
)
def test_a_number_that_is_not_named_changes_nothing(question):
    game = GAMES[question.partition(".")[0]]
    calculator = game.questions[question]
    small = {"endurance": 5, "foe_endurance": 3, "foes": 2, "foe_hp": 2}
    small |= {"hp": 3} if calculator.solves_fights else {}
    small = {each.name: small[each.name] for each in calculator.inputs if each.name in small}
    cast = {"character": Character("Al", game.name, {})}
    answer = calculate(question, **cast, foe=Character("Bo", game.name, {}, role="foe"), **small)
    # Tactics, and those whose default is that there is nothing to it.
    plain = "stance hands attack weapon_attack foe_uses off_hand weapons foe_attacks weight_ratio"
    passed_over = {*plain.split(), "armor_divisor", "weapon_divisor", *small, *answer.assumed}
    passed_over.add("dice")  # which skill is rolled is the question itself
    before = Setup(calculator, small).odds().figures
    for each in calculator.inputs:
        is_of_a_sheet = each.layer is Layer.SHEET and each.side in (Side.YOU, Side.FOE)
        if is_of_a_sheet and each.default and each.name not in passed_over:
            others = ["1"] if isinstance(each, DiceInput) else each.values(answer._given)
            for other in others[0], others[-1]:
                after = Setup(calculator, {**small, each.name: other}).odds().figures
                assert after == before, each.name


def test_hope_is_asked_about_and_a_foes_abilities_are_left_out():
    hildith, odo, _, troll = party("as-a-group-keeps-it")
    cast = {"character": hildith, "foe": troll, "foe_endurance": 5}
    answer = calculate("one_ring.fight", **cast)
    assert (answer.inputs["hope_points"], answer.assumed) == (0, {})
    assert list(answer.left_out) == ["Hate", "Strike fear"]  # its Great Size counts
    assert "How much Hope will Hildith (who has 15) spend?" in answer.verdict()
    assert "How much Hope" not in calculate("one_ring.fight", **cast, hope_points=0).verdict()
    told = battle(
        "one_ring", [(hildith, [{"foe": troll, "foe_endurance": 5}]), (odo, [])]
    ).verdict()
    assert "will Hildith (who has 15) and Odo (who has 18) spend?" in told
    assert "Strike fear" in told
    assert "Strike fear" not in str(troll.for_players())


def test_the_workshop_names_the_gaps_of_its_lineup():
    driven = Driven(explore("one_ring.fight")).arrive()
    driven.ask("upload", "party.csv", b"Name,Role,Endurance\nOdda,hero,5\nRat,foe,2\n")
    driven.ask("share", "one_ring.fight")
    driven.text("rx-verdict")
    assert re.search(
        "Body 5, Athletics 2.* for Odda; .*Attribute level 4.* for Rat", driven.frame.notes
    )
    driven.page.close()


def test_the_phone_names_a_gap_until_it_is_filled():
    odda = one("Name,Endurance,Hope,Armour\nOdda,9,4,2d").for_players()
    phone = Phone(party=[odda]).ask("play_as", "one_ring/Odda")
    assert re.search("Assumed: Fatigue 16, [^.]*Parry 5", phone.text("advice"))
    assert 'data-set="hope_points=3"' in phone.parts["advice"]
    told = phone.ask("set", "fatigue=3").ask("set", "hope_points=3").text("advice")
    assert re.search("Assumed: [^.]*Parry 5", told) and "Fatigue" not in told
    assert "How much Hope" not in told
    assert re.search("Assumed: [^.]*Parry 5", Phone(phone.query).text("advice"))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_blank_file_that_is_filled_in_leaves_no_gap(game, tmp_path):
    path = tmp_path / "blank.csv"
    assert run("blank", game.name, "--out", path)[0] == 0
    assert path.read_bytes() == blank_party_file(game)
    assert run("blank", game.name, "--out", path)[0] == 2
    rows = path.read_text("utf-8-sig").splitlines()
    for at, is_foe in (2, False), (rows.index("Foes") + 2, True):
        lines = [line for line in game.lines if line.input_for(is_foe=is_foe)]
        cells = ["-" if e.adds else game.inputs[e.input_for(is_foe=is_foe)].default for e in lines]
        rows[at] = ",".join(map(str, [f"N{at}", *cells]))
    hero, foe = characters_in("\n".join(rows).encode(), "party.csv")
    assert (hero.game, hero.role, foe.game, foe.role) == (game.name, "hero", game.name, "foe")
    assert hero.notes == foe.notes == {}
    for question in game.calculators:
        cast = {"hero": hero, "foe": foe}
        gaps = [gaps_of(*each) for each in cast.items()]
        assumed = game.caveats(question, cast_values(cast), gaps).assumed
        assert assumed == ()


def test_the_report_leads_with_what_matters():
    lines = run("characters", PARTIES / "hope-score.csv")[1].splitlines()
    assert lines[0] == "Columns of numbers that were not read: 'Heart' and 'Wits'."
    assert lines[3] == "Assumed:"
    assert lines[4].startswith("  Weapon skill 3, Damage 5")
    assert "is read as the foe's" not in run("characters", PARTIES / "adversaries.csv")[1]
