"""Kloane's lessons. Each curve comes from a calculator, so no rule is written again here."""

from dataclasses import replace

from rules_explorer.catalog.games import as_written
from rules_explorer.lessons.lesson import Curve, Example, Lesson, Plot
from rules_explorer.question.inputs import Number

KLOANE = as_written("kloane")
_TWO_FISTED = Example("kloane.two_fisted")
_DEFEND = Example("kloane.defend")
_FIGHT = Example("kloane.fight")
_CROWD = Example("kloane.outnumbered")

TWO_RAZORS = Lesson(
    ("Two, always", "Two, until the armor gets heavy", "Two, then one, then two again"),
    "Two, then one, then two again",
    (replace(KLOANE.number("foe_ac"), low=10, high=26), KLOANE.number("level")),
    (
        Plot(
            "Fights won",
            (
                Curve("One razor", 0, _TWO_FISTED.figure("single", "win")),
                Curve("Two razors", 1, _TWO_FISTED.figure("two_fisted", "win")),
            ),
            slow=True,
        ),
        Plot(
            "Mean damage a round",
            (
                Curve("One razor", 0, _TWO_FISTED.figure("single", "damage")),
                Curve("Two razors", 1, _TWO_FISTED.figure("two_fisted", "damage")),
            ),
            chances=False,
        ),
    ),
    _TWO_FISTED,
)

DEFENDING = Lesson(
    ("Twice as much", "Half as much again", "No more at all"),
    "No more at all",
    (replace(KLOANE.number("foes_on_ally"), high=6), Number("foes", "Foes on you", 2, 0, 6)),
    (
        Plot(
            "Mean damage to you",
            (
                Curve("Standing aside", 0, _DEFEND.figure("aside", "knight_damage")),
                Curve("Defending", 1, _DEFEND.figure("defend", "knight_damage")),
                Curve(
                    "Defending, no mob rule",
                    4,
                    _DEFEND.figure("defend", "knight_damage", mob_rule=False),
                ),
            ),
            chances=False,
        ),
    ),
    _DEFEND,
)

MOB_AND_CLEAVE = Lesson(
    ("About 1 fight in 6: the two added up", "About 1 fight in 3", "About 7 fights in 10"),
    "About 7 fights in 10",
    (
        replace(KLOANE.number("foes"), default=10, high=12),
        replace(KLOANE.number("ac"), low=12, high=24),
    ),
    (
        Plot(
            "Fights won",
            (
                Curve("Neither rule", 0, _FIGHT.figure("neither", "win")),
                Curve("Mob rule", 1, _FIGHT.figure("mob", "win")),
                Curve("Cleave", 2, _FIGHT.figure("cleave", "win")),
                Curve("Both rules", 3, _FIGHT.figure("both", "win")),
            ),
            slow=True,
        ),
        Plot(
            "Hits on you a round",
            (
                Curve("One by one", 0, _CROWD.figure("separate", "damage", foe_damage="1")),
                Curve("As a mob", 1, _CROWD.figure("mob", "damage", foe_damage="1")),
            ),
            chances=False,
        ),
    ),
    _FIGHT,
)
