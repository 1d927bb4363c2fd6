import pytest

from rules_explorer import calculate, sweep
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.errors import BadInput
from rules_explorer.question.calculator import given_for
from rules_explorer.question.odds import Odds
from tests.characters.sheets import (
    attributes,
    body,
    bonuses,
    item,
    knight,
    mode,
    read,
    sheet,
    skill,
)


def scores(character, edition="4e"):
    defense = CALCULATORS["gurps.defense"]
    figures = Odds(defense, given_for(defense, {**character.inputs, "edition": edition})).figures
    return {name: row["score"] for name, row in figures.items() if name != "acrobatic_dodge"}


def values(character, *names):
    return tuple(character.inputs[name] for name in names)


def weapons(character):
    return [(label, w["weapon"], w["weapon_skill"]) for label, w in character.weapons.items()]


def says(lines, words):
    return any(words in line for line in lines)


def test_a_whole_sheet():
    character = read(knight())
    assert (character.name, character.game) == ("Wren", "gurps")
    assert character.inputs == {
        **{"st": 10, "dx": 12, "ht": 11, "will": 13, "hearing": 14, "speed": 5.75, "move": 5},
        **{"hp": 12, "hp_lost": 0, "fp": 10, "fp_lost": 0, "dr": 3, "encumbrance": 0},
        **{"acrobatics": 0, "riding": 7, "perk": False, "bonus": 1, "enhanced_parry": 0},
        "high_pain_threshold": False,
        **{"enhanced_dodge": 0, "enhanced_block": 0},
        **{"weapon": "ordinary", "weapon_skill": 15, "shield_skill": 14, "shield_db": 2},
    }


def test_defenses_are_rebuilt_with_nothing_counted_twice():
    character = read(knight())
    assert scores(character, "house") == {"dodge": 5 + 3 + 1, "block": 7 + 1, "parry": 7 + 1}
    assert scores(character) == {"dodge": 9 + 2, "block": 8 + 3 + 2, "parry": 8 + 3 + 2}


def test_a_sheet_saved_hurt_is_halved_once():
    character = read(sheet(attributes=attributes({"hp": 2})))
    assert values(character, "hp_lost", "move") == (10, 5)
    assert scores(character) == {"dodge": 4}


def test_hp_lost_to_fatigue_are_not_lost_twice():
    character = read(sheet(attributes=attributes({"hp": 7, "fp": -2})))
    assert values(character, "hp_lost", "fp_lost") == (3, 12)


def test_a_cloaks_stored_level_is_not_its_skill():
    block = {"block": "0", "defaults": [{"type": "block", "name": "Cloak"}], "calc": {"level": 12}}
    cloak = item("Heavy Cloak", block, features=bonuses(2))
    character = read(sheet(equipment=[cloak], skills=[skill("Cloak", 15)]))
    assert values(character, "shield_skill", "shield_db", "bonus") == (15, 2, 0)


@pytest.mark.parametrize(
    ("weight", "level", "move"),
    [
        *[("20 lb", 0, 5), ("20.1 lb", 1, 4), ("320 oz", 0, 5), ("21 kg", 2, 3)],
        *[("120 lb", 3, 2), ("121", 4, 1), ("1,200 lb", 4, 1)],
    ],
)
def test_encumbrance(weight, level, move):
    pack = item("Pack", weight=weight, equipped=False, children=[item("Tent", weight="19 lb")])
    character = read(sheet(equipment=[pack], other_equipment=[item("Anvil", weight="300 lb")]))
    assert values(character, "encumbrance", "move") == (level, move)


def test_an_early_version_2_sheet():
    rations = {"description": "Rations", "quantity": 4, "weight": "5 lb"}
    parry = {"name": "Enhanced Parry", "levels": "2"}
    character = read(
        {
            "type": "character",
            "version": 2,
            "attributes": attributes(),
            "settings": {"hit_locations": body(4)},
            "advantages": [parry | {"features": bonuses(1, ["parry"], per_level=True)}],
            "equipment": [{"description": "Sack", "weight": "1 lb", "children": [rations]}],
        }
    )
    assert values(character, "dr", "encumbrance", "enhanced_parry", "bonus") == (4, 1, 2, 0)


def test_encumbrance_comes_off_fencing_and_judo_once():
    character = read(
        sheet(
            equipment=[item("Rapier", mode("Rapier", 14, parry="0F"), weight="50 lb")],
            skills=[skill("Judo", 13, encumbrance_penalty_multiplier=1), skill("Acrobatics", 11)],
        )
    )
    assert weapons(character) == [("Rapier", "fencing", 16), ("Judo", "karate", 15)]
    assert scores(character)["parry"] == 8 + 3 - 2
    assert values(character, "dx", "acrobatics") == (13, 11)


def test_weight_that_skills_ignore_is_not_added_back():
    rapier = item("Rapier", mode("Rapier", 14, parry="0F"))
    rapier["calc"] = {"extended_weight": "50 lb", "extended_weight_for_skills": "0 lb"}
    assert values(read(sheet(equipment=[rapier])), "weapon_skill", "encumbrance") == (14, 2)


def tired(**changes):
    """FP 3 of 10, and the Basic Lift of ST 5."""
    return sheet(attributes=attributes({"fp": 3}), calc={"basic_lift": "5 lb"}) | changes


def test_a_sheet_saved_tired_is_encumbered_by_its_full_st():
    # 25 lb is light for ST 10, and heavy for ST 5: GCS took 3 off each skill.
    rapier = item("Rapier", mode("Rapier", 13, parry="0F"), weight="25 lb")
    judo = skill("Judo", 12, encumbrance_penalty_multiplier=1)
    character = read(tired(equipment=[rapier], skills=[judo]))
    assert values(character, "encumbrance", "move", "weapon_skill", "dx") == (1, 4, 16, 14)


@pytest.mark.parametrize(
    ("changes", "lift"),
    [
        ({"traits": [{"features": bonuses(3, ["st"], limitation="lifting_only")}]}, 34),
        ({"attributes": attributes({"fp": 3}, lifting_st=15)}, 45),
        (
            {
                "attributes": attributes({"fp": 3}, st=23),
                "settings": {"damage_progression": "knowing_your_own_strength"},
            },
            400,
        ),
    ],
)
def test_the_basic_lift_of_a_sheet_saved_tired(changes, lift):
    assert says(read(tired(**changes)).report.read, f"Basic Lift {lift} lb")


def armored(**dr):
    return read(sheet(settings={"body_type": body(dr)}))


def injury(**inputs):
    figures = calculate("gurps.attack", **inputs).figures["no_defense"]
    return figures["injury"] / figures["hit"]


def test_dr_is_the_one_against_the_blows_type():
    mail = armored(all=4, crushing=-2)
    assert [injury(character=mail, damage=blow) for blow in ("9 cr", "9 burn")] == [7, 5]
    given = calculate("gurps.duel", foe=mail, hp=3, foe_hp=3).inputs
    assert [given[n] for n in ("foe_dr", "foe_extra_dr_crushing", "extra_dr_crushing")] == [
        4,
        -2,
        0,
    ]


def test_a_dr_given_beside_a_sheet_is_the_whole_dr():
    mail = armored(all=4, crushing=-2)
    assert injury(character=mail, damage="9 cr", dr=4) == 5
    assert injury(character=mail, damage="9 cr", dr=4, extra_dr_crushing=-1) == 6
    assert injury(character=mail, damage="9 cr", extra_dr_cutting=1) == 7
    duel = calculate("gurps.duel", character=mail, foe=mail, foe_dr=1, hp=3, foe_hp=3).inputs
    assert (duel["extra_dr_crushing"], duel["foe_extra_dr_crushing"]) == (-2, 0)
    table = sweep("gurps.attack", character=mail, damage="9 cr", dr=[9], options=["no_defense"])
    assert table.set_index("figure")["value"]["injury"] == 0


def test_dr_against_several_types_or_an_unknown_one():
    vest = armored(**{"all": 2, "Piercing and cut": 6, "fire": 3, "tox": 1})
    extras = {name: v for name, v in vest.inputs.items() if name.startswith("extra_dr")}
    assert extras == {"extra_dr_piercing": 6, "extra_dr_cutting": 6}
    assert says(vest.report.ignored, "DR is 5 against fire")


def test_what_is_out_of_use_counts_for_nothing():
    shield = item("Shield", mode("Shield", 14, block="0"), features=bonuses(2), equipped=False)
    claws = {"name": "Claws", "weapons": [mode("Claw", 16, parry="0")], "features": bonuses(1)}
    character = read(
        sheet(
            equipment=[shield, item("Axe", mode("Axe/Mace", 15, parry="0U"), equipped=False)],
            traits=[{"name": "Wolf form", "disabled": True, "children": [claws]}],
        )
    )
    assert values(character, "weapon", "shield_skill", "shield_db", "bonus") == ("none", 0, 0, 0)
    assert {"Axe: not equipped.", "Claws: disabled."} <= set(character.report.ignored)


def test_weapons_and_their_modes():
    staff = item(
        "Quarterstaff",
        mode("Two-Handed Sword", 9, parry="0", usage="Sword Swing"),
        mode("Staff", 14, parry="+2", usage="Swung"),
        mode("Staff", 14, parry="+2", usage="Thrust"),
    )
    dagger = item("Dagger", mode("Knife", 14, parry="-1"), mode("Thrown Weapon", 18))
    flail = item("Nunchaku", mode("Flail", 15, parry="0U", block="-1"))
    fists = {"name": "Natural Attacks", "weapons": [mode("Brawling", 14, parry="0", usage="Punch")]}
    character = read(sheet(equipment=[dagger, flail, staff], traits=[fists]))
    assert weapons(character) == [
        ("Quarterstaff", "staff", 14),
        ("Nunchaku", "ordinary", 15),
        ("Punch", "ordinary", 14),
        ("Dagger", "knife", 14),
        ("Quarterstaff (Sword Swing)", "ordinary", 9),
    ]
    assert values(character, "weapon", "shield_skill") == ("staff", 0)
    assert values(character.with_weapon("Dagger"), "weapon", "hp") == ("knife", 12)
    with pytest.raises(BadInput, match="Unknown weapon 'Bow'"):
        character.with_weapon("Bow")


def test_bonuses_that_are_not_a_shields():
    traits = [{"name": "Enhanced Dodge", "features": bonuses(1, ["dodge"])}, {"name": "Teamwork"}]
    character = read(sheet(equipment=[item("Amulet", features=bonuses(1))], traits=traits))
    assert values(character, "bonus", "shield_db", "perk") == (1, 0, True)
    assert scores(character, "house") == {"dodge": 5 + 3 + 1 + 1}


def test_what_is_missing_is_reported():
    character = read(sheet(profile={}, settings={}, attributes=attributes(fp=None, hearing=None)))
    assert (character.name, *values(character, "dr", "hearing")) == ("spare", 0, 9)
    assert "fp" not in character.inputs
    assert says(character.report.read, "no name")
    for words in "no Fatigue Points", "torso":
        assert says(character.report.assumed, words)


def test_values_out_of_range_are_reported():
    character = read(sheet(attributes=attributes({"hp": -70}, st=0, basic_speed=5.6)))
    assert values(character, "st", "speed", "hp_lost") == (1, 5.5, 72)
    assumed = character.report.assumed
    assert "ST is 0 on the sheet, outside the range 1 to 40: 1 is used." in assumed
    assert says(assumed, "5.6 on the sheet")
    assert says(assumed, "82 on the sheet, outside the range 0 to 72")


def test_a_field_of_the_wrong_type_is_named():
    with pytest.raises(BadInput, match=r"skills\[0\]\.calc\.level is nan, not a number"):
        read(sheet(skills=[skill("Judo", float("nan"))]))


def striking(skill_name, level, damage, **more):
    return mode(skill_name, level, **more) | {"calc": {"level": level, "damage": damage}}


def for_weapons(name, amount=1, defense="parry", **more):
    test = {"compare": "is", "qualifier": name}
    return {"type": f"weapon_{defense}_bonus", "name": test, "amount": amount, **more}


def test_a_sheet_of_gcs_5_43_reads_as_an_older_one():
    newer = knight()
    for each in newer["equipment"]:
        (default,) = each["weapons"][0]["defaults"]
        default["name"] = {"compare": "is", "qualifier": default["name"]}
        default["specialization"] = {"compare": "any"}
    assert read(newer) == read(knight())


@pytest.mark.parametrize("odd", [[1, {"a": 2}], {"new": "form"}, "text", 7.5])
def test_a_field_that_is_not_needed_never_refuses_a_sheet(odd):
    fields = knight() | {"spells": odd, "other_equipment": odd, "from_the_future": odd}
    fields["skills"].append({"name": "Cooking", "specialization": odd, "calc": {"level": odd}})
    fields["traits"].append({"name": odd, "levels": odd, "features": odd, "modifiers": odd})
    fields["attributes"].append({"attr_id": "sanity", "calc": {"value": odd}})
    assert read(fields).inputs == read(knight()).inputs


def test_enhanced_parry_counts_for_its_own_weapon_alone():
    trait = {
        "name": "Enhanced Parry (@Skill@)",
        "replacements": {"Skill": "Broadsword"},
        "levels": 1,
        "calc": {"current_level": 2},
        "features": [for_weapons("@Skill@", leveled=True)],
    }
    sword, spear = (
        item(n, mode(n, level, parry="0")) for n, level in (("Broadsword", 14), ("Spear", 16))
    )
    skills = [skill("Broadsword", 14), skill("Spear", 16)]
    character = read(sheet(traits=[trait], equipment=[spear, sword], skills=skills))
    assert list(character.weapons) == ["Broadsword", "Spear"]
    assert scores(character)["parry"] == 3 + 7 + 2
    assert scores(character.with_weapon("Spear"))["parry"] == 3 + 8
    assert says(character.report.read, "Enhanced Parry (Broadsword): Parry +2")


@pytest.mark.parametrize(
    ("feature", "more", "bonus"),
    [
        (for_weapons("", selection_type="this_weapon"), {}, 1),
        (for_weapons("sai", selection_type="weapons_with_name"), {}, 1),
        (for_weapons("tonfa", selection_type="weapons_with_name"), {}, 0),
        (for_weapons("Jitte", switchable=True), {}, 0),
        (for_weapons("Jitte", switchable=True), {"switched_on": True}, 1),
    ],
)
def test_which_bonuses_pick_out_a_weapon(feature, more, bonus):
    sai = item("Sai", mode("Jitte", 12, parry="-2U"), features=[feature], **more)
    character = read(sheet(equipment=[sai], skills=[skill("Jitte", 12)]))
    assert scores(character)["parry"] == 3 + 6 - 2 + bonus


def test_penalties_and_heavy_armor():
    fields = knight() | {"settings": {"body_type": body({"all": 45})}}
    fields["traits"] = [{"name": "Cursed", "features": [*bonuses(-1), *bonuses(-1, ["block"])]}]
    character = read(fields)
    assert scores(character, "house") == {"dodge": 8 - 1, "block": 7 - 2, "parry": 7 - 1}
    assert character.inputs["dr"] == 45


def test_the_better_of_a_shield_and_a_cloak_blocks():
    shield = item("Medium Shield", mode("Shield", 10, block="0"), features=bonuses(2))
    cloak = item("Light Cloak", mode("Cloak", 16, block="-1"), features=bonuses(1))
    assert scores(read(sheet(equipment=[shield, cloak]))) == {
        "dodge": 8 + 3,
        "block": 3 + 8 - 1 + 3,
    }


@pytest.mark.parametrize("art", ["Wrestling", "Sumo Wrestling"])
def test_a_grappler_parries(art):
    character = read(sheet(skills=[skill(art, 14)]))
    assert (weapons(character), scores(character)["parry"]) == ([(art, "wrestling", 14)], 10)


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ("2d+1 cut", ("2d+1", "cutting")),
        ("1d-1 imp (may stick)", ("1d-1", "impaling")),
        ("3d-1(2) pi+", ("3d-1", "large_piercing")),
        ("6dx2 cr ex", ("6dx2", "crushing")),
        ("1d tox", ("1d", "burning")),
        ("2dx1.5(100) burn sur", ("2dx1.5", "burning")),
        ("3d cr dkb ex", ("3d cr dkb", "crushing")),
        ("2d cut + 1d burn", ("2d", "cutting")),
        ("2d", (None, None)),
        ("1d+1 fat", (None, None)),
        ("HT-3 aff", (None, None)),
        ("-", (None, None)),
    ],
)
def test_a_weapons_damage(stored, expected):
    character = read(sheet(equipment=[item("Thing", striking("Axe", 12, stored, parry="0"))]))
    assert (character.inputs.get("weapon_damage"), character.inputs.get("weapon_type")) == expected


def test_any_sheet_can_be_the_foe():
    modes = [
        striking("Brawling", 15, "1d(2) cut", usage="Bite"),
        striking("Brawling", 18, "9d cr", usage="Secret", hide=True),
        striking("Spit", 17, "1d burn", range="5"),
    ]
    wolf = read(sheet(traits=[{"name": "Teeth", "weapons": modes}], skills=[skill("Judo", 12)]))
    assert list(wolf.weapons) == ["Judo", "Bite"]
    given = calculate("gurps.attack", foe=wolf).inputs
    names = ("attack_skill", "damage", "damage_type", "armor_divisor", "dr")
    assert [given[name] for name in names] == [15, "1d", "cutting", 2, 2]
    assert "weapon_damage" not in wolf.with_weapon("Bite").with_weapon("Judo").inputs


def remark(situation, amount=1, **more):
    return {"type": "conditional_modifier", "situation": situation, "amount": amount, **more}


@pytest.mark.parametrize(
    ("trait", "gains"),
    [
        ({"features": [remark("to parry", leveled=True)], "levels": 2}, [0, 2, 2]),
        ({"name": "Enhanced Parry", "notes": "Bare Hands"}, [0, 1, 1]),
        ({"features": [for_weapons("Judo"), remark("to parry")]}, [0, 1, 1]),
        ({"features": bonuses(1, ["parry"])}, [1, 1, 1]),
        ({"disabled": True}, [0, 0, 0]),
    ],
)
def test_enhanced_parry_for_bare_hands_counts_once(trait, gains):
    fists = {"name": "Natural Attacks", "weapons": [mode("Brawling", 12, parry="0", usage="Punch")]}
    character = read(
        sheet(
            traits=[fists, {"name": "Enhanced Parry (Bare hands)"} | trait],
            equipment=[item("Axe", mode("Axe/Mace", 12, parry="0"))],
            skills=[skill("Judo", 12)],
        )
    )
    assert [character.weapons[w]["enhanced_parry"] for w in ("Axe", "Judo", "Punch")] == gains
    assert not says(character.report.ignored, "Enhanced Parry")


def test_each_fighting_trait_that_is_not_used_is_named():
    hide = {"name": "Damage Resistance", "features": [{"type": "dr_bonus", "amount": 2}]}
    traits = [
        {"name": "Low Pain Threshold"},
        {"name": "Troll", "children": [{"name": "Injury Tolerance (Unliving)"}]},
        {"name": "Extraordinary Luck"},
        {"name": "Slippery Customer", "features": [remark("to Dodge in a crowd")]},
        hide | {"modifiers": [{"name": "Hardened"}, {"name": "Ablative", "disabled": True}]},
        {"name": "Combat Reflexes", "features": bonuses(1)},
        {"name": "Hard to Kill", "disabled": True},
        {"name": "Alcohol Tolerance", "features": [remark("on HT rolls related to drinking")]},
    ]
    character = read(sheet(traits=traits, spells=[{"name": "Flight"}]))
    assert character.report.ignored[0].startswith(
        "Low Pain Threshold, Injury Tolerance (Unliving), Extraordinary Luck, Slippery Customer"
        " and Damage Resistance (Hardened): no effect"
    )


def test_uses_of_one_name_are_told_apart_by_what_differs():
    def use(skill_name, level, damage, usage):
        return striking(skill_name, level, damage, parry="0", usage=usage)

    staff = item(
        "Staff",
        use("Staff", 16, "1d+2 cr", "Swung"),
        use("Staff", 16, "1d cr", "Thrust"),
        use("Two-Handed Sword", 12, "1d+2 cr", "Swung"),
        use("Two-Handed Sword", 12, "1d-1 cr", "Thrust"),
        use("Staff", 10, "1d+1 cr", "Thrust"),
    )
    skills = [skill("Staff", 16), skill("Two-Handed Sword", 12)]
    assert list(read(sheet(equipment=[staff], skills=skills)).weapons) == [
        "Staff",
        "Staff (Thrust)",
        "Staff (Swung)",
        "Staff (Thrust, Two-Handed Sword)",
        "Staff (Thrust, 1d+1 crushing)",
    ]


def test_high_pain_threshold_and_the_weapons_weights_reach_a_duel():
    def armed(name, weight, **more):
        swung = mode("Broadsword", 12, parry="0")
        return read(sheet(equipment=[item(name, swung, base_weight=weight)], **more))

    light = armed("Smallsword", "24 oz", traits=[{"name": "High Pain Threshold"}])
    heavy = armed("Maul", "6 kg")
    ours = calculate("gurps.duel", character=light, foe=heavy, hp=2, foe_hp=2).inputs
    assert (ours["high_pain_threshold"], ours["foe_high_pain_threshold"]) == (True, False)
    assert (ours["weapon_weight"], ours["foe_weapon_weight"], ours["weight_ratio"]) == (1.5, 12, 8)
    assert not says(light.report.ignored, "Pain")
