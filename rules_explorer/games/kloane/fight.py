"""The turns of a whole fight, made of the single-blow rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from rules_explorer.games.kloane.dials import MobDials
from rules_explorer.games.kloane.fighters import Arms, FoeAttack, Horde, Knight, Mark, Striker
from rules_explorer.games.kloane.rules.crowds import foe_attacks, why_no_cleaving
from rules_explorer.games.kloane.rules.disarming import (
    DESTROYED, DISARMED, DisarmDials, FoeGrip, Grip, agility_save,
)  # fmt: skip
from rules_explorer.games.kloane.rules.hands import Wielder, attacks_a_round, two_fisted
from rules_explorer.games.kloane.rules.strike import DAMAGE, STUMBLE, Swing, needed, swing
from rules_explorer.rules import (
    ALLIES_HELP, EVERYTHING, FIRST_FOE, NOTHING, YOU, Change, Decision, Effect, Fight, Fighter,
    House, Kept, Layer, Memory, Node, Note, Origin, Outcome, Pool, Rules, Side, Stand, State, Turn,
    View, Whose, choice, dice, number, passes, pool_of, record, switch, when,
)  # fmt: skip

ON_A_TWENTY, ON_A_ONE = "What do you do with the 20?", "What do you do about the 1?"
DEAL_DAMAGE, DISARM, STUMBLING, FUMBLING = "deal damage", "disarm", "stumble", "fumble"
FUMBLE = Effect("fumble")


@record(layer=Layer.TABLE)
class Company:
    count: int = number("Allies", 0, 0, 5, name="allies", help=ALLIES_HELP)
    bonus: int = number("Each ally's attack bonus", 3, -5, 15, name="ally_bonus")
    damage: str = dice("Each ally's damage", "2d8+3", name="ally_damage")
    cleaves: bool = switch("Your allies can cleave", False, name="ally_cleaves")

    @property
    def arms(self) -> Arms:
        return Arms(kind="razors" if self.cleaves else "ordinary")


NOTES = (
    Note(
        Origin.RULING,
        "The fight",
        "The sides take turns until one is out of hit points. Each attack of yours goes to the"
        " wounded foe first, and the mob is counted again each round. It attacks once, however many"
        " attacks each foe has. A foe's 1 is a plain miss.",
    ),
    Note(
        Origin.RULING,
        "A 1 in a fight",
        "You finish that round's attacks, and then choose once between a stumble and a fumble. A"
        " fumbled weapon is down until your next turn. Only a razor takes Armor Class with it.",
    ),
    Note(
        Origin.RULING,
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
    Note(
        Origin.RULING,
        "Allies",
        "Right after your turn, even a lost one, each attacks the nearest foe once, and none is"
        " attacked. Their 20 doubles as yours does, and their 1 is a plain miss.",
        when(Company, lambda company: company.count),
    ),
)


@record(Side.FOE)
class Foe:
    mark: Mark
    attack: FoeAttack
    grip: FoeGrip
    attacks: int = number("Each foe's attacks a round", 1, 1, 3, name="foe_attacks")


class Footing(NamedTuple):
    """A fight's condition."""

    loses_a_turn: bool = False
    is_idle: bool = False
    """In the rest of a turn that is lost."""
    weapon_is_down: bool = False
    foe_is_disarmed: bool = False
    memory: Memory = ()


class Hand(NamedTuple):
    """One of your attacks, each of which is a turn of its own: it may meet another foe."""

    swing: Swing
    is_last: bool


class Ally(NamedTuple):
    swing: Swing
    arms: Arms


class AfterAOne:
    """The step after your attacks, for one who has reason to fumble."""


@dataclass(frozen=True)
class KloaneRules(Rules[Footing]):
    ac: int
    grip: Grip
    mobs: MobDials
    dials: DisarmDials
    cleave_rule: bool
    house: House

    shrink = "Use fewer foes, fewer hit points on either side, or simpler dice."

    @property
    def kept(self) -> tuple[Kept, ...]:
        return self.house.kept

    def kept_in(self, whose: Whose, ally: object) -> tuple[Kept, ...]:
        return super().kept_in(whose, ally if isinstance(ally, Ally) else None)

    def recalling(self, remembered: Mapping[str, int]) -> "KloaneRules":
        return replace(self, house=self.house.recalling(remembered))

    def yours(self, now: Footing, view: View) -> Turn[Footing]:
        return self._hand(Footing(is_idle=now.loses_a_turn), view.actor, view.target)

    def allys(self, now: Footing, view: View) -> Turn[Footing]:
        if isinstance(actor := view.actor, Hand):
            return self._hand(now, actor, view.target)
        if isinstance(actor, Ally):
            tree = _swung(actor.swing, view.target, self.house, may_disarm=False)
            cleaves = self.cleaves(actor.arms, view.target)
            return Turn("an ally attacks", tree, Swung(now, cleaves, can_stumble=False))
        if not now.loses_a_turn:
            return passes("you keep your footing", now)
        return Turn("you have rolled a 1", _STUMBLE_OR_FUMBLE, _Slipped(now, self.grip))

    def theirs(self, now: Footing, view: View) -> Turn[Footing]:
        if now.foe_is_disarmed:
            return passes("a foe goes for his weapon", self.next_foe(now))
        is_a_mob = self.mobs.mob_rule and view.alike > 1
        attacks = 1 if is_a_mob else view.actor.attacks
        tree = _attacks_on_you(self, view.actor.attack, attacks, is_a_mob, now.weapon_is_down)
        struck = _Struck(now, self.grip, self.dials.spare_weapons)
        if is_a_mob:
            return Turn("the mob attacks", tree, struck, covers=view.alike)
        return Turn("a foe attacks", tree, struck)

    def next_foe(self, now: Footing) -> Footing:
        return now._replace(foe_is_disarmed=False)

    def cleaves(self, arms: Arms, foe: Foe) -> bool:
        return self.cleave_rule and not why_no_cleaving(arms, foe.mark)

    def _hand(self, now: Footing, hand: Hand, foe: Foe) -> Turn[Footing]:
        if now.is_idle:
            return passes("you lose your attacks", now._replace(is_idle=not hand.is_last))
        tree = _swung(hand.swing, foe, self.house, self.dials.disarming and not now.foe_is_disarmed)
        cleaves = self.cleaves(self.grip.arms, foe)
        return Turn("you attack", tree, Swung(now, cleaves, self.dials.spare_weapons))

    def describe(self, fight: Fight[Footing], now: State[Footing]) -> str:
        if now.is_over:
            return f"you win with {now.you} hp" if now.you else "you are out"
        standing, footing = fight.foes.standing(now.foes), now.condition
        you = f"you have {now.you} hp{' and a turn to lose' * footing.loses_a_turn}"
        you += ", with your razor down" * footing.weapon_is_down
        foes = f"{standing} foes have {now.foes}" if standing > 1 else f"the foe has {now.foes}"
        return (
            f"{fight.whose_turn(now)} ({you}; {foes}{'; one disarmed' * footing.foe_is_disarmed})"
        )


_STUMBLE_OR_FUMBLE = Decision(ON_A_ONE, {FUMBLING: FUMBLE, STUMBLING: NOTHING})


def dropped(now: Footing, grip: Grip) -> Footing:
    loses_a_turn = now.loses_a_turn or not grip.move_small_objects
    return now._replace(loses_a_turn=loses_a_turn, weapon_is_down=grip.ac_lost > 0)


@lru_cache(maxsize=128)
def _swung(swing: Swing, foe: Foe, house: House, may_disarm: bool) -> Node:
    foe = replace(foe, mark=replace(foe.mark, house=house))
    if not may_disarm:
        return swing.at(foe.mark)
    actions = {DEAL_DAMAGE: swing.twenty(foe.mark), DISARM: agility_save(foe.grip.save)}
    return swing.at(foe.mark, Decision(ON_A_TWENTY, actions))


@lru_cache(maxsize=256)
def _attacks_on_you(
    rules: KloaneRules, foe: FoeAttack, count: int, is_a_mob: bool, weapon_is_down: bool
) -> Node:
    attack = foe_attacks(
        replace(foe, house=rules.house),
        rules.ac - rules.grip.ac_lost * weapon_is_down,
        mob=rules.mobs if is_a_mob else None,
        twenty=agility_save(rules.grip.own_save) if rules.dials.foes_disarm else None,
    )
    if count == 1:
        return attack

    def later(end: Outcome) -> Node:
        then = replace(rules, house=rules.house.after(end))
        return _attacks_on_you(then, foe, count - 1, is_a_mob, weapon_is_down or end[DISARMED] > 0)

    if rules.dials.foes_disarm or rules.kept:
        return attack.then(later)
    return attack + later(NOTHING)


@dataclass(frozen=True)
class Swung:
    now: Footing
    cleaves: bool
    spare_weapons: bool = False
    can_stumble: bool = True

    def __call__(self, outcome: Outcome) -> Change[Footing]:
        now = self.now
        if outcome[DESTROYED] and not self.spare_weapons:
            return Change(now, dealt=EVERYTHING)
        if outcome[DISARMED]:
            now = now._replace(foe_is_disarmed=True)
        if outcome[STUMBLE] and self.can_stumble:
            now = now._replace(loses_a_turn=True)
        return Change(now, dealt=outcome[DAMAGE], spills=self.cleaves)


@dataclass(frozen=True)
class _Slipped:
    now: Footing
    grip: Grip

    def __call__(self, outcome: Outcome) -> Change[Footing]:
        if not outcome[FUMBLE]:
            return Change(self.now)
        return Change(dropped(self.now._replace(loses_a_turn=False), self.grip))


@dataclass(frozen=True)
class _Struck:
    now: Footing
    grip: Grip
    spare_weapons: bool

    def __call__(self, outcome: Outcome) -> Change[Footing]:
        if outcome[DESTROYED] and not self.spare_weapons:
            return Change(self.now, taken=EVERYTHING)
        now = dropped(self.now, self.grip) if outcome[DISARMED] else self.now
        return Change(now, taken=outcome[DAMAGE])


@record()
class Melee:
    """All of a fight but the attacks that you make in it."""

    knight: Knight
    you: Wielder
    grip: Grip
    foes: Horde
    foe: Foe
    company: Company
    mobs: MobDials
    dials: DisarmDials
    first: str = choice("First to strike", "foes", {"foes": "Foes", "hero": "You"})

    def fought(
        self, swings: tuple[Swing, ...], *, mob_rule: bool | None = None, cleave_rule: bool = True
    ) -> Fight[Footing]:
        """Unless told otherwise, under the table's mob rule and with cleaving."""
        mark, company = self.foe.mark, self.company
        first, *others = (Hand(each, at == len(swings)) for at, each in enumerate(swings, 1))
        ally = Ally(Swing(needed(mark.ac, company.bonus), company.damage), company.arms)
        # Without the talent a fumble costs all that a stumble does, so there is nothing to choose.
        choosing = [AfterAOne] * self.grip.move_small_objects
        mobs = self.mobs if mob_rule is None else replace(self.mobs, mob_rule=mob_rule)
        return Fight(
            KloaneRules(self.knight.ac, self.grip, mobs, self.dials, cleave_rule, mark.house),
            Footing(),
            you=Fighter(self.knight.hp, sheet=first),
            foes=pool_of(Fighter(self.foes.hp, sheet=self.foe), self.foes.count),
            allies=(*others, *choosing, *[ally] * company.count),
            first=FIRST_FOE if self.first == "foes" else YOU,
        )


@record(Side.YOU)
class KloaneFight(Melee):
    striker: Striker
    hands: str = choice("You fight with", "one", {"one": "One weapon", "two": "Two weapons"})

    @property
    def swings(self) -> tuple[Swing, ...]:
        if self.hands == "two":
            return two_fisted(self.you)
        count = attacks_a_round(self.you, as_a_specialist=self.you.is_a_specialist)
        return (swing(self.striker, self.foe.mark),) * count

    def stand(self, fight: Fight[Footing]) -> Stand:
        ally = Ally(swing(self.striker, Mark()), self.grip.arms)
        return Stand(_in_mobs(fight), (ally,), wounded_at=self.knight.hp // 2)


def _in_mobs(fight: Fight[Footing]) -> Fight[Footing]:
    """Foes with the same numbers are one group, at the place of the first."""
    foes = [foe._replace(group=0) for foe in fight.foes.fighters]
    return replace(fight, foes=Pool(tuple(sorted(foes, key=foes.index))))
