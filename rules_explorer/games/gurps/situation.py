"""Where an attack comes from, and what has gone before it this round."""

from rules_explorer.games.gurps.dials import DefenseDials
from rules_explorer.games.gurps.fighters import FOOTING, HIS_GUARD, SO_FAR, Defender, Incoming
from rules_explorer.rules import Layer, choice, like, number, record, switch


@record(fold=FOOTING)
class Surroundings:
    direction: str = choice(
        "Attacked from",
        "front",
        {
            "front": "The front",
            "shield_side": "Your shield side",
            "weapon_side": "Your weapon side",
            "back": "Behind, and you know it",
            "surprise": "Behind, by surprise",
        },
        short_choices={
            "front": "Front",
            "shield_side": "Shield side",
            "weapon_side": "Weapon side",
            "back": "Behind",
            "surprise": "Behind, surprised",
        },
    )
    height: int = number("Feet above the attacker", 0, -6, 6)
    unseen: bool = switch("You cannot see the attacker", False)
    close_combat: bool = switch("Close combat", False)
    ready: bool = switch("Your weapon is ready", True, layer=Layer.STATE)
    mounted: bool = switch("You are mounted", False, layer=Layer.STATE)
    modifier: int = number("Other modifier", 0, -10, 10, help="Bad footing, distraction…")
    outwitted: int = 0
    """The penalty from a Deceptive Attack or a riposte."""


@record(layer=Layer.STATE, fold=SO_FAR)
class Earlier:
    parries: int = number("Earlier parries this round", 0, 0, 4)
    blocks: int = number("Earlier blocks this round", 0, 0, 4)


@record()
class Standoff:
    """What holds for every blow of a round."""

    you: Defender
    attack: Incoming
    around: Surroundings
    dials: DefenseDials

    def blow(self, earlier: Earlier, footwork: str) -> "Blow":
        return Blow(
            you=self.you,
            attack=self.attack,
            around=self.around,
            dials=self.dials,
            earlier=earlier,
            footwork=footwork,
        )


@record(fold=FOOTING)
class Blow(Standoff):
    """All that bears on one defense roll."""

    earlier: Earlier
    footwork: str = choice(
        "Footwork",
        "none",
        {
            "none": "Stay",
            "retreat": "Retreat",
            "sideslip": "Sideslip",
            "slip": "Slip",
            "drop": "Drop",
        },
    )


@record(fold=FOOTING, foes_fold=HIS_GUARD)
class OpenBlow(Blow):
    """A blow whose footwork is still to be advised."""

    can_retreat: bool = switch("Room to retreat", True, foe=like(label="Foe has room to retreat"))
