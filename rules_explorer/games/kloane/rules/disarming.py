"""The optional rule for 20s and 1s: a foe's weapon knocked away, or your own dropped."""

from rules_explorer.games.kloane.fighters import (
    DEFENSES, HEALTH, OPTIONAL, TALENTS, Arms, has_razors,
)  # fmt: skip
from rules_explorer.rules import (
    Effect, Given, Line, Node, Note, Origin, Part, Score, Side, like, number, record, roll, switch,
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


def _may_disarm(question: str, facts: Given) -> bool:
    return question == "kloane.attack" or facts.disarming


@record(Side.YOU, fold=HEALTH, foes_fold=DEFENSES)
class Grip:
    arms: Arms
    razor_ac: int = number(
        "Armor Class owed to the razor", 1, 0, 3, line=Line("AC from the razor", matters=has_razors)
    )
    move_small_objects: bool = switch("Talent: move small objects", False, fold=TALENTS)
    save: int = number(
        "Your AGI save needs", 13, 2, 20, name="own_save",
        line=Line("AGI save", matters=lambda _, facts: facts.foes_disarm),
        foe=like("save", "Foe's AGI save needs", line=Line("save", "agi save", _may_disarm)),
    )  # fmt: skip

    @property
    def ac_lost(self) -> int:
        """While the weapon is down."""
        return self.razor_ac if self.arms.are_razors else 0


@record(Side.TABLE, fold=OPTIONAL)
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
        .as_part(Part.TARGETS_OWN)
    )
