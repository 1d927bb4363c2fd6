"""On a page, the user says what a file's reader could not know."""

import html
import re

from markupsafe import Markup

from tests.play.phone import Phone

FILE = "Name,Endurance,Parry,Sh,Toughness,Motto\nTrotter,24,3,2,2d,Onward\nGrip,12,4,,1d,\n"


def upload(phone, text):
    phone.page.channel.receive({"ask": "chunk", "first": True}, [text.encode()])
    return phone.ask("upload", "party.csv")


def say(phone, heading, meant):
    """Pick from a column's list, as the browser does."""
    lists = re.findall(r"data-of='(.*?)'>(.*?)</select>", phone.parts["sheet"], re.S)
    of, options = next(each for each in lists if heading in each[0])
    value = re.search(rf'value="(\d+)">{meant}<', options)[1]
    return phone.ask("column", f"{html.unescape(of)}={value}")


def members(phone):
    return {name: each for (_, name), each in phone.page.screen().state.party.members.items()}


def test_each_unread_column_has_a_list():
    phone = upload(Phone(), FILE)
    assert "not read: 'Sh' and 'Toughness'" in phone.text("notices")
    assert "Motto" not in phone.text("sheet").partition("Your party")[2]  # it can be nothing
    phone.ask("set", "athletics=5").ask("harm", "4")
    say(say(phone, "Toughness", "Armor"), "Sh", "Shield")
    assert [phone[name] for name in ("armor", "parry", "athletics", "endurance")] == [2, 5, 5, 20]
    assert "armor" not in phone.text("advice").partition("Assumed:")[2]
    assert members(phone.reopened())["Grip"].inputs == {"endurance": 12, "parry": 4, "armor": 1}
    assert members(phone)["Trotter"].notes == {"Motto": "Onward"}
    assert phone.ask("undo")["parry"] == 3


def test_a_character_moves_to_the_other_side_and_back():
    phone = upload(Phone(), "Name,Endurance,Damage,Number\nGrip,12,4,3\nTrotter,24,5,\n")
    told = phone.ask("other_side", "Grip").text("notices")
    assert told.startswith("Grip is now a foe. Columns of numbers that were not read: 'Number'.")
    say(phone, "Number", "Number")
    assert members(phone)["Grip"].inputs == {"foe_endurance": 12, "damage": 4, "foes": 3}
    assert phone.text("top").count("Trotter") == 1
    grip = members(phone.ask("other_side", "Grip"))["Grip"]
    assert (grip.inputs, grip.notes) == ({"endurance": 12, "weapon_damage": 4}, {"Number": "3"})


def test_a_count_that_a_move_reads_from_a_name_is_told():
    phone = upload(Phone(), "Name,Endurance\nNine Fingers,12\n").ask("other_side", "Nine Fingers")
    assert phone.text("notices").startswith("Nine Fingers is now 9 foes.")


def test_one_who_cannot_take_the_other_side_stays():
    phone = upload(Phone(), "Monster,Endurance\nTroll,96\n").ask("other_side", "Troll")
    assert "Troll cannot be a hero" in phone.text("notices")
    assert members(phone)["Troll"].role == "foe"


def test_a_corrected_file_offers_to_replace():
    phone = upload(upload(Phone(), FILE), FILE.replace("24,3", "24,6") + "Newt,9,1,,,\n")
    assert "another version of Trotter." in Markup(phone.parts["standing"]).striptags()
    assert list(members(phone)) == ["Trotter", "Grip", "Newt"]
    assert members(phone)["Trotter"].inputs["parry"] == 3
    phone.ask("choose", "character=Trotter").ask("namesakes", "replace")
    assert (phone["parry"], phone.text("standing")) == (6, "")
    assert "edited" not in phone.text("sheet")
    assert list(members(phone)) == ["Trotter", "Grip", "Newt"]
    assert phone.ask("undo").ask("namesakes")["parry"] == 3


def test_many_foes_outlast_a_reload():
    phone = upload(Phone(), "Monster,Number,Endurance\nRats,20,1\n").reopened()
    assert (members(phone)["Rats"].inputs["foes"], phone.text("notices")) == (20, "")


def test_replacing_a_hurt_hero_does_not_heal_him():
    phone = upload(Phone(), "Name,Endurance\nAl,20\n").ask("harm", "8")
    upload(upload(phone, "Name,Endurance\nAl,21\n"), "Name,Endurance\nBo,9\n")
    assert phone.ask("namesakes", "replace").ask("choose", "character=Al")["endurance"] == 13


def test_a_gap_outlasts_a_save_and_is_named_of_an_ally():
    phone = upload(Phone(), "Name,HP,AC,Weapon dice,Level\nRex,6,15,1d4,1\nBo,5,12,,\n")
    told = phone.ask("set", "ac=14").ask("save", "hero").text("advice")
    assert "damage 1d4+1, no beamrazor" in told
    told = phone.ask("ally", "Bo").text("notices")
    assert told == "Assumed: attack bonus 3, damage 2d8+3 for Bo."
