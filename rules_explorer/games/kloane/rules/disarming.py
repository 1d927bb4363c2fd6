"""The optional rule for 20s and 1s: a foe's weapon knocked away, or your own dropped."""

from rules_explorer.games.kloane.fighters import Arms
from rules_explorer.rules import (
    Effect, Node, Note, Origin, Score, Side, number, record, roll, switch,
)  # fmt: skip

DISARMED, DESTROYED = Effect("disarmed"), Effect("destroyed")
FLIGHT = "d8"

DISARMING_NOTE = Note(
    Origin.TEXT,
    "Disarming (optional)",
    "On a 20 you may disarm in place of doing damage. If the foe makes an AGI save, the weapon"
    f" flies {FLIGHT} meters in a random direction; if not, it is destroyed.",
)
FUMBLING_NOTE = Note(
    Origin.TEXT,
    "Fumbling (optional)",
    "A player character who rolls a 1 may drop the weapon in place of losing next round's"
    " attacks. Picking it up takes the round's action, or only the move for a psychic with"
    " move small objects. Razor bonuses and some talents need it in hand.",
)


@record(Side.YOU)
class Grip:
    arms: Arms
    razor_ac: int = number("Armor Class owed to the razor", 1, 0, 3)
    move_small_objects: bool = switch("Talent: move small objects", False)
    own_save: int = number("Your AGI save needs", 13, 2, 20)

    @property
    def ac_lost(self) -> int:
        """While the weapon is down."""
        return self.razor_ac if self.arms.are_razors else 0


@record(Side.FOE)
class FoeGrip:
    save: int = number("Foe's AGI save needs", 13, 2, 20)


@record(Side.TABLE)
class DisarmDials:
    disarming: bool = switch("In a fight, you may disarm on a 20", False)
    foes_disarm: bool = switch("A foe's 20 goes for your weapon", False)
    spare_weapons: bool = switch("Everyone carries a spare weapon", False)


def agility_save(needs: int) -> Node:
    """The weapon is lost either way."""
    return (
        roll("AGI save", "1d20", Score("save", needs), symbol="s")
        .case("made: it flies off", lambda face: face >= needs, DISARMED)
        .otherwise("failed", DISARMED + DESTROYED)
    )
