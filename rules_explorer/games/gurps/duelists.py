"""The two sides of a duel. One record serves both."""

from dataclasses import fields, replace
from functools import lru_cache
from typing import Annotated, NamedTuple

from rules_explorer.games.gurps.dials import DefenseDials, DuelDials
from rules_explorer.games.gurps.fighters import Armor, Damage, Defender, Health, Incoming, Nerve
from rules_explorer.games.gurps.rules.condition import is_hurt, may_pass_out
from rules_explorer.games.gurps.rules.counterattack import LARGEST_PENALTY
from rules_explorer.games.gurps.rules.wounds import MOST_SHOCK
from rules_explorer.games.gurps.situation import Blow, Earlier, OpenBlow, Surroundings
from rules_explorer.rules import Fighter, Mark, Side, as_in, record

NOT_IN_A_DUEL = ("move", "hearing", "will", "has_attacked", "unseen", "close_combat", "ready")


class DuelCondition(NamedTuple):
    """What the last attacks left for the next ones. A fighter's own turn ends it all."""

    shock: Annotated[
        int,
        Mark("Your shock", MOST_SHOCK, foes="His shock", foes_on="just after you have hurt him"),
    ] = 0
    riposte: Annotated[int, Mark("Riposte won", LARGEST_PENALTY)] = 0
    is_broken: Annotated[bool, Mark("Weapon broken", foes="His weapon broken")] = False
    retreated: Annotated[bool, Mark("Retreat used")] = False
    tumbled: Annotated[bool, Mark("Acrobatic Dodge used")] = False
    blocks_used: Annotated[
        int, Mark("Blocks used", 3, off="if you have not blocked this round")
    ] = 0
    parries_used: Annotated[
        int, Mark("Parries used", 3, off="if you have not parried this round")
    ] = 0


@record(Side.YOU)
class Duelist:
    defender: Defender
    blows: Damage
    attack: Incoming
    armor: Armor
    grit: Nerve
    around: Surroundings
    """How you stand against him, for a foe."""
    can_retreat: bool = as_in(OpenBlow, "can_retreat")

    @property
    def hp(self) -> int:
        return self.defender.health.hp

    @property
    def fighter(self) -> Fighter["Duelist", DuelCondition]:
        """His points run from full HP down to −1 × HP. His band is 1 with his Dodge halved, and 2
        once he may pass out."""
        health = self.defender.health
        whole = replace(health, hp_lost=0, fp_lost=min(health.fp_lost, health.fp))
        sheet = replace(self, defender=replace(self.defender, health=whole))
        thresholds = tuple(2 * self.hp - lost for lost in turning_points(self.hp))
        return Fighter(sheet, DuelCondition(), 2 * self.hp, thresholds, below_zero=self.hp)


@lru_cache(maxsize=1024)
def attacked(
    target: Duelist,
    now: DuelCondition,
    is_hurt: bool,
    attack: Incoming,
    around: Surroundings,
    dials: DuelDials,
) -> Blow:
    """With a retreat if he has one. It is in melee, and he always means to attack."""
    you = target.defender
    you = replace(
        you,
        health=replace(you.health, hp_lost=turning_points(target.hp)[0] if is_hurt else 0),
        weapon="none" if now.is_broken else you.weapon,
        acrobatics=0 if now.tumbled else you.acrobatics,
        has_attacked=True,
    )
    kind = "flail" if attack.kind == "flail" else "melee"
    return Blow(
        you=you,
        attack=Incoming(kind=kind, weight_ratio=attack.weight_ratio),
        around=around,
        dials=DefenseDials(
            **{each.name: getattr(dials, each.name) for each in fields(DefenseDials)}
        ),
        earlier=Earlier(parries=now.parries_used, blocks=now.blocks_used),
        footwork="retreat" if target.can_retreat and not now.retreated else "none",
    )


@lru_cache(maxsize=128)
def turning_points(hp: int) -> tuple[int, int]:
    """The HP lost at which Dodge is first halved, and at which each turn first needs a roll."""
    healths = [Health(hp=hp, hp_lost=lost) for lost in range(hp + 1)]
    hurt = next(health for health in healths if is_hurt(health))
    fading = next(health for health in healths if may_pass_out(health))
    return hurt.hp_lost, fading.hp_lost
