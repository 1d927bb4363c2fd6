"""Every lesson. Each curve comes from a calculator, so no rule is written again here."""

from dataclasses import replace
from fractions import Fraction

from rules_explorer.errors import unknown
from rules_explorer.games.gurps import GURPS
from rules_explorer.games.kloane import KLOANE
from rules_explorer.games.one_ring import ONE_RING
from rules_explorer.lessons.lesson import Curve, Height, Lesson, figure
from rules_explorer.question.inputs import Given, Number


def _three_dice(given: Given) -> Fraction | None:
    score = given.score + given.help
    dodge = figure("gurps.defense", "dodge", "success", speed=7, modifier=score - 10)
    return dodge(Given({}))


def _one_die(given: Given) -> Fraction | None:
    """Hitting on the `score` highest faces of a d20."""
    attack = figure("kloane.attack", "damage", "hit", foe_ac=21 - given.score + 2)
    return attack(Given({"attack_bonus": given.help + 2}))


def _as_if_independent(given: Given) -> Fraction | None:
    hit = figure("one_ring.attack", "stand", "hit")(given)
    sure_hit = figure("one_ring.attack", "stand", "pierced", **_CANNOT_MISS)(given)
    return hit and sure_hit and hit * sure_hit


def _riposte(of: str) -> Height:
    def height(given: Given) -> Fraction | None:
        option = f"penalty_{given.penalty}"
        return figure("gurps.riposte", option, of, edition="4e", footwork="retreat")(given)

    return height


def _dodge(option: str, footwork: str) -> Height:
    return figure("gurps.defense", option, "success", footwork=footwork)


_CANNOT_MISS: dict[str, int | str] = {
    "stance": "forward",
    "parry": 0,
    "foe_favored": True,
    "attribute_level": 6,
}

LESSONS = {
    "plus_one": Lesson(
        ("When your score is low", "When it is middling", "It is the same everywhere"),
        "When it is middling",
        (
            Number("score", "Score to roll at or under", 10, 3, 17),
            Number("help", "Bonus", 0, -3, 3),
        ),
        "Success",
        (Curve("Three dice (3d6)", 1, _three_dice), Curve("One d20", 4, _one_die)),
    ),
    "absorb": Lesson(
        ("About 6 hits in 10", "About 8 hits in 10", "Nearly every hit"),
        "About 6 hits in 10",
        (
            replace(ONE_RING.number("armor"), default=5, low=1),
            replace(ONE_RING.number("injury"), default=16),
        ),
        "Share of hits",
        (
            Curve("Halved", 1, figure("one_ring.hit", "absorb", "halved")),
            Curve("Armor breaks", 6, figure("one_ring.hit", "absorb", "armor_breaks")),
        ),
    ),
    "knockback": Lesson(
        ("You win far more often", "It comes out about even", "You win far less often"),
        "You win far less often",
        (
            replace(ONE_RING.number("hold_out"), high=4),
            replace(ONE_RING.number("foes"), high=2),
            ONE_RING.number("athletics"),
        ),
        "Fights won",
        (
            Curve("Always stand", 0, figure("one_ring.fight", "never", "win")),
            Curve("Always knockback", 4, figure("one_ring.fight", "always_knockback", "win")),
            Curve("Best play: book", 1, figure("one_ring.fight", "book", "win")),
            Curve("Best play: v1.0", 3, figure("one_ring.fight", "v10", "win")),
        ),
        slow=True,
    ),
    "piercing": Lesson(
        ("About 1 in 9, as multiplying says", "About 1 in 6", "About 1 in 20"),
        "About 1 in 6",
        (ONE_RING.number("parry"), ONE_RING.number("foe_skill")),
        "Attacks that pierce",
        (
            Curve("The true chance", 1, figure("one_ring.attack", "stand", "pierced")),
            Curve("By multiplying", 4, _as_if_independent),
        ),
    ),
    "acrobatics": Lesson(
        ("It always helps", "It never matters", "It helps, unless you retreat"),
        "It helps, unless you retreat",
        (replace(GURPS.number("acrobatics"), default=10, low=4, high=16), GURPS.number("speed")),
        "Dodge works",
        (
            Curve("Plain", 1, _dodge("dodge", "none")),
            Curve("Acrobatic", 2, _dodge("acrobatic_dodge", "none")),
            Curve("Plain, retreating", 6, _dodge("dodge", "retreat")),
            Curve("Acrobatic, retreating", 4, _dodge("acrobatic_dodge", "retreat")),
        ),
    ),
    "parry": Lesson(
        ("About 1 blow in 6", "About 1 blow in 3", "About half"),
        "About 1 blow in 6",
        (replace(GURPS.number("weapon_skill"), low=8, high=24), GURPS.number("speed")),
        "Defense works",
        (
            Curve("Parry, as written", 5, figure("gurps.defense", "parry", "success")),
            Curve(
                "Parry, with the +3", 4, figure("gurps.defense", "parry", "success", edition="4e")
            ),
            Curve("Dodge", 1, figure("gurps.defense", "dodge", "success")),
        ),
    ),
    "riposte": Lesson(
        ("None: just parry", "Something in the middle", "As much as the rules allow"),
        "Something in the middle",
        (
            Number("penalty", "Size of the riposte", 4, 0, 6),
            replace(GURPS.number("foe_defense"), default=14, low=6, high=18),
            replace(GURPS.number("weapon_skill"), default=22, low=12),
        ),
        "Chance",
        (
            Curve("You parry", 1, _riposte("parry")),
            Curve("Counter lands", 4, _riposte("counter_lands")),
        ),
    ),
    "mob_and_cleave": Lesson(
        ("About 1 fight in 6: the two added up", "About 1 fight in 3", "About 7 fights in 10"),
        "About 7 fights in 10",
        (replace(KLOANE.number("foes"), default=10, high=12), KLOANE.number("ac")),
        "Fights won",
        tuple(
            Curve(label, hue, figure("kloane.fight", option, "win"))
            for option, label, hue in (
                ("neither", "Neither rule", 0),
                ("mob", "Mob rule", 1),
                ("cleave", "Cleave", 2),
                ("both", "Both rules", 3),
            )
        ),
        slow=True,
    ),
    "two_razors": Lesson(
        ("Two, always", "Two, until the armor gets heavy", "Two, then one, then two again"),
        "Two, then one, then two again",
        (replace(KLOANE.number("foe_ac"), low=10, high=26), KLOANE.number("level")),
        "Mean damage a round",
        (
            Curve("One razor", 0, figure("kloane.two_fisted", "single", "damage")),
            Curve("Two razors", 1, figure("kloane.two_fisted", "two_fisted", "damage")),
        ),
        chances=False,
    ),
    "defending": Lesson(
        ("Twice as much", "Half as much again", "No more at all"),
        "No more at all",
        (replace(KLOANE.number("foes_on_ally"), high=6), Number("foes", "Foes on you", 2, 0, 6)),
        "Mean damage to you",
        (
            Curve("Standing aside", 0, figure("kloane.defend", "aside", "knight_damage")),
            Curve("Defending", 1, figure("kloane.defend", "defend", "knight_damage")),
            Curve(
                "Defending, no mob rule",
                4,
                figure("kloane.defend", "defend", "knight_damage", mob_rule=False),
            ),
        ),
        chances=False,
    ),
}


def lesson_named(name: str) -> Lesson:
    if not isinstance(name, str) or name not in LESSONS:
        raise unknown("lesson", name, LESSONS)
    return LESSONS[name]
