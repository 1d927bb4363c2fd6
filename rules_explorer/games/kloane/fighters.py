"""The Knight, his foes and his allies, in the parts that the rules read."""

from rules_explorer.rules import (
    Given, House, Line, Side, as_in, choice, dice, in_force, like, number, record, switch,
)  # fmt: skip

WEAPONS, TALENTS, HEALTH = "Weapons", "Forms and talents", "Armor and health"
ATTACK, DEFENSES, OPTIONAL = "Their attack", "Their defenses", "Optional rules"


def has_razors(_: str, facts: Given) -> bool:
    return bool(facts.arms == "razors")


@record(Side.YOU, fold=WEAPONS, foes_fold=ATTACK)
class Accuracy:
    attack_bonus: int = number(
        "Attack bonus", 3, -5, 15, skill=True,
        line=Line("attack bonus", "to hit, to hit bonus, bhb, attack, atk"),
        foe=like("foe_bonus", "Foe's attack bonus", default=1),
        ally=like("ally_bonus", "Each ally's attack bonus"),
    )  # fmt: skip
    style_bonus: int = number(
        "To-hit bonus of a form or specialty", 0, 0, 4, skill=True, fold=TALENTS
    )


@record(Side.YOU, fold=WEAPONS, foes_fold=ATTACK)
class Striker(Accuracy):
    damage: str = dice(
        "Damage, with bonuses",
        "2d8+3",
        line=Line("damage", "dmg, dam", lambda _, facts: facts.hands != "two"),
        foe=like(label="Foe's damage", default="1d6"),
        ally=like(label="Each ally's damage"),
    )


@record(Side.YOU, fold=WEAPONS)
class Arms:
    kind: str = choice(
        "Armed with",
        "razors",
        {"razors": "Beamrazors", "ordinary": "Ordinary weapons"},
        name="arms",
        line=Line(
            "armed with",
            lacking="ordinary",
            told={"ordinary": "no beamrazor", "razors": "a beamrazor"},
        ),
    )

    @property
    def are_razors(self) -> bool:
        return self.kind == "razors"


@record(Side.YOU, fold=HEALTH, foes_fold=DEFENSES)
class ArmorClass:
    ac: int = number("Armor Class", 16, 5, 28, skill=True, line=Line("AC"), foe=like(default=12))


@record(Side.YOU, fold=HEALTH, foes_fold=DEFENSES)
class HitPoints:
    hp: int = number(
        "Hit points", 14, 1, 60, skill=True, harm=-1, line=Line("HP", "hits"),
        foe=like(label="Each foe's hit points", default=5, high=100, swept_to=30),
    )  # fmt: skip


@record(Side.FOE, fold=DEFENSES)
class Target:
    """A fighter, as something to hit."""

    ac: int = as_in(ArmorClass, "ac")
    psychic: bool = switch(
        "The foes are psychics", False, name="foes_psychic", line=Line("psychic", "is psychic")
    )
    house: House = in_force()


@record(Side.FOE, fold=ATTACK)
class Crowd:
    count: int = number("Foes", 4, 1, 30, name="foes")


@record(Side.FOE)
class Horde(Crowd):
    hp: int = as_in(HitPoints, "hp")
