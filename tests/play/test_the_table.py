"""What a table does that the solver would not, and what the phone keeps of it."""

import html
import json
import re
from fractions import Fraction

import pytest

from rules_explorer import battle, calculate, explore_battle, sweep
from rules_explorer.words import percent
from tests.play.phone import Phone
from tests.play.test_encounter import against_goblins, begun, chance_shown
from tests.widgets.driven import Driven


def points(phone):
    return {card.name: card.points for card in phone.cards.values()}


def copied(phone, request="copy_link"):
    return next(each["copy"] for each in reversed(phone.ask(request).sent) if "copy" in each)


def rounded(chance):
    return percent(Fraction(chance))


def test_a_captain_who_joins_adds_to_the_foes_and_lowers_the_chance():
    phone = against_goblins().ask("add_foe", "Orc captain")
    assert points(phone) == {"Goblin 1": 8, "Goblin 2": 8, "Orc captain": 20}
    whole = battle("one_ring", [("Hobbit", ["Two goblins", "Orc captain"])], first="foes")
    assert chance_shown(phone) == rounded(whole.figures["v10"]["all_stand"])


def test_a_hurt_foe_who_is_not_the_target_counts_with_what_he_has_left():
    phone = begun("one_ring.fight", "hero", foes=2, foe_endurance=12).ask("deed", "hurt 2=7")
    lineup = [({}, [{"foe_endurance": 12}, {"foe_endurance": 5}])]
    assert chance_shown(phone) == rounded(battle("one_ring", lineup).figures["v10"]["all_stand"])
    assert points(phone.ask("deed", "target 2").tap("Hit")) == {"Foe 1": 12, "Foe 2": None}


def test_hurt_kloane_foes_are_still_one_mob():
    phone = begun("kloane.fight", "foes", foes=3).ask("deed", "hurt 3=2")
    assert "The mob attacks" in phone.text("advice")


def test_a_foe_who_fights_someone_else_can_be_attacked_and_does_not_attack():
    phone = against_goblins().ask("deed", "elsewhere 1 1")
    assert "Goblin 2 attacks" in phone.text("advice")
    assert "Nobody is attacking you" in phone.ask("deed", "elsewhere 2 1").text("advice")
    assert points(phone.tap("Hit", "Miss")) == {"Goblin 1": 3, "Goblin 2": 8}
    assert "Goblin 1 attacks" in phone.ask("deed", "elsewhere 1 0").tap("Miss").text("advice")


def test_another_heros_foe_and_allies_are_not_mine():
    phone = against_goblins().ask("deed", "hurt 1=5")
    before = phone.text("advice")
    phone.ask("play_as", "one_ring/Dwarf in mail").ask("choose", "foe=Troll").ask("set", "allies=2")
    phone.ask("begin", "hero").ask("set", "damage=12").ask("play_as", "one_ring/Hobbit")
    assert (points(phone), phone.text("advice")) == ({"Goblin 1": 3, "Goblin 2": 8}, before)
    assert (phone["damage"], phone["allies"]) == (4, 0)
    phone.ask("play_as", "one_ring/Dwarf in mail")
    assert (points(phone), phone["damage"], phone["allies"]) == ({"Troll": 60}, 12, 2)


def test_a_stunned_hero_keeps_his_true_points_everywhere_and_can_go_on():
    phone = begun("gurps.duel", "foe", hp=15, dr=0, damage="2d").tap("Critical hit", "12", "Failed")
    assert phone.text("advice").endswith("You are knocked down and stunned.")
    assert (phone.number("now_left"), phone["hp_lost"]) == (3, 12)
    assert phone.reopened().ask("open", "gurps.defense")["hp_lost"] == 12
    assert phone.reopened().ask("next_fight").ask("begin", "you").number("now_left") == 3
    on = calculate("gurps.duel", hp=15, dr=0, damage="2d", hp_lost=12, deceptive=False)
    phone.ask("set", "deceptive=false").ask("deed", "recover")
    assert chance_shown(phone) == percent(on.figures["best"]["win"])


def test_damage_by_hand_brings_shock_and_the_roll_for_a_major_wound():
    phone = begun("gurps.duel", "you", hp=12, weapon_skill=11).ask("harm", "7")
    assert phone.text("advice").startswith("7 damage leaves you at 5")
    assert "Your HT roll after a major wound needs 11 or less" in phone.text("advice")
    assert "7 or less" in phone.tap("Made").text("advice")  # skill 11, and the most shock
    phone.ask("open", "gurps.defense").ask("harm", "2")
    assert (phone["hp_lost"], "have 3" in phone.text("notices")) == (9, True)
    phone.ask("open", "gurps.duel/blow_by_blow").ask("deed", "hurt 1=7").tap("Failed")
    assert phone.cards[1].notes == "knocked down and stunned"
    assert phone.ask("deed", "raise 1").cards[1].points == 5


def test_the_foes_attack_is_plain_unless_the_player_says_otherwise():
    phone = begun("gurps.duel", "foe", attack_skill=16, shield_skill=0, weapon="none", speed=6)
    assert "Foe attacks: 16 or less" in phone.text("advice")
    assert "Dodge needs 12 or less" in phone.tap("Hit").text(
        "advice"
    )  # 6 + 3, and 3 for the retreat
    phone.ask("undo").tap("Deceptive Attack at −4")
    assert "Foe attacks: 12 or less" in phone.text("advice")
    assert "Dodge needs 10 or less" in phone.tap("Hit").text("advice")


def test_the_foe_may_defend_in_another_way_than_his_likeliest():
    phone = begun("gurps.duel", "you", weapon_skill=11, foe_speed=6, attack_skill=12).tap("Hit")
    assert "The foe's Dodge needs 12 or less" in phone.text("advice")
    assert "The foe's Parry needs 6 or less" in phone.tap("His Parry, with no retreat").text(
        "advice"
    )


def test_a_kloane_1_offers_the_fumble_though_it_gains_nothing():
    phone = begun("kloane.fight", "hero", foes=1, ac=16, razor_ac=2, foe_bonus=1).tap("Natural 1")
    assert [each.split()[0] for each in phone.buttons] == ["Stumble", "Fumble"]
    assert "13 or more" in phone.tap("Fumble").text("advice")  # 16 − 2 − 1


def test_a_foes_20_may_do_damage_where_foes_disarm():
    phone = begun("kloane.fight", "foes", foes=1, hp=9, foes_disarm="true")
    assert phone.tap("a 20 does damage", "Hit", "4").number("now_left") == 5


def test_absorb_asks_what_the_dice_showed_and_then_about_hope():
    def absorbing(**more):
        return begun(
            "one_ring.fight", "foes", armor=4, athletics=0, injury=16, body=5, endurance=8, **more
        ).tap("Hit")

    words = ["Success", "Great success", "Failure", "Failure with the Eye"]
    assert absorbing().happened == absorbing(hope_points=2).happened == words
    assert "Each 6 is a T" in absorbing().text("advice")
    assert "You attack" in absorbing().tap("Failure").text("advice")
    assert "You attack" in absorbing(hope_points=2).tap("Success").text("advice")
    phone = absorbing(hope_points=2).tap("Failure")
    assert "if the dice showed 11 or more" in phone.text("advice")
    assert phone.happened[0].startswith("No Hope")
    assert [each.startswith("Hope: great success") for each in phone.happened] == [False, True]
    kept = phone.reopened().tap("No Hope")
    assert (kept.number("now_left"), kept["hope_points"]) == (3, 2)
    phone.tap("Hope: great success")
    assert (phone.number("now_left"), phone["hope_points"]) == (5, 1)  # half of 5, rounded up


def test_spending_hope_does_not_head_the_next_rolls_screen():
    phone = begun("one_ring.fight", "hero", hope_points=1, foe_endurance=30).tap(
        "Miss", "Hope: piercing hit"
    )
    assert re.search(r"rx-headline.*", phone.parts["advice"])[0].count("Hope") == 0


@pytest.mark.parametrize(
    "change",
    [
        ("set", "armor=5"),
        ("set", "damage=9"),
        ("add_foe", "Troll"),
        ("next_fight", "all"),
        ("save_hero_as", "Odo"),
        ("deed", "target 2"),
    ],
)
def test_after_a_reload_undo_takes_back_the_last_change_and_then_the_steps(change):
    def screen(phone):
        return (
            [phone.text(part) for part in ("top", "advice", "foes")],
            phone["armor"],
            phone["damage"],
        )

    phone = against_goblins().tap("Hit", "Stand")
    before = screen(phone)
    assert screen(phone.ask(*change)) != before
    phone = phone.reopened().ask("undo")
    assert screen(phone) == before
    assert phone.reopened().ask("undo").number("now_left") == 22


def test_two_edits_from_before_a_reload_are_undone_before_any_blow():
    phone = against_goblins().tap("Hit", "Stand").ask("set", "damage=9").ask("set", "armor=5")
    phone = phone.reopened().ask("undo").ask("undo")
    assert (phone["armor"], phone["damage"], phone.number("now_left")) == (2, 4, 18)


def test_a_forgotten_character_does_not_linger_for_undo():
    phone = Phone().ask("play_as", "one_ring/Hobbit").ask("save_hero_as", "Odo Secretname")
    assert "Secretname" not in "".join(filter(None, phone.ask("afresh").kept.values()))


def test_a_stray_plus_does_not_raise_the_full_score():
    phone = against_goblins().ask("step", "now_left=1")
    assert phone.number("now_left") == 22
    assert phone.ask("open", "one_ring.choice").ask("step", "endurance=1")["endurance"] == 22
    assert "edited" not in phone.text("sheet")


def test_the_log_has_the_damage_and_the_corrections():
    phone = (
        against_goblins().tap("Great hit", "Stand").ask("step", "now_left=1").ask("deed", "fell 2")
    )
    assert phone.text("odds").endswith(
        "By handGoblin 2 is down By handEndurance: 17"
        " Goblin 1 attacksGreat hit, stand. You lose 6 Endurance, and have 16"
    )


def test_a_link_copied_in_a_fight_opens_that_fight():
    phone = against_goblins().tap("Hit", "Stand").ask("add_foe", "Troll").ask("deed", "hurt 2=3")
    link = copied(phone)
    for other in Phone(link), against_goblins().reopened(link, "link"):
        assert [other.text(e) for e in ("advice", "foes", "controls")] == [
            phone.text(e) for e in ("advice", "foes", "controls")
        ]
        assert points(other.tap("Miss").reopened(link, "link")) == points(phone)
    assert "fight cannot be read" in Phone(
        "calculator=one_ring.fight&link-fight=[{},[[{},[],0,[1]]]]"
    ).text("notices")


def uploaded(content, phone=None):
    phone = phone or Phone()
    phone.page.channel.receive({"ask": "chunk", "first": True}, [content])
    return phone.ask("upload", "me.csv")


def test_an_upload_and_a_characters_link_land_on_the_fight_with_any_unsaved_edit():
    phone = uploaded(b"name,game,speed\nKay,gurps,7\n")
    assert phone.text("advice").startswith("Who strikes first?")
    new = Phone(copied(phone.ask("set", "dr=5"), "copy_character_link"))
    assert new.text("advice").startswith("Who strikes first?")
    assert (new["speed"], new["dr"]) == (7, 5)


def links_of(game, lineup, **table):
    page = Driven(explore_battle(game, lineup, **table)).arrive()
    page.ask("view", "phones")
    page.ask("address", "https://example.org/odds/?old=1")
    page.text("rx-verdict")
    found = re.findall(r'<a href="https://example.org/odds/\?(.*?)"', page.frame.notes)
    assert len(found) == page.frame.notes.count("<svg")
    return list(map(html.unescape, found))


def test_each_hero_of_a_battle_gets_a_link_to_his_own_fight_with_his_friends():
    words = "Dwarf (endurance=20): orc captain, a goblin; Elf: 2 goblins; Hobbit"
    dwarf, elf, hobbit = map(Phone, links_of("one_ring", words, first="foes", absorb_tn=2))
    assert points(dwarf) == points(hobbit) == {"Orc captain": 20, "Goblin": 8}
    assert (dwarf.number("now_left"), "Orc captain attacks" in dwarf.text("advice")) == (20, True)
    helped = battle("one_ring", words.replace("Elf: 2 goblins; ", ""), first="foes", absorb_tn=2)
    assert chance_shown(dwarf) == rounded(helped.figures["v10"]["all_stand"])
    assert "Hobbit attacks" in dwarf.tap("Miss", "Miss", "Miss").text("advice")
    alone = sweep(
        "one_ring.fight", character="Elf scout", foe="Two goblins", first="foes", absorb_tn=2
    )
    assert chance_shown(elf) == rounded(
        alone.query("option == 'v10' and figure == 'win'")["value"].item()
    )
    assert "Dwarf in mail attacks" in elf.ask("deed", "helps 0 1").tap("Miss", "Miss", "Miss").text(
        "advice"
    )
    assert "Nobody is attacking you" in hobbit.text("advice")


def test_the_links_refuse_an_address_that_is_not_one_and_warn_of_a_local_one():
    page = Driven(explore_battle("kloane", "Master: a trooper")).arrive()
    page.ask("view", "phones")
    page.ask("address", "javascript:alert(1)")
    assert "is not allowed" in page.text("rx-notices-actions")
    page.ask("address", "http://127.0.0.1:8866/")
    page.text("rx-verdict")
    assert "Only this computer" in page.frame.notes


def test_a_fight_that_was_stored_with_the_earlier_corrections_opens_as_it_was():
    start = {"foes": 3, "foe_hp": 9, "first": "hero", "foe": "Four pirates"}
    events = [
        [{"now_standing": 2}, [], None],
        [{"now_nearest": 4}, ["natural 1"], 0.5],
        [{}, ["hit"], 0.5],
        [{}, ["3"], 0.5],
    ]
    phone = Phone(
        f"calculator=kloane.fight&view=blow_by_blow&link-fight={json.dumps([start, events])}"
    )
    assert ([each.points for each in phone.cards.values()], phone.number("now_left")) == (
        [4, 9, None],
        11,
    )
    events.append([{"foe": "Ten troopers", "foes": 2, "foe_hp": 6}, [], None])
    phone = Phone(
        f"calculator=kloane.fight&view=blow_by_blow&link-fight={json.dumps([start, events])}"
    )
    assert points(phone) == {"Trooper 1": 6, "Trooper 2": 6}
