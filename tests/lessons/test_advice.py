"""Each lesson's closing advice, word for word, as a claim over the whole range of its sliders."""

import re
from collections import defaultdict
from fractions import Fraction
from itertools import pairwise, product

import pytest

from rules_explorer import calculate
from rules_explorer.lessons.catalog import LESSONS
from tests.lessons.course import IN_CODE, cells, chart, deceptive_attack, everywhere
from tests.tiers import tiered

POINT = Fraction(1, 100)
ROUNDING = Fraction(1, 10**9)
CLAIMS = {}
LONG = ("parry", "retreat", "riposte", "saving_endurance", "knockback", "in_company")
LONG += ("heavy_armor", "two_razors", "mob_and_cleave")


def advice(text):
    def keep(check):
        CLAIMS[check.__name__] = text, check

    return keep


@advice(
    "Spend a +1 on a score from 7 to 12, where it wins you at least 9 more rolls in a hundred. On"
    " 16 or more it is wasted. Leave the fight *before* you drop under a third of your Hit Points."
    " Halved, a Dodge of 12 or less stops under one blow in ten, unless a retreat or a bonus adds"
    " to it."
)
def plus_one():
    chances = {at.score + at.help: dice for at, (dice, _) in everywhere("plus_one")}
    for (score, chance), (_, with_one_more) in pairwise(sorted(chances.items())):
        assert (with_one_more - chance >= 9 * POINT) == (7 <= score <= 12)
        assert score < 16 or with_one_more == chance
    for dodge in range(4, 13):
        hurt = calculate("gurps.defense", speed=dodge - 3, hp=12, hp_lost=9)
        assert hurt.figures["dodge"]["success"] < 10 * POINT


@advice(
    "Ask your game master which is meant. If it is the page as written, and your weapon is an"
    " ordinary one, dodge unless half of your skill is more than your Dodge. With the +3, add 3 to"
    " that half first. If you retreat, add 3 to the Dodge and only 1 to the Parry before you"
    " compare them. Leave out whatever adds to both, such as Combat Reflexes. That is for a plain"
    " blow from the front. A fencing weapon, a flail or a much heavier weapon changes the sum, so"
    " ask “Dodge, block or parry?”."
)
def parry():
    for at, (as_written, with_three, dodge) in everywhere("parry"):
        for plus, chance in ((0, as_written), (3, with_three)):
            parries = at.weapon_skill // 2 + plus > int(at.speed) + 3
            assert chance >= dodge if parries else dodge >= chance
            edition = "4e" if plus else "house"
            rows = calculate(
                "gurps.defense", **vars(at), edition=edition, footwork="retreat"
            ).figures
            gain = rows["parry"]["success"] - rows["dodge"]["success"]
            parries = at.weapon_skill // 2 + plus + 1 > int(at.speed) + 3 + 3
            assert gain >= 0 if parries else gain <= 0


@advice(
    "Gamble when you are behind: the better your Dodge, the more Acrobatics the flourish needs."
    " As long as your Dodge is from 6 to 15, with any retreat, two rules will do. With Acrobatics"
    " 8 or less, dodge plainly. With 13 or more, tumble."
)
def acrobatics():
    pays = defaultdict(list)
    for at, heights in everywhere("acrobatics"):
        for step, (plain, tumbling) in ((0, heights[:2]), (3, heights[2:])):
            assert at.acrobatics > 8 or plain > tumbling
            assert at.acrobatics < 13 or tumbling > plain
            if tumbling > plain:
                pays[int(at.speed) + 3 + step].append(at.acrobatics)
    needed = [min(pays[dodge]) for dodge in sorted(pays)]
    assert needed == sorted(needed)
    assert needed[0] < needed[-1]


@advice(
    "Keep room behind you. In each example duel that you would win from 50% to 85% of the time, it"
    " is worth at least 9 more wins in a hundred. A duel at long odds, or one that is all but won,"
    " can turn less on it. And if you can, put his back to the wall."
)
def retreat():
    for _, (free, cornered, cornering) in everywhere("retreat"):
        assert cornering > free >= cornered + 9 * POINT


@advice(
    "Riposte only with Parry that you can spare. With a Parry of 16 or less, counting your"
    " retreat, parry plainly: even at just the right moments, ripostes gain less than one duel in"
    " a hundred. With 17 or more, riposte against a foe who is hard to hit. Against one whose"
    " defense is poor, it still gains little."
)
def riposte():
    for at, (habit, best) in everywhere("riposte"):
        plain, _ = chart("riposte", **vars(at | {"penalty": 0}))
        assert not at.penalty or isinstance(habit, str) or habit < plain
        assert best - plain < POINT


@advice(
    "If the choice is to absorb or to stand, absorb: it wins at least as many fights in any"
    " armor. In one die the gain is under 2 fights in a hundred."
)
def absorb():
    for at, (standing, absorbing) in everywhere("absorb", 1):
        assert absorbing > standing
        assert at.armor > 1 or absorbing - standing < 2 * POINT


@advice(
    "Raise your Parry to save Endurance, but do not count on it against Wounds. It never stops a"
    " larger share of the piercing blows than of all blows, and one attack in twelve pierces"
    " whatever you do."
)
def piercing():
    for at, (pierced, _) in everywhere("piercing"):
        now, bare = (
            calculate("one_ring.attack", foe_skill=at.foe_skill, parry=parry).figures["stand"]
            for parry in (at.parry, 0)
        )
        assert now["loss"] <= bare["loss"]
        assert pierced / bare["pierced"] >= now["hit"] / bare["hit"]
        assert pierced >= Fraction(1, 12)


@advice(
    "Weigh the blow against the turn. When you fight alone and to the finish, knockback is worse"
    " than just standing for a blow of 7 or less, unless that blow would drop you. Absorb such a"
    " blow, if your armor can. A large blow is another matter. If you are unhurt and an orc hits"
    " you for 16 or more, knockback beats standing once your Athletics is 4."
)
def saving_endurance():
    for at, (standing, knockback, absorbing) in everywhere("saving_endurance"):
        assert absorbing > max(standing, knockback)
        assert (knockback > standing) == (at.endurance <= 7)


@advice(
    "Ask what you need: to kill, or to last? To kill on your own, do not make knockback a habit."
    " Even with the best Athletics it mostly loses fights, and never gains one in a hundred. To"
    " last a few rounds against a foe who could drop you in that time, it beats standing once your"
    " Athletics is 4 or more. Against goblins, whose blows are light, it gains next to nothing."
    " Friends change all this, as the next lesson shows."
)
def knockback():
    for at, (standing, habit, *_) in everywhere("knockback"):
        if at.goal == "0":
            assert habit < standing
        elif at.athletics >= 4:
            assert habit > standing


@advice(
    "Judge a rule in the company that you play in. Against this troll, the house rule helps a"
    " lone hero who has three dice of armor or more. A lone hero in lighter armor was better off"
    " with the book. With three friends beside him, so was every one of our example heroes."
)
def in_company():
    for at, (_, book, house) in everywhere("in_company"):
        assert (house > book) == (at.allies == 0)


@advice(
    "Dress for the foe. Against goblins or wolves, a mail shirt or anything heavier beats no armor"
    " under either rule. Against an orc captain, by the book, a hauberk is worse than no armor. The"
    " house rule is kinder than the book to a hauberk against a lone foe. For your own hero, ask"
    " Improve."
)
def heavy_armor():
    for at, (book, house, _) in everywhere("heavy_armor"):
        bare_book, bare_house, _ = chart("heavy_armor", **vars(at | {"armor": 0}))
        if at.against in ("Two goblins", "Hold off wolves"):
            assert at.armor < 3 or (book > bare_book and house > bare_house)
        elif at.armor == 5:
            assert house > book
            assert house - bare_house > book - bare_book
            assert at.against != "Orc captain" or book < bare_book


@advice(
    "If you have one attack a round, go by the number that one razor needs on the d20. Up to 15,"
    " use two razors. At 16 or 17 it is close, and the higher your level, the more it favors one."
    " At 18, use one. At 19 or 20, use two again. This is for beamrazors: with ordinary weapons, a"
    " second one can cost you more than it gives."
)
def two_razors():
    leads = defaultdict(list)
    for at, (one, two) in everywhere("two_razors"):
        needed = at.foe_ac - 3
        assert needed in (16, 17) or (one > two) == (needed == 18)
        leads[needed].append(one - two)
    assert all(leads[needed][-1] > leads[needed][0] for needed in (16, 17))
    assert max(map(abs, leads[16] + leads[17])) < 8 * POINT


@advice(
    "Under the mob rule, if two or more foes are on you already, Defend. You take no more damage"
    " in that round. Over the whole fight, the chance that you both come through mostly rises, and"
    " never falls by as much as one in a hundred. You need a beamrazor for it."
)
def defending():
    for at, (aside, defends, _) in everywhere("defending"):
        assert at.foes < 2 or defends == aside


@advice(
    "Game masters: switch on both rules if you want Knights to wade through crowds. From Armor"
    " Class 13, our Knight of level 3 is then the favorite against ten pirates. With the mob rule"
    " alone he needs 20, and with cleave alone 21. Cleave does nothing for a hero with no"
    " beamrazor."
)
def mob_and_cleave():
    for at, (neither, mob, cleave, both) in everywhere("mob_and_cleave"):
        assert at.foes < 3 or both + ROUNDING >= max(neither, mob, cleave)
        if at.foes == 10:
            assert (2 * both > 1) == (at.ac >= 13)
            assert (2 * mob > 1) == (at.ac >= 20)
            assert (2 * cleave > 1) == (at.ac >= 21)


@advice(
    "Against a defense of 11 or 12, trade your skill down to 13 or 14. Against 13 to 15, go down"
    " to 12 or 13. Against 7 or less, do not trade it below 15. And with skill 15 to 18 against a"
    " defense of 17 or more, attack plainly."
)
def write_your_own_rule():
    deceptive = deceptive_attack()
    for skill, defense in product(range(3, 26), range(3, 19)):
        rows = calculate(deceptive, skill=skill, defense=defense).figures.values()
        lands = {skill - 2 * level: row["lands"] for level, row in enumerate(rows)}
        best = max(lands.values())
        if 11 <= defense <= 15:
            aim = 13.5 if defense <= 12 else 12.5
            advised = lands[min(lands, key=lambda final: abs(final - aim))]
            assert advised >= max(lands[skill], best - 5 * POINT)
        if defense <= 7:
            assert best == max(c for final, c in lands.items() if final >= min(skill, 15))
        if defense >= 17 and 15 <= skill <= 18:
            assert lands[skill] == best


@pytest.mark.parametrize("lesson", [*LESSONS, IN_CODE])
def test_the_claim_is_what_the_lesson_says(lesson):
    (closing,) = [cell for cell in cells(lesson, "markdown") if "## At the table" in cell]
    said = re.split("## At the table|## Your turn", closing)[1]
    assert " ".join(said.split()) == CLAIMS[lesson][0]


@pytest.mark.parametrize("lesson", tiered(CLAIMS, "quick", slow=LONG))
def test_the_advice_holds_wherever_the_sliders_are(lesson):
    CLAIMS[lesson][1]()
