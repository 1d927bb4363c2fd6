"""The turns of a whole fight, made of the single-blow rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, ClassVar, NamedTuple

from rules_explorer.games.kloane.fighters import (
    ATTACK, WEAPONS, Arms, HitPoints, Horde, Striker, Target,
)  # fmt: skip
from rules_explorer.games.kloane.rules.crowds import MobDials, foe_attacks, why_no_cleaving
from rules_explorer.games.kloane.rules.disarming import (
    DESTROYED, DISARMED, DisarmDials, Grip, agility_save,
)  # fmt: skip
from rules_explorer.games.kloane.rules.hands import Wielder, attacks_a_round, two_fisted
from rules_explorer.games.kloane.rules.strike import DAMAGE, STUMBLE, Swing, swing
from rules_explorer.rules import modeling
from rules_explorer.rules import (
    ALLIES_FOLD, EVERYTHING, FIRST_FOE, NOTHING, YOU, Call, Change, ChoiceWords, Combat, Decision,
    Effect, Fight, Fighter, House, Layer, Line, Mark, Node, Note, Order, Origin, Outcome, Reach,
    Roll, Side, Turn, allys, bound, choice, foes, number, passes, pool_of, record, switch, when,
    yours,
)  # fmt: skip
from rules_explorer.rules.words import Company, to_roll

ON_A_TWENTY, ON_A_ONE = "What do you do with the 20?", "What do you do about the 1?"
DEAL_DAMAGE, DISARM, STUMBLING, FUMBLING = "deal damage", "disarm", "stumble", "fumble"
_DISARMING = "a 20 disarms you"
FUMBLE = Effect("fumble")


NOTES = (
    modeling(
        "The fight",
        "The sides take turns until one is out of hit points. Each attack of yours goes to the"
        " wounded foe first, and the mob is counted again each round. It attacks once, however many"
        " attacks each foe has. A foe's 1 is a plain miss.",
    ),
    modeling(
        "A 1 in a fight",
        "You finish that round's attacks, and then choose once between a stumble and a fumble. A"
        " fumbled weapon is down until your next turn. Only a razor takes Armor Class with it.",
    ),
    modeling(
        "Disarming in a fight",
        "A foe who saves sits out his next turn, and the mob is counted without him. If foes"
        " disarm, their 20 always goes for your weapon, and a save makes that a fumble.",
        when(DisarmDials, lambda dials: dials.disarming or dials.foes_disarm),
    ),
    Note(
        Origin.RULING,
        "A destroyed weapon",
        "Whoever fails the save has no weapon, and is out of the fight.",
        when(DisarmDials, lambda dials: dials.disarming or dials.foes_disarm),
        switch="spare_weapons",
        otherwise="Whoever fails the save draws a spare, which takes as long as picking one up.",
    ),
    modeling(
        "Allies",
        "Right after your turn, even a lost one, each attacks the nearest foe once, and none is"
        " attacked. Their 20 doubles as yours does, and their 1 is a plain miss.",
        when(Company, lambda allies: allies.count),
    ),
)


@record(Side.FOE, fold=ATTACK)
class KloaneSheet:
    """Hero, foe and ally alike."""

    striker: Striker
    target: Target
    grip: Grip
    attacks: int = number(
        "Each foe's attacks a round", 1, 1, 3, name="foe_attacks",
        line=Line("attacks", "no of attacks", lambda *_: False),
    )  # fmt: skip
    swings: tuple[Swing, ...] = ()
    """A hero's, each of which is a step of his turn."""


class KloaneCondition(NamedTuple):
    loses_a_turn: Annotated[bool, Mark("Next turn lost")] = False
    weapon_is_down: Annotated[bool, Mark("Razor down")] = False
    is_disarmed: Annotated[bool, Mark("", foes="Foe disarmed")] = False
    is_idle: bool = False
    """In the rest of a turn that is lost."""
    has_slipped: bool = False
    """After a natural 1, until he has chosen what it costs him."""


Knight = Fighter[KloaneSheet, KloaneCondition]


@record()
class KloaneCombat(Combat):
    mobs: MobDials
    dials: DisarmDials
    cleave_rule: bool = True

    condition, points, like_foes_join = KloaneCondition, "hit points", True
    ways_out: ClassVar = {DESTROYED: "left with no weapon"}
    habits: ClassVar = {"never disarming or fumbling": (DEAL_DAMAGE, STUMBLING)}
    shrink = "Use fewer foes, fewer hit points on either side, or simpler dice."

    def your_turn(self, you: Knight, foe: Knight, order: Order) -> Turn:
        now, swings = you.condition, you.sheet.swings
        if order.step == len(swings):
            if not now.has_slipped:
                return passes("keep your footing", now)
            choice = _FUMBLE_OR_STUMBLE if you.sheet.grip.move_small_objects else _STUMBLE_OR_FUMBLE
            return Turn("have rolled a 1", choice, bound(_slipped, you.sheet.grip))
        if now.is_idle if order.step else now.loses_a_turn:
            return passes(
                "lose your attacks", KloaneCondition(is_idle=order.step + 1 < len(swings))
            )
        may_disarm = self.dials.disarming and not foe.condition.is_disarmed
        tree = _swung(swings[order.step], foe.sheet, self.mobs.house, may_disarm)
        return Turn("attack", tree, self.swung(you, foe, is_first=not order.step))

    def allys_turn(self, ally: Knight, foe: Knight, order: Order) -> Turn:
        blow = swing(ally.sheet.striker, foe.sheet.target)
        tree = _swung(blow, foe.sheet, self.mobs.house, may_disarm=False)
        return Turn("attacks", tree, self.swung(ally, foe))

    def foes_turn(self, foe: Knight, you: Knight, order: Order) -> Turn:
        if foe.condition.is_disarmed:
            return passes("goes for his weapon", KloaneCondition())
        is_a_mob = self.mobs.mob_rule and order.alike > 1
        attacks, is_down = 1 if is_a_mob else foe.sheet.attacks, you.condition.weapon_is_down
        # Only a house rule tells one mob from a larger one, so without any they share a tree.
        size = (order.alike if self.mobs.house.rules else 2) if is_a_mob else 1
        tree = _attacks_on_you(self, foe.sheet.striker, you.sheet, attacks, size, is_down)
        if order.at_the_table and self.dials.foes_disarm:
            plain = replace(self, dials=replace(self.dials, foes_disarm=False))
            harm = _attacks_on_you(plain, foe.sheet.striker, you.sheet, attacks, size, is_down)
            ways = {_DISARMING: tree, "a 20 does damage": harm}
            tree = Call("What does his 20 do?", ways, _DISARMING, is_the_foes=True)
        struck = bound(_struck, you.sheet.grip, self.dials.spare_weapons)
        covers, who = (order.alike, "the mob") if is_a_mob else (1, "")
        return Turn("attacks", tree, struck, covers, who, is_one_way=True)

    def swung(self, by: Knight, on: Knight, *, is_first: bool = False) -> Callable[..., Change]:
        cleaves = self.cleave_rule and not why_no_cleaving(by.sheet.grip.arms, on.sheet.target)
        reach = Reach.SPILLS if cleaves else Reach.ONE
        return bound(
            _landed, reach, self.dials.spare_weapons, is_first, by.steps > len(by.sheet.swings)
        )

    def as_followed(self, fight: Fight) -> Fight:
        """A player may fumble even where it gains him nothing."""
        return replace(fight, you=fight.you._replace(steps=len(fight.you.sheet.swings) + 1))

    def wounded_at(self, you: Knight) -> int:
        return you.points // 2

    def choices(self, fight: Fight) -> Mapping[str, ChoiceWords]:
        return {ON_A_TWENTY: ChoiceWords("On a 20,"), ON_A_ONE: ChoiceWords("On a 1,")}

    def to_roll(self, roll: Roll, seen: Outcome) -> str:
        return to_roll(min(max(roll.source.scores[0].value, 2), 20), over=True)


_FUMBLE_OR_STUMBLE = Decision(ON_A_ONE, {FUMBLING: FUMBLE, STUMBLING: NOTHING})
_STUMBLE_OR_FUMBLE = Call(ON_A_ONE, {STUMBLING: NOTHING, FUMBLING: FUMBLE}, STUMBLING)


@lru_cache(maxsize=128)
def _swung(swing: Swing, foe: KloaneSheet, house: House, may_disarm: bool) -> Node:
    target = replace(foe.target, house=house)
    if not may_disarm:
        return swing.at(target)
    actions = {DEAL_DAMAGE: swing.twenty(target), DISARM: agility_save(foe.grip.save)}
    return swing.at(target, Decision(ON_A_TWENTY, actions))


@lru_cache(maxsize=256)
def _attacks_on_you(
    combat: KloaneCombat, foe: Striker, you: KloaneSheet, count: int, mob_size: int, is_down: bool
) -> Node:
    twenty = agility_save(you.grip.save) if combat.dials.foes_disarm else None
    ac = you.target.ac - you.grip.ac_lost * is_down
    attack = foe_attacks(foe, ac, combat.mobs, mob_size=mob_size, twenty=twenty)
    if count == 1:
        return attack

    def later(end: Outcome) -> Node:
        then = replace(combat, mobs=replace(combat.mobs, house=combat.mobs.house.after(end)))
        return _attacks_on_you(then, foe, you, count - 1, mob_size, is_down or end[DISARMED] > 0)

    return attack.then(later) if twenty or combat.kept else attack + later(NOTHING)


def dropped(now: KloaneCondition, grip: Grip) -> KloaneCondition:
    loses_a_turn = now.loses_a_turn or not grip.move_small_objects
    return now._replace(loses_a_turn=loses_a_turn, weapon_is_down=grip.ac_lost > 0)


def _landed(
    reach: Reach,
    has_a_spare: bool,
    is_first: bool,
    may_fumble: bool,
    outcome: Outcome,
    by: KloaneCondition,
    on: KloaneCondition,
) -> Change:
    """Your first swing finds your weapon back in hand."""
    by = KloaneCondition() if is_first else by
    if outcome[DESTROYED] and not has_a_spare:
        return Change(by, on, EVERYTHING)
    if outcome[STUMBLE] and by:
        by = by._replace(has_slipped=True) if may_fumble else by._replace(loses_a_turn=True)
    return Change(
        by,
        KloaneCondition(is_disarmed=True) if outcome[DISARMED] else on,
        outcome[DAMAGE],
        reach=reach,
    )


def _slipped(grip: Grip, outcome: Outcome, by: KloaneCondition, on: KloaneCondition) -> Change:
    by = by._replace(has_slipped=False)
    return Change(dropped(by, grip) if outcome[FUMBLE] else by._replace(loses_a_turn=True), on)


def _struck(
    grip: Grip, has_a_spare: bool, outcome: Outcome, by: KloaneCondition, on: KloaneCondition
) -> Change:
    if outcome[DESTROYED] and not has_a_spare:
        return Change(by, on, EVERYTHING + outcome[DAMAGE])
    return Change(by, dropped(on, grip) if outcome[DISARMED] else on, outcome[DAMAGE])


@record(layer=Layer.TABLE, fold=ALLIES_FOLD)
class Friends(Company):
    each: KloaneSheet = allys(KloaneSheet)
    cleave: bool = switch("Your allies can cleave", False, name="ally_cleaves")

    @property
    def sheet(self) -> KloaneSheet:
        return replace(
            self.each, grip=Grip(arms=Arms(kind="razors" if self.cleave else "ordinary"))
        )


@record()
class Melee:
    health: HitPoints
    you: KloaneSheet = yours(KloaneSheet)
    wielder: Wielder
    horde: Horde
    foe: KloaneSheet = foes(KloaneSheet)
    allies: Friends
    combat: KloaneCombat
    first: str = choice(
        "First to strike", "foes", {"foes": "Foes", "hero": "You"}, fold="The fight's terms"
    )
    hands: str = choice(
        "You fight with", "one", {"one": "One weapon", "two": "Two weapons"},
        side=Side.YOU, layer=Layer.SHEET, fold=WEAPONS,
    )  # fmt: skip

    @property
    def swings(self) -> tuple[Swing, ...]:
        if self.hands == "two":
            return two_fisted(self.wielder)
        count = attacks_a_round(self.wielder, as_a_specialist=self.wielder.is_a_specialist)
        return (swing(self.you.striker, self.foe.target),) * count

    def fought(self, swings: tuple[Swing, ...] = (), foes: int = 0) -> Fight:
        """With his usual swings and all the foes, unless it is told otherwise."""
        sheet = replace(self.you, swings=swings or self.swings)
        # Without the talent a fumble costs all that a stumble does, so there is nothing to choose.
        steps = len(sheet.swings) + sheet.grip.move_small_objects
        return Fight(
            self.combat,
            Fighter(sheet, KloaneCondition(), self.health.hp, steps=steps),
            pool_of(Fighter(self.foe, KloaneCondition(), self.horde.hp), foes or self.horde.count),
            allies=(Fighter(self.allies.sheet, None),) * self.allies.count,
            first=FIRST_FOE if self.first == "foes" else YOU,
        )
