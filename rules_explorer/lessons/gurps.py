"""The GURPS lessons. Each curve comes from a calculator, so no rule is written again here."""

from dataclasses import replace
from fractions import Fraction

from rules_explorer.catalog.games import as_written
from rules_explorer.fight.turns import Play
from rules_explorer.lessons.lesson import Curve, Example, Height, Lesson, Plot
from rules_explorer.question.fights import chance_in
from rules_explorer.question.inputs import Given, Number, Value

GURPS = as_written("gurps")
_DEFENSE = Example("gurps.defense")

_DODGE_AT_THE_SCORE = Example(
    "gurps.defense", lambda at: {"speed": 7 + at.help, "modifier": at.score - 10}
)
_HIT_ON_THAT_MANY_FACES = Example(
    "kloane.attack", lambda at: {"foe_ac": 23 - at.score, "attack_bonus": at.help + 2}
)

PLUS_ONE = Lesson(
    ("When your score is low", "When it is middling", "It is the same everywhere"),
    "When it is middling",
    (Number("score", "Score to roll at or under", 10, 3, 18), Number("help", "Bonus", 0, -3, 3)),
    (
        Plot(
            "Success",
            (
                Curve("Three dice (3d6)", 1, _DODGE_AT_THE_SCORE.figure("dodge", "success")),
                Curve("One d20", 4, _HIT_ON_THAT_MANY_FACES.figure("damage", "hit")),
            ),
        ),
    ),
    _DODGE_AT_THE_SCORE,
)

PARRY = Lesson(
    ("About 1 blow in 6", "About 1 blow in 3", "About half"),
    "About 1 blow in 6",
    (replace(GURPS.number("weapon_skill"), low=8, high=24), GURPS.number("speed")),
    (
        Plot(
            "Defense works",
            (
                Curve("Parry, as written", 5, _DEFENSE.figure("parry", "success")),
                Curve("Parry, with the +3", 4, _DEFENSE.figure("parry", "success", edition="4e")),
                Curve("Dodge", 1, _DEFENSE.figure("dodge", "success")),
            ),
        ),
    ),
    _DEFENSE,
)


def _dodge(option: str, footwork: str) -> Height:
    return _DEFENSE.figure(option, "success", footwork=footwork)


ACROBATICS = Lesson(
    ("It always helps", "It never matters", "It helps, unless you retreat"),
    "It helps, unless you retreat",
    (
        replace(GURPS.number("acrobatics"), default=10, low=4, high=16),
        replace(GURPS.number("speed"), low=3, high=9),
    ),
    (
        Plot(
            "Dodge works",
            (
                Curve("Plain", 1, _dodge("dodge", "none")),
                Curve("Acrobatic", 2, _dodge("acrobatic_dodge", "none")),
                Curve("Plain, retreating", 6, _dodge("dodge", "retreat")),
                Curve("Acrobatic, retreating", 4, _dodge("acrobatic_dodge", "retreat")),
            ),
        ),
    ),
    _DEFENSE,
)

_DUEL = Example("gurps.duel")

RETREAT = Lesson(
    ("Still about half", "About 1 in 3", "About 1 in 10"),
    "About 1 in 3",
    (
        replace(GURPS.number("attack_skill"), label="Foe's skill", low=10, high=18),
        replace(GURPS.number("speed"), label="Your Basic Speed", low=4, high=8, step=0.5),
    ),
    (
        Plot(
            "Duels won",
            (
                Curve("Both can retreat", 1, _DUEL.figure("best", "win")),
                Curve("You are cornered", 4, _DUEL.figure("no_retreat", "win")),
                Curve("He is cornered", 2, _DUEL.figure("best", "win", foe_can_retreat=False)),
            ),
            slow=True,
        ),
    ),
    _DUEL,
)


def _against_a_parry(at: Given) -> dict[str, Value]:
    """A foe with his back to the wall, and the skill that gives him that Parry."""
    foe: dict[str, Value] = {"attack_skill": 2 * (at.foe_defense - 3), "foe_can_retreat": False}
    return {**vars(at), **foe, "edition": "4e", "footwork": "retreat"}


_EXCHANGE = Example("gurps.riposte", _against_a_parry)
_MASTERS = Example("gurps.duel", _against_a_parry)


def _one_riposte(of: str) -> Height:
    return lambda at: _EXCHANGE.figure(f"penalty_{at.penalty}", of)(at)


def _always_riposting(at: Given) -> Fraction | str:
    if isinstance(why_not := _one_riposte("parry")(at), str):
        return why_not
    duel = _MASTERS.calculator.facts(_MASTERS.given(at))
    return chance_in(
        duel.played(Play(always=(f"Riposte at −{at.penalty}" if at.penalty else "Parry",)))
    )


RIPOSTE = Lesson(
    ("None: just parry", "Something in the middle", "As much as the rules allow"),
    "None: just parry",
    (
        Number("penalty", "Size of the riposte", 4, 0, 6),
        replace(GURPS.number("foe_defense"), label="Foe's Parry", default=14, low=10, high=18),
        replace(GURPS.number("weapon_skill"), default=22, low=16, high=24),
    ),
    (
        Plot(
            "Duels won",
            (
                Curve("This riposte every time", 3, _always_riposting),
                Curve("Best play", 0, _MASTERS.figure("best", "win")),
            ),
            slow=True,
        ),
        Plot(
            "One exchange",
            (
                Curve("You parry", 1, _one_riposte("parry")),
                Curve("Counter lands", 4, _one_riposte("counter_lands")),
            ),
        ),
    ),
    _MASTERS,
)
