"""Lineups as people give them, and the answer's forms."""

import json
import pickle
import re
from fractions import Fraction

import pytest

from rules_explorer import BadInput, battle, calculate, read_characters
from rules_explorer.battles.in_words import lineup_in_words
from rules_explorer.catalog.games import GAMES
from rules_explorer.characters.character import Character
from rules_explorer.cli.main import main
from rules_explorer.export.handout import handout
from rules_explorer.words import times_in

PARTY = (
    "name,game,role,endurance,armor,foe_endurance,damage,foes,Secret\n"
    '"Náli, son of Fundin",one_ring,hero,14,3,,,,hates elves\n'
    "Hildith,one_ring,hero,12,2,,,,\n"
    "Marsh ghoul,one_ring,foe,,,9,6,2,is her brother\n"
)
SMALL = [({"character": "Hobbit", "endurance": 9}, ["Two goblins"]), ("Dwarf in mail", [])]


@pytest.fixture
def party(tmp_path):
    (path := tmp_path / "party.csv").write_text(PARTY, "utf-8")
    return path


def read(words, game="one_ring", party=()):
    lineup = lineup_in_words(GAMES[game], words, party)
    return [(hero.name, [(g.number, g.name) for g in groups]) for hero, groups, *_ in lineup]


@pytest.mark.parametrize(
    "words",
    [
        "Dwarf in mail: Orc captain, Two goblins; Elf scout: 3 Hold off wolves; Hobbit",
        "dwarf: captain + 2 goblins; elf: three wolves; hobbit: nobody",
        "the Dwarf vs. an orc captain and goblins\nELF against wolf x3\n\nHobbit:",
        "Dwarf takes the captain, then 2x goblin; Elf fights 3 wolves ; Hobbit ;",
    ],
)
def test_a_lineup_is_read_as_people_type_it(words):
    assert read(words) == [
        ("Dwarf in mail", [(1, "Orc captain"), (2, "Two goblins")]),
        ("Elf scout", [(3, "Hold off wolves")]),
        ("Hobbit", []),
    ]


def test_a_whole_name_wins_over_a_part_and_keeps_its_commas(party):
    assert read("Master: pirates, feeble pirate", "kloane")[0][1] == [
        (4, "Four pirates"),
        (1, "Four feeble pirates"),
    ]
    pack = Character("Snap, Crackle and Pop", "one_ring", {}, role="foe")
    assert read("náli: Snap, Crackle and Pop, ghoul", party=[*read_characters(party), pack]) == [
        ("Náli, son of Fundin", [(1, "Snap, Crackle and Pop"), (1, "Marsh ghoul")])
    ]


@pytest.mark.parametrize(
    ("game", "lineup", "table", "told"),
    [
        ("one ring", SMALL, {}, "Unknown game 'one ring'. Did you mean 'one_ring'"),
        ("one_ring", [("Hobit", ["Troll"])], {}, "Unknown character 'Hobit'. Did you mean"),
        ("one_ring", [("Hobbit", ["Trol"])], {}, "Unknown foe 'Trol'"),
        ("one_ring", [("Hobbit", []), ("Elf scout", [])], {}, "This lineup has no foes"),
        ("one_ring", [], {}, "give 1 to 6 heroes"),
        ("one_ring", [("Hobbit", ["Troll"])] * 7, {}, "Over 6 heroes"),
        ("one_ring", "; ".join(["Hobbit: troll"] * 7), {}, "give 1 to 6 heroes"),
        ("one_ring", ["Hobbit"], {}, "give a list of \\(hero, \\[groups"),
        ("one_ring", None, {}, "None is not allowed in a lineup"),
        ("one_ring", [(Character("Kay", "gurps", {}), ["Troll"])], {}, "'Kay' is from GURPS"),
        ("one_ring", "Duelist: troll", {}, "Duelist is from GURPS, and this battle is in The One"),
        ("one_ring", [({"foes": 2}, ["Troll"])], {}, "Unknown input 'foes'"),
        ("one_ring", [("Hobbit", [{"foes": 9}])], {}, "foes=9 is not allowed"),
        ("one_ring", "Hobbit: 9 goblins", {}, "a group has 1 to 8"),
        ("one_ring", "Hobbit: troll, Elf: troll", {}, "put a ; before each hero"),
        ("one_ring", SMALL, {"hold_out": 3}, "Unknown input 'hold_out'"),
        ("kloane", "Ben: pirates", {}, "could be 'Ben Starjammer' or 'Ben in the arena'"),
        ("gurps", [({"name": "Kay", "hp_lost": 30}, [{}])], {}, "Kay is down already"),
    ],
)
def test_a_bad_lineup_is_named(game, lineup, table, told):
    with pytest.raises(BadInput, match=told):
        battle(game, lineup, **table)


def test_what_a_battle_leaves_out_is_named():
    answer = battle("one_ring", [({"endurance": 6}, ["Hold off wolves"])])
    assert answer.left_out == {"hold_out": "A battle is fought to the finish."}
    assert "Left out: holding out." in answer.verdict()
    assert battle("one_ring", SMALL).left_out == {}


def test_the_rulings_of_the_characters_rows_hold_unless_the_table_says_otherwise():
    kay = Character("Kay", "gurps", {"edition": "4e", "hp": 5})
    lineup = [(kay, [{"foe_hp": 3}])]
    fourth = calculate("gurps.duel", character=kay, foe_hp=3).figures["best"]["win"]
    assert battle("gurps", lineup).figures["best"]["all_stand"] == pytest.approx(fourth)
    assert list(battle("gurps", lineup, edition="house").left_out) == ["edition"]


def test_every_form_of_the_answer_has_the_same_figures():
    answer = battle("one_ring", SMALL, knockback_tn=6)
    risk, as_written = (
        f"{1 - answer.figures['v10']['all_stand']:.1%}",
        battle("one_ring", SMALL).figures,
    )
    for text in repr(answer), answer._repr_html_(), answer.handout(), answer.to_json():
        assert f"({risk})" in text
    rows = {line.split("  ")[0].strip(): line for line in repr(answer.who_gains()).splitlines()}
    assert risk in rows["Your rule"]
    assert f"{1 - as_written['v10']['all_stand']:.1%}" in rows["v1.0"]
    whole = json.loads(answer.to_json())
    assert (whole["figures"], whole["margins"]) == (answer.figures, answer.margins)
    table = answer.table().set_index(["option", "figure"])
    assert table["value"]["book", "all_stand"] == as_written["book"]["all_stand"]
    assert table["margin"]["book", "down_1"] == answer.margins["book"]["down_1"] > 0
    last = answer.chart().data.query("hero == 'Hobbit' and standing == 'Down'")["chance"].max()
    assert last == pytest.approx(answer.figures["v10"]["down_1"], abs=0.005)
    assert battle("one_ring", answer.lineup, **answer.inputs).figures == answer.figures
    assert pickle.loads(pickle.dumps(answer)).verdict() == answer.verdict()


@pytest.mark.parametrize(
    ("chance", "said"),
    [
        (0.2, "one time in five"),
        (0.112, "one time in nine"),
        (0.41, "two times in five"),
        (0.52, "half of the time"),
        (0.92, "nine times in ten"),
        (0.94, "nearly always"),
        (0.9999, "nearly always"),
        (1e-9, "hardly ever"),
    ],
)
def test_a_chance_as_it_is_said(chance, said):
    assert times_in(Fraction(chance)) == said


def test_the_command_takes_a_party_and_writes_a_handout_without_notes(party, capsys):
    page = party.with_name("evening.html")
    words = ["battle", "one_ring", "--party", str(party), "Hildith: ghouls", "Náli", "first=foes"]
    assert main([*words, "--json", "--handout", str(page)]) == 0
    nali, hildith, ghoul = read_characters(party)
    expected = battle("one_ring", [(hildith, [ghoul]), (nali, [])], first="foes").figures
    assert json.loads(capsys.readouterr().out)["figures"] == expected
    text = page.read_text("utf-8")
    assert "Attack Marsh ghoul (×2)." in text
    nalis = text.partition("<b>Náli, son of Fundin.</b>")[2]
    assert all(each in nalis for each in ("Endurance: 14", "Stance: Open", "Help Hildith."))
    assert not re.search("brother|hates", text)
    assert main([*words, "--handout", str(page)]) == 2
    assert "already there" in capsys.readouterr().err


def test_a_players_handout_has_the_files_own_foes(party):
    nali, _, ghoul = characters = read_characters(party)
    page = handout(nali, {}, characters)
    win = calculate("one_ring.fight", character=nali, foe=ghoul).figures["v10"]["win"]
    assert re.search(rf"Marsh ghoul \(×2\)</th>.*?{float(100 * win):.1f}%", page)
    assert "Marsh ghoul (×2): hit for 6" in page
    assert "goblin" not in page
    assert "goblin" in handout(nali, {}, characters[:2])


@pytest.mark.parametrize("join_mob", [True, False])
def test_shielding_an_ally_gives_the_chance_that_both_come_through(join_mob):
    ally = {"ac": 11, "hp": 7, "attack_bonus": 2, "damage": "1d8", "arms": "ordinary"}
    figures = calculate(
        "kloane.defend",
        **{"foes": 2, "foes_on_ally": 3, "join_mob": join_mob, "hp": 11},
        **{"ally_ac": 11, "ally_hp": 7, "ally_bonus": 2, "ally_damage": "1d8"},
    ).figures
    # In a lineup like foes are one mob, so these differ in a save that nobody rolls.
    drawn = [{"foes": 5}] if join_mob else [{"foes": 2}, {"foes": 3, "save": 14}]
    for option, on_you, on_him in ("aside", [{"foes": 2}], [{"foes": 3}]), ("defend", drawn, []):
        whole = battle("kloane", [({"hp": 11}, on_you), (ally, on_him)]).figures["both"]
        assert figures[option]["both_stand"] == pytest.approx(whole["all_stand"], abs=1e-8)


def test_the_partys_own_come_before_an_example_of_that_very_name():
    foes = [Character(name, "one_ring", {}, role="foe") for name in ("Cave troll", "Goblin archer")]
    party = [Character("Bóin son of Glóin", "one_ring", {}), *foes]
    assert read("Boin: Troll, Two goblins, Orc captain", party=party) == [
        ("Bóin son of Glóin", [(1, "Cave troll"), (2, "Goblin archer"), (1, "Orc captain")])
    ]


@pytest.mark.parametrize("words", ["wolves (3)", "wolves [x3]", "Wolves ×3", "3× wolves"])
def test_a_count_may_stand_on_either_side(words):
    assert read(f"Hobbit: {words}") == [("Hobbit", [(3, "Hold off wolves")])]


@pytest.mark.parametrize("words", ["1d4 wolves", "1d4+1 wolves", "wolves (2d6)", "2-5 wolves"])
def test_a_count_that_is_still_to_be_rolled_is_refused_as_that(words):
    with pytest.raises(BadInput, match="the count must be one whole number"):
        read(f"Hobbit: {words}")


@pytest.mark.parametrize("name", ["v5_ogre_split_dr", "Ogre2", "Hill-ogre"])
def test_the_partys_ogre_comes_before_the_example(name):
    ogre = Character(name, "gurps", {}, role="foe")
    assert read("Duelist: an ogre", "gurps", [ogre])[0][1] == [(1, name)]


def test_a_name_that_may_be_the_partys_or_an_examples_is_asked_about():
    with pytest.raises(BadInput, match="could be 'Halfogre' or 'Ogre with a maul'"):
        read("Duelist: ogre", "gurps", [Character("Halfogre", "gurps", {}, role="foe")])


def test_more_foes_than_a_group_may_have_make_further_groups():
    rats = Character("Rats", "one_ring", {"foes": 10, "foe_endurance": 1}, role="foe")
    assert read("Hobbit: rats", party=[rats]) == [("Hobbit", [(8, "Rats"), (2, "Rats")])]
    ((_, groups),) = battle("one_ring", [({"endurance": 3}, [rats])]).lineup
    assert [each["foes"] for each in groups] == [8, 2]


def test_the_command_takes_a_day_in_words(capsys):
    words = [
        "Knight (guards=Monk, guard_with=block): a bandit",
        "Monk: a bandit",
        "then",
        "Monk: ogre",
    ]
    assert main(["battle", "gurps", *words, "rest=3", "--json"]) == 0
    bandit = {"foe": "Three bandits", "foes": 1}
    knight = {"character": "Knight with a shield", "guards": 2, "guard_with": "block"}
    lineup, then = (
        [(knight, [bandit]), ("Monk with a staff", [bandit])],
        [[[], ["Ogre with a maul"]]],
    )
    expected = battle("gurps", lineup, then=then, rest=3).figures
    assert json.loads(capsys.readouterr().out)["figures"] == expected


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--by", "loss"], "--by loss is for a search"),
        (["--risk", "30", "--who-takes-whom"], "--risk 30 is for a search: add --how-many"),
        (["--risk", "0", "--how-many", "ogre"], "between 0 and 100"),
    ],
)
def test_a_searchs_goal_is_not_dropped_in_silence(flags, told, capsys):
    assert main(["battle", "gurps", "Knight: ogre", *flags]) != 0
    assert told in capsys.readouterr().err
