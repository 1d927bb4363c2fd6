"""The Knight and the foes, in the parts that the rules read. These are a sheet's final numbers."""

from rules_explorer.rules import House, Side, choice, dice, in_force, number, record, switch


@record(Side.YOU)
class Accuracy:
    attack_bonus: int = number("Attack bonus", 3, -5, 15, skill=True)
    style_bonus: int = number("To-hit bonus of a form or specialty", 0, 0, 4, skill=True)


@record(Side.YOU)
class Striker(Accuracy):
    damage: str = dice("Damage, with bonuses", "2d8+3")


@record(Side.YOU)
class Arms:
    kind: str = choice(
        "Armed with",
        "razors",
        {"razors": "Beamrazors", "ordinary": "Ordinary weapons"},
        name="arms",
    )

    @property
    def are_razors(self) -> bool:
        return self.kind == "razors"


@record(Side.YOU)
class Armor:
    ac: int = number("Armor Class", 16, 5, 28, skill=True)


@record(Side.YOU)
class Knight(Armor):
    hp: int = number("Hit points", 14, 1, 60, skill=True)


@record(Side.FOE)
class Mark:
    """A foe, as something to hit."""

    ac: int = number("Foe's Armor Class", 12, 5, 28, name="foe_ac")
    psychic: bool = switch("The foes are psychics", False, name="foes_psychic")
    house: House = in_force()


@record(Side.FOE)
class FoeAttack:
    bonus: int = number("Foe's attack bonus", 1, -5, 15, name="foe_bonus")
    damage: str = dice("Foe's damage", "1d6", name="foe_damage")
    house: House = in_force()


@record(Side.FOE)
class Crowd:
    count: int = number("Foes", 4, 1, 30, name="foes")


@record(Side.FOE)
class Horde(Crowd):
    hp: int = number("Each foe's hit points", 5, 1, 100, name="foe_hp", swept_to=30)
