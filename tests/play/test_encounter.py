"""The phone page as it follows a fight. The true state is kept here, by the rules' own words."""

import json
import re
from fractions import Fraction
from random import Random

import pytest

from rules_explorer import calculate, sweep
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.characters.character import Character
from rules_explorer.fight.engine import solve_all
from rules_explorer.fight.model import Conditions
from rules_explorer.fight.rounded import solver
from rules_explorer.fight.turns import FIRST_FOE, YOU, Whose
from rules_explorer.games.gurps.duelists import DuelCondition
from rules_explorer.games.kloane.fight import KloaneCondition
from rules_explorer.games.one_ring.presets import FOES
from rules_explorer.question.calculator import given_for
from rules_explorer.words import percent
from tests.play.phone import Phone


def begun(game, first, **inputs):
    query = "".join(f"&{name}={value}" for name, value in inputs.items())
    return Phone(f"calculator={game}&view=blow_by_blow{query}").ask("begin", first)


def against_goblins():
    phone = Phone().ask("play_as", "one_ring/Hobbit").ask("choose", "foe=Two goblins")
    return phone.ask("begin", "foes")


def chance_shown(phone):
    return re.search(r"chance to win is (\S+%)", phone.text("advice"))[1]


def any_tap(phone, dice, likely=()):
    """Taps a button, with these words twice as often. Returns the labels that it reports."""
    taps = list(phone.buttons.values())
    tap = dice.choice(taps + [each for each in taps if json.loads(each)[-1] in likely] * 3)
    phone.ask("report", tap)
    return json.loads(tap)[2:]


def rest_of_the_turn(phone, dice, is_over):
    labels = any_tap(phone, dice, ("miss", "hit", "held", "made"))
    while not is_over(labels):
        labels += any_tap(phone, dice)
    return labels


HERO = {"endurance": 15, "fatigue": 9, "athletics": 3, "armor": 3, "body": 3, "weapon_damage": 4}
GOBLINS = {name: v for name, v in FOES["Two goblins"].items() if name != "loss"}


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(n, marks=pytest.mark.slow) for n in range(4, 30))]
)
def test_at_every_blow_the_advice_is_calculates_for_the_true_state(seed):
    dice, phone = Random(seed), begun("one_ring.fight", "foes", **HERO, **GOBLINS)
    now = dict.fromkeys(("wounded", "armor_damaged", "recovering", "turn_owed"), False)
    now |= {"endurance": 15, "foes": 2, "foe_endurance_lost": 0}

    def blow(label, damage, bonus):
        return damage + bonus * (("great" in label) + 2 * ("extraordinary" in label))

    while now["foes"]:
        for attacks_left in reversed(range(now["foes"])):
            assert f"Foe {2 - attacks_left} attacks" in phone.text("advice")
            if (label := any_tap(phone, dice, ["miss"])[0]) == "miss":
                continue
            loss, pierces = blow(label, 4, 2), "piercing" in label
            true = HERO | GOBLINS | now | {"loss": loss, "pierces": pierces}
            figures = calculate("one_ring.choice", **true, attacks_left=attacks_left).figures
            wins = {
                way: figures[way]["win"]
                for way in ("stand", "knockback", "absorb")
                if way in figures
            }
            advised = re.search(r'rx-headline">(\w+)', phone.parts["advice"])[1].lower()
            assert wins[advised] == pytest.approx(max(wins.values()), abs=1e-11)
            assert chance_shown(phone) == percent(wins[advised])
            for way in wins.keys() - {advised}:
                assert f"{way} {percent(wins[way])}" in phone.text("controls").lower()
            way, *rolls = rest_of_the_turn(
                phone, dice, lambda told, p=pierces: len(told) == 1 + (told[0] != "stand") + p
            )
            halved = way != "stand" and "success" in rolls[0]
            now["endurance"] -= (loss + 1) // 2 if halved else loss
            now["armor_damaged"] |= "failure with the Eye" in rolls
            if way == "knockback":
                now["turn_owed"] = now["recovering"] = True
            if now["endurance"] <= 0 or (now["wounded"] and "failed" in rolls):
                assert re.search("You are (down|felled by a Wound).$", phone.text("advice"))
                return
            now["wounded"] |= "failed" in rolls
            assert phone.number("now_left") == now["endurance"]
            assert ("Wounded" in phone.text("chips")) == now["wounded"]
        if now["turn_owed"]:
            now["turn_owed"] = False
            assert "You recover." in phone.text("advice")
            continue
        label, *test = rest_of_the_turn(
            phone, dice, lambda told: len(told) > ("piercing" in told[0])
        )
        now["recovering"] = False
        now["foe_endurance_lost"] += blow(label, 4, 3) * (label != "miss")
        if now["foe_endurance_lost"] >= 8 or test == ["failed"]:
            now |= {"foes": now["foes"] - 1, "foe_endurance_lost": 0}
    assert phone.text("advice").endswith("You have won.")
    assert phone.number("now_left") == now["endurance"]


def exactly(question, inputs, option, **state):
    calculator = CALCULATORS[question]
    fight = calculator.option(option).rule(calculator.facts(given_for(calculator, inputs)))
    return percent(solve_all([fight.joined(**state)], exact=True)[0].chance("win"))


@pytest.mark.parametrize("seed", range(5))
def test_a_kloane_fight_has_the_exact_chance_of_the_true_state_at_every_turn(seed):
    inputs = {"hp": 12, "foes": 4, "foe_hp": 5, "damage": "1d6"}
    dice, phone = Random(seed), begun("kloane.fight", "foes", **inputs)
    assert chance_shown(phone) == percent(
        calculate("kloane.fight", **inputs).figures["both"]["win"]
    )
    left, theirs, stumbled = 12, 20, False
    while left > 0 and theirs > 0:
        state = {
            "you": left,
            "foes": theirs,
            "condition": Conditions(KloaneCondition(loses_a_turn=stumbled), KloaneCondition()),
        }
        assert chance_shown(phone) == exactly("kloane.fight", inputs, "both", **state)
        _, *rolled = rest_of_the_turn(phone, dice, lambda told: told[-1] != "hit")
        left -= sum(map(int, rolled))
        if stumbled or left <= 0:
            stumbled = False
            continue
        state = {"you": left, "foes": theirs, "whose": YOU}
        assert chance_shown(phone) == exactly("kloane.fight", inputs, "both", **state)
        face, *rolled = rest_of_the_turn(
            phone, dice, lambda told: told[-1] not in ("hit", "natural 20", "natural 1")
        )
        if stumbled := face == "natural 1":
            phone.ask("undo").tap("Stumble")
        else:
            theirs -= sum(map(int, rolled)) * (1 + (face == "natural 20"))
    assert phone.text("advice").endswith("You have won." if left > 0 else "You are down.")
    assert phone.number("now_left") == max(0, left)


@pytest.mark.slow
def test_a_gurps_round_uses_up_the_retreat_and_the_parry():
    inputs = {
        "edition": "4e",
        "weapon_skill": 16,
        "shield_skill": 0,
        "foes": 2,
        "hp": 8,
        "foe_hp": 6,
    }
    inputs |= {"attack_skill": 11, "damage": "1d"}
    phone = begun("gurps.duel", "foe", **inputs)
    assert chance_shown(phone) == percent(
        calculate("gurps.duel", **inputs, first="foe").figures["best"]["win"]
    )
    phone.ask("report", json.dumps([0, None, "hit", "retreat", "Parry", "made"]))
    assert phone.text("chips").startswith("Retreat used ✕ Parries used: 1 ✕")
    state = {
        "condition": Conditions(DuelCondition(retreated=True, parries_used=1), DuelCondition()),
        "whose": Whose(True, 1),
    }
    assert chance_shown(phone) == exactly("gurps.duel", inputs, "best", **state)
    assert "Dodge: 8 or less." in phone.tap("Hit").text("advice")  # Speed 5.5 + 3; Parry is 11 − 4
    phone.tap("Failed", "5")
    assert (phone.number("now_left"), phone["hp_lost"]) == (5, 3)  # 5 − DR 2
    assert chance_shown(phone) == exactly(
        "gurps.duel",
        inputs,
        "best",
        condition=Conditions(DuelCondition(shock=3), DuelCondition()),
        you=13,
    )
    phone.ask("set", "now_turn=theirs").ask("clear", "shock")
    hurt = calculate("gurps.duel", **inputs, hp_lost=3, first="foe").figures["best"]["win"]
    assert (
        chance_shown(phone)
        == percent(hurt)
        == exactly("gurps.duel", inputs, "best", whose=FIRST_FOE, you=13)
    )


def test_the_stance_and_hope_are_advised_and_the_points_run_out():
    inputs = {"hope_points": 1, "change_stance": "true", "foe_endurance": 5, "endurance": 8}
    phone = begun("one_ring.fight", "hero", **inputs)
    assert re.match(r"You attack. (Forward|Open|Defensive)\. Attack needs", phone.text("advice"))
    phone.tap("Miss")
    assert "miss. Spend Hope if the dice showed" in phone.text("advice")
    assert {"Hope: hit 100%", "Hope: great hit 100%"} < set(phone.buttons)
    phone.ask("undo").ask("set", "foe_endurance=30").tap("Miss", "Hope: hit", "Miss")
    assert (phone["hope_points"], phone.cards[1].points) == (0, 25)
    assert "Hope" not in phone.tap("Miss").text("advice") + phone.text("controls")


def test_the_advice_names_the_icon_and_the_retreat_that_it_counts_on():
    dwarf = begun("one_ring.fight", "foes", armor=5, helm=4, athletics=0).tap("Great hit")
    assert "Absorb. Protection needs 10 or more with a T." in dwarf.text("advice")  # 14 − 4
    assert "Dodge: 11 or less, with a retreat." in begun("gurps.duel", "foe", attack_skill=11).tap(
        "Hit"
    ).text("advice")


def test_once_a_fight_is_solved_each_step_is_a_look_up(monkeypatch):
    phone = against_goblins()
    monkeypatch.setattr(solver, "solved_together", None)
    phone.tap("Hit", "Stand", "Miss", "Great hit")
    assert (phone.cards[1].points, phone.cards[2].points) == (None, 8)
    assert "rx-notice" not in phone.parts["advice"]


def test_the_next_fight_keeps_the_wound_and_not_the_dead_goblins_damage():
    phone = against_goblins().ask("set", "rules=book")
    phone.ask("report", json.dumps([0, None, "piercing great hit", "book", "failed"]))
    assert phone.text("chips").startswith("Wounded ✕ Off balance ✕")
    phone.ask("deed", "points 1=3").ask("deed", "fell 1").ask("deed", "points 2=0")
    assert phone.text("advice").endswith("You have won.")
    assert phone.number("now_left") == 19  # 22, less half of 4 + 2
    phone.ask("next_fight", "21").ask("begin", "hero")
    true = {"character": "Hobbit", "foe": "Two goblins", "rules": "book", "wounded": True}
    assert chance_shown(phone) == percent(
        calculate("one_ring.fight", **true, endurance=21).figures["book"]["win"]
    )
    assert [each.points for each in phone.cards.values()] == [8, 8]
    assert "Your Endurance, of 22" in phone.text("controls")
    assert "edited" not in phone.text("sheet")
    phone.ask("next_fight", "all")
    assert (phone["endurance"], phone["wounded"], phone["rules"]) == (22, False, "book")


def test_an_edit_in_the_middle_changes_what_is_to_come_and_not_what_has_been():
    phone = against_goblins().tap("Great hit", "Stand", "Miss")
    phone.ask("set", "damage=9").ask("set", "armor=5")
    assert phone.number("now_left") == 16  # 22 − (4 + 2)
    inputs = {"character": "Hobbit", "foe": "Two goblins", "endurance": 16, "damage": 9, "armor": 5}
    (win,) = sweep("one_ring.fight", **inputs, options=["v10"]).query("figure == 'win'")["value"]
    assert chance_shown(phone) == percent(Fraction(win))
    phone.tap("Hit").ask("choose", "foe=Troll")
    assert phone.number("now_left") == 16
    assert [each[:2] for each in phone.cards.values()] == [
        ("Goblin 1", 3),
        ("Goblin 2", 8),
        ("Troll", 60),
    ]


def test_a_fight_outlasts_the_page_and_each_step_can_still_be_undone():
    phone = against_goblins()
    screens = [phone.text("advice")]
    for label in "Hit", "Stand", "Miss":
        screens.append(phone.tap(label).text("advice"))
    phone.ask("report", json.dumps([2, None, "miss"]))  # the last tap, made twice
    phone = phone.reopened()
    assert phone["endurance"] == 18
    while screens:
        assert phone.text("advice") == screens.pop()
        phone.ask("undo")
    assert phone.text("advice").startswith("Who strikes first?")
    assert phone["endurance"] == 22


def test_each_hero_has_his_own_fight():
    phone = against_goblins().tap("Hit", "Stand")
    assert phone.ask("play_as", "one_ring/Elf scout").text("advice").startswith("Who strikes")
    assert "Goblin 2 attacks" in phone.ask("play_as", "one_ring/Hobbit").text("advice")


@pytest.mark.parametrize("way_back", ["link", "last"])
def test_blows_taken_on_a_links_numbers_outlast_the_tab_and_leave_mine_alone(way_back):
    mine, link = (
        Phone("calculator=gurps.defense&hp_lost=1").ask("set", "speed=7"),
        "calculator=gurps.defense&hp=20",
    )
    visit = mine.reopened(link, "link").ask("harm", "6")
    again = visit.reopened(link if way_back == "link" else mine.query, way_back)
    assert (again["hp"], again["hp_lost"]) == (20, 6)
    again = again.ask("leave_visit").reopened()
    assert (again["speed"], again["hp_lost"]) == (7, 1)


def test_whatever_changes_the_advice_is_a_chip_that_clears_it():
    phone = Phone("calculator=gurps.defense&height=-6&unseen=true&edition=4e&speed=6")
    cleared = re.findall(r'data-ask="clear" data-value="(\w+)"', phone.parts["chips"])
    assert sorted(cleared) == ["edition", "height", "unseen"]
    for name in cleared:
        phone.ask("clear", name)
    assert phone.text("chips") == ""
    assert phone.text("advice") == calculate("gurps.defense", speed=6).verdict()


def test_a_character_comes_back_from_his_link_without_his_notes():
    phone = Phone()
    content = b"name,game,speed,weapon_damage,Secret\nKay,gurps,7,2d cut,a spy\n"
    phone.page.channel.receive({"ask": "chunk", "first": True}, [content])
    phone.ask("upload", "me.csv").ask("copy_character_link")
    link = next(each["copy"] for each in phone.sent if "copy" in each)
    new = Phone(link)
    (kay,) = new.page.screen().state.party.saved.values()
    assert isinstance(kay, Character)
    assert (kay.name, kay.inputs["speed"], kay.notes, new["speed"]) == ("Kay", 7, {}, 7)
    assert "already" in new.reopened(link, "link").text("notices")
    assert "cut short" in Phone(link[:-9]).text("notices")


def test_a_roll_that_either_side_can_make_says_whose_it_is():
    yours, his = (begun("gurps.duel", first, foe_hp=6) for first in ("you", "foe"))
    assert "You attack. The foe's Dodge needs" in yours.tap("Hit").text("advice")
    assert "Damage: tap what" in yours.tap("Failed").text("advice")
    assert "The foe's HT roll after a major wound" in yours.tap("9").text("advice")
    assert "The foe's HT roll to stay up" in yours.tap("Made").text("advice")
    assert "Your HT roll after a major wound" in his.tap("Critical hit", "9").text("advice")
    pierced = [begun("one_ring.fight", first).tap("Piercing hit") for first in ("hero", "foes")]
    assert "The foe's Wound test" in pierced[0].text("advice")
    assert "Your Wound test" in pierced[1].tap("Stand").text("advice")


def test_the_damage_to_tap_is_the_named_dice_and_the_bonus_is_added():
    phone = begun("kloane.fight", "hero", hands="two", weapon="1d6", foes=1, foe_hp=20).tap("Hit")
    assert "Damage +2: tap what 1d6 comes to." in phone.text("advice")  # the larger half of level 3
    assert phone.tap("4").cards[1].points == 14


def test_what_hope_adds_is_told_while_there_is_some():
    phone = begun("one_ring.fight", "hero", hope_points=1, body=4, change_stance="true")
    assert "Hope adds 4" in phone.text("advice")
    assert "Open stance" in phone.text("chips")
    assert "Open stance" not in phone.tap("Miss").text("chips")
    assert "Hope adds" not in phone.tap("Hope: hit", "Miss").text("advice")
    assert "; miss, or hit with Hope; spend Hope. Foe loses 5" in phone.text("odds")


def test_between_fights_the_page_says_what_is_left():
    phone = against_goblins().tap("Hit", "Stand").ask("deed", "fell 1").ask("deed", "remove 2")
    assert "Your Endurance, of 22 − 18 +" in phone.text("controls")
    assert "Endurance: 20 of 22." in phone.ask("next_fight", "20").text("advice")
    assert " of 22" not in phone.ask("begin", "hero").ask("next_fight", "all").text("advice")
