from fractions import Fraction

from rules_explorer import calculate

D6 = Fraction(7, 2)


def test_a_natural_20_hits_and_a_natural_1_misses():
    assert calculate("kloane.attack", attack_bonus=-5, foe_ac=28).figures["damage"][
        "hit"
    ] == Fraction(1, 20)
    assert calculate("kloane.attack", attack_bonus=15, foe_ac=5).figures["damage"][
        "hit"
    ] == Fraction(19, 20)


def test_the_pirates_roll_of_12_misses_armor_class_16():
    assert calculate("kloane.outnumbered").figures["mob"]["hit"] == Fraction(len(range(13, 21)), 20)


def test_a_blow_of_12_kills_two_pirates_or_all_four_feeble_ones():
    sturdy, feeble = (
        calculate("kloane.cleave", damage="12", foe_hp=hp).figures["cleave"] for hp in (5, 3)
    )
    assert sturdy["slain"] == Fraction(11 * 2 + 4, 20)  # a 20 does 24, which kills all four
    assert feeble["all_slain"] == Fraction(12, 20)


def test_both_readings_of_foes_drawn_off_an_ally():
    joined, apart = (
        calculate("kloane.defend", join_mob=r).figures["defend"] for r in (True, False)
    )
    assert (joined["knight_damage"], apart["knight_damage"]) == (D6 * 8 / 20, D6 * 16 / 20)


def test_a_specialty_is_lost_when_fighting_two_fisted():
    figures = calculate(
        "kloane.two_fisted", arms="ordinary", weapon="1d6", off_hand="10", specialist=True,
        style_bonus=1, style_damage=2,
    ).figures  # fmt: skip
    assert (
        figures["single"]["damage"] == (D6 + 3) * 14 / 20
    )  # 13 faces hit, and the 20 counts twice
    assert figures["specialist"]["damage"] == 2 * figures["single"]["damage"]
    assert figures["two_fisted"]["damage"] == (D6 + 10) * 11 / 20


def test_the_disarm_says_how_far_the_weapon_flies():
    assert "1 to 8 m" in " ".join(repr(calculate("kloane.attack")).split())
