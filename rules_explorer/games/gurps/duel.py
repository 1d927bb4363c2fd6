"""A fight to the finish: the turns of a duel, made of the single-blow rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from rules_explorer.games.gurps.dials import DuelDials
from rules_explorer.games.gurps.duelists import Ally, Duelist, the_foes, turning_points
from rules_explorer.games.gurps.fighters import Damage, Grit, Health, Incoming, Nerve
from rules_explorer.games.gurps.rules.condition import keep_going
from rules_explorer.games.gurps.rules.counterattack import LARGEST_PENALTY, largest_riposte
from rules_explorer.games.gurps.rules.exchange import Thrust, declare
from rules_explorer.games.gurps.rules.guards import (
    DEFENSES, HOW_TO_DEFEND, RETREATED, USED, chance_to_defend,
)  # fmt: skip
from rules_explorer.games.gurps.rules.injury import damage_roll, dr_against
from rules_explorer.games.gurps.rules.parry import HEAVY, WEAPON_BREAKS, if_weapon_holds, parry
from rules_explorer.games.gurps.rules.wounds import INJURY, KNOCKED_DOWN, MOST_SHOCK, SHOCK, wounded
from rules_explorer.games.gurps.situation import Blow, Earlier
from rules_explorer.rules import (
    ALLIES_HELP, EVERYTHING, FIRST_FOE, NOTHING, YOU, Change, Decision, Effect, Fight, Forbidden,
    Kept, Layer, Memory, Node, Note, Origin, Outcome, Play, Rules, Score, Side, Stand, State, Turn,
    View, Whose, attack_roll, choice, lazy, mirror, number, pool_of, record, when,
)  # fmt: skip
from rules_explorer.rules.words import in_figures

RIPOSTE, PASSES_OUT = Effect("riposte"), Effect("passes_out")
WHETHER_TO_RETREAT, RETREAT, STAY = "Do you retreat?", "retreat", "keep your retreat"


@record(Side.FOE)
class Opposition:
    count: int = number("Foes in the duel", 1, 1, 4, name="foes")
    attack: Incoming


@record(layer=Layer.TABLE)
class Company:
    count: int = number("Allies", 0, 0, 5, name="allies", help=ALLIES_HELP)
    each: Ally


@record()
class _Pair:
    you: Duelist
    foe: Duelist = mirror(Duelist, the_foes)


NOTES = (
    Note(
        Origin.RULING,
        "The duel",
        "The sides take turns, and each fighter attacks once, in melee and from the front. One is"
        " beaten on passing out, or at −1 × HP, where death rolls begin. A duel that nobody can end"
        " is not won. Knockback, FP, hit locations, reach, Feint, Rapid Strike and All-Out"
        " maneuvers are left out, and room to retreat never runs out.",
    ),
    Note(
        Origin.RULING,
        "How the foe fights",
        "He uses whichever defense is likeliest to work, retreats if he has room, and never"
        " ripostes. Your riposte counts for your next attack alone: in full against his Parry, and"
        " at half, rounded down, against his other defenses.",
    ),
    Note(
        Origin.RULING,
        "Several foes",
        "You attack the nearest until he is beaten, and may riposte only against him. Between two"
        " turns of yours you have one retreat, good for one attack, and one Acrobatic Dodge. A"
        " defense is used up when it is rolled, and you choose it after seeing the hit.",
        when(Opposition, lambda foes: foes.count > 1),
    ),
    Note(
        Origin.RULING,
        "An unbalanced weapon in a fight",
        "It cannot parry in a turn that it attacks. Its owner always means to attack, so he never"
        " parries.",
        when(_Pair, lambda both: both.you.defender.unbalanced or both.foe.defender.unbalanced),
    ),
    Note(
        Origin.RULING,
        "A broken weapon",
        "The parry counts, any riposte is lost, and you cannot parry until your next turn, which"
        " you spend drawing a spare like it.",
        when(Incoming, lambda attack: attack.weight_ratio >= HEAVY),
    ),
    Note(
        Origin.RULING,
        "Allies",
        "Right after your turn each makes a plain attack on the nearest foe, and none is attacked."
        " He meets it with his likeliest Dodge, Block or Parry, with no retreat, and as though he"
        " had blocked once and parried once already.",
        when(Company, lambda company: company.count),
    ),
)


class Spent(NamedTuple):
    """What you have used since your last turn."""

    retreat: bool = False
    acrobatics: bool = False
    blocks: int = 0
    parries: int = 0


_BUSY = Spent(retreat=True, acrobatics=True, blocks=1, parries=1)
"""A foe, as an ally finds him."""


class Edge(NamedTuple):
    """What the last attacks left for the next ones."""

    shock: int = 0
    foes_shock: int = 0
    riposte: int = 0
    is_broken: bool = False
    spent: Spent = Spent()
    memory: Memory = ()


class Guard(NamedTuple):
    defense: str
    riposte: int = 0

    @property
    def name(self) -> str:
        return f"Riposte at −{self.riposte}" if self.riposte else DEFENSES[self.defense].label


_GUARDS = (
    *(Guard(name) for name in ("dodge", "block", "parry", "acrobatic_dodge")),
    *(Guard("parry", penalty) for penalty in range(1, LARGEST_PENALTY + 1)),
)
GUARDS = {guard.name: guard for guard in _GUARDS}
"""By name, with the simplest first."""


RIPOSTES = frozenset(name for name, guard in GUARDS.items() if guard.riposte)


class Opponent(NamedTuple):
    duelist: Duelist
    attack: Incoming


@record()
class DuelRules(Rules[Edge]):
    dials: DuelDials

    shrink = "Use fewer foes, fewer Hit Points on either side, or simpler dice."

    @property
    def kept(self) -> tuple[Kept, ...]:
        return self.dials.house.kept

    def kept_in(self, whose: Whose, ally: object) -> tuple[Kept, ...]:
        """Only defenses can be replaced, so a count is that of whoever defends."""
        return self.kept if whose.is_foe else tuple(k._replace(is_of_a_foe=True) for k in self.kept)

    def recalling(self, remembered: Mapping[str, int]) -> "DuelRules":
        return DuelRules(dials=replace(self.dials, house=self.dials.house.recalling(remembered)))

    def yours(self, edge: Edge, view: View) -> Turn[Edge]:
        frailty = _frailty(view.you, view.your_band)
        after = _Attacked(edge.foes_shock)
        if edge.is_broken:
            return Turn("you draw a spare weapon", _if_still_up(frailty, NOTHING), after)
        thrust = self.your_thrust(view.you, view.target.duelist, view.target_band, edge)
        struck = _struck(view.you.blows, view.target.duelist, self.dials)
        return Turn("you attack", _if_still_up(frailty, _attack_on_a_foe(thrust, struck)), after)

    def allys(self, edge: Edge, view: View) -> Turn[Edge]:
        target = _attacked(view.target.duelist, view.target_band > 0, self.dials)
        busy = _having_spent(target, _BUSY, False)
        thrust = declare(Score("skill", view.actor.skill), busy, riposte=0, deceptive=False)
        struck = _struck(view.actor.blows, view.target.duelist, self.dials)
        return Turn("an ally attacks", _attack_on_a_foe(thrust, struck), _Attacked(edge.foes_shock))

    def theirs(self, edge: Edge, view: View) -> Turn[Edge]:
        you, foe, is_last = view.you, view.actor.duelist, view.is_last
        thrust = self.his_thrust(view.actor, you, view.your_band, edge)
        largest = largest_riposte(you.defender, self.dials, self.dials.riposte) * view.is_nearest
        attack = _attack_on_you(thrust, _struck(foe.blows, you, self.dials), largest, is_last)
        tree = _if_still_up(_frailty(foe, view.target_band * view.is_nearest), attack)
        return Turn("a foe attacks", tree, _Defended(edge._replace(foes_shock=0), is_last))

    def next_foe(self, edge: Edge) -> Edge:
        return edge._replace(foes_shock=0)

    def your_thrust(self, you: Duelist, foe: Duelist, band: int, edge: Edge) -> Thrust:
        target = _attacked(foe, band > 0, self.dials, Incoming(kind=you.attack))
        skill, deceptive = _in_shock(you.defender.weapon_skill, edge.shock), self.dials.deceptive
        return declare(skill, target, riposte=edge.riposte, deceptive=deceptive)

    def his_thrust(self, foe: Opponent, you: Duelist, band: int, edge: Edge) -> Thrust:
        fresh = _attacked(you, band > 0, self.dials, foe.attack)
        target = _having_spent(fresh, edge.spent, edge.is_broken)
        skill = _in_shock(foe.duelist.defender.weapon_skill, edge.foes_shock)
        return declare(skill, target, riposte=0, deceptive=self.dials.deceptive)

    def asked(self, question: str, seen: Outcome) -> str:
        if question != HOW_TO_DEFEND:
            return question
        return f"a blow to stop{', retreating' * seen[RETREATED]}"

    def describe(self, fight: Fight[Edge], now: State[Edge]) -> str:
        yours, edge = in_figures(now.you - fight.you.below_zero), now.condition
        if now.is_over:
            return f"you win at {yours} HP" if now.you else "you are beaten"
        standing = fight.foes.standing(now.foes)
        nearest = fight.foes.fighters[fight.foes.place(now.foes)]
        theirs = in_figures(fight.foes.nearest(now.foes) - nearest.below_zero)
        foes = f"the nearest of {standing} foes" if standing > 1 else "the foe"
        facts = {
            f"you have {yours} HP, {foes} {theirs}": True,
            f"your shock −{edge.shock}": edge.shock,
            f"his shock −{edge.foes_shock}": edge.foes_shock,
            f"riposte at −{edge.riposte}": edge.riposte,
            "weapon broken": edge.is_broken,
            "retreat used": edge.spent.retreat,
            "Acrobatic Dodge used": edge.spent.acrobatics,
            f"blocks used: {edge.spent.blocks}": edge.spent.blocks,
            f"parries used: {edge.spent.parries}": edge.spent.parries,
        }
        return f"{fight.whose_turn(now)} ({', '.join(f for f, holds in facts.items() if holds)})"


@lru_cache(maxsize=64)
def _in_shock(skill: int, shock: int) -> Score:
    return Score("skill", skill).plus("shock", -shock)


@lru_cache(maxsize=64)
def _attacked(target: Duelist, is_hurt: bool, dials: DuelDials, *attack: Incoming) -> Blow:
    return target.hurt(turning_points(target.hp)[0] if is_hurt else 0).attacked(dials, *attack)


@lru_cache(maxsize=1024)
def _having_spent(blow: Blow, spent: Spent, is_broken: bool) -> Blow:
    you = replace(
        blow.you,
        weapon="none" if is_broken else blow.you.weapon,
        acrobatics=0 if spent.acrobatics else blow.you.acrobatics,
    )
    earlier = Earlier(parries=spent.parries, blocks=spent.blocks)
    return replace(
        blow, you=you, earlier=earlier, footwork="none" if spent.retreat else blow.footwork
    )


@lru_cache(maxsize=32)
def _struck(blows: Damage, target: Duelist, dials: DuelDials) -> Node:
    dr = dr_against(blows, target.armor, target.attacked(dials))
    return _wounds(blows, dr, target.hp, target.grit, dials.knockdown_ends)


@lru_cache(maxsize=32)
def _wounds(damage: Damage, dr: int, hp: int, nerve: Nerve, knockdowns: bool) -> Node:
    return damage_roll(damage, dr, lambda _, hurt: wounded(hurt, hp, nerve, knockdowns=knockdowns))


@lru_cache(maxsize=64)
def _frailty(fighter: Duelist, band: int) -> tuple[Health, Grit]:
    """What his roll to stay up goes by. Until he needs one, he might as well be whole."""
    _, fading = turning_points(fighter.hp)
    return Health(hp=fighter.hp, hp_lost=fading if band > 1 else 0), fighter.grit


@lru_cache(maxsize=2048)
def _if_still_up(frailty: tuple[Health, Grit], then: Node) -> Node:
    return keep_going(*frailty, 1, then, PASSES_OUT)


@lru_cache(maxsize=512)
def _attack_on_a_foe(thrust: Thrust, struck: Node) -> Node:
    defended = DEFENSES[thrust.likeliest].rule(thrust.blow, NOTHING, struck)
    return attack_roll("Attack", thrust.skill, critical=struck, hit=defended)


@lru_cache(maxsize=1024)
def _attack_on_you(thrust: Thrust, struck: Node, largest_riposte: int, is_last: bool) -> Node:
    """Against the round's last attack, a retreat has nothing to be kept for."""
    hit: Node = _defenses(thrust.blow, struck, largest_riposte, is_last)
    if thrust.blow.footwork == "retreat":
        hit = RETREATED + hit
        if not is_last:
            staying = _defenses(thrust.meeting("none"), struck, largest_riposte, is_last)
            hit = Decision(WHETHER_TO_RETREAT, {RETREAT: hit, STAY: staying})
    return attack_roll("Attack", thrust.skill, critical=struck, hit=hit)


@lru_cache(maxsize=1024)
def _defenses(blow: Blow, struck: Node, largest_riposte: int, is_last: bool) -> Decision:
    guards = [guard for guard in _GUARDS if guard.riposte <= largest_riposte]
    guards.sort(key=lambda guard: guard.riposte or -_chance_of(guard, blow))  # for ties
    return Decision(
        HOW_TO_DEFEND, {g.name: partial(_defense, g, blow, struck, is_last) for g in guards}
    )


def _chance_of(guard: Guard, blow: Blow) -> Fraction:
    try:
        return chance_to_defend(guard.defense, blow)
    except Forbidden:
        return Fraction(0)


def _defense(guard: Guard, blow: Blow, struck: Node, is_last: bool) -> Node:
    used = NOTHING if is_last else USED[guard.defense]
    if guard.defense != "parry":
        return used + DEFENSES[guard.defense].rule(blow, NOTHING, struck)
    made = if_weapon_holds(blow, RIPOSTE(guard.riposte))
    return used + parry(blow, made, struck, ("riposte", -guard.riposte))


@dataclass(frozen=True)
class _Attacked:
    """What a turn of your side does. It also ends your shock, your riposte and your round."""

    foes_shock: int

    def __call__(self, outcome: Outcome) -> Change[Edge]:
        if outcome[PASSES_OUT]:
            return Change(Edge(), taken=EVERYTHING)
        if outcome[KNOCKED_DOWN]:
            return Change(Edge(), dealt=EVERYTHING)
        shock = min(MOST_SHOCK, self.foes_shock + outcome[SHOCK])
        return Change(Edge(foes_shock=shock), dealt=outcome[INJURY])


@dataclass(frozen=True)
class _Defended:
    edge: Edge
    is_last: bool

    def __call__(self, outcome: Outcome) -> Change[Edge]:
        edge, spent = self.edge, self.edge.spent
        if outcome[KNOCKED_DOWN]:
            return Change(Edge(), taken=EVERYTHING)
        is_broken = edge.is_broken or bool(outcome[WEAPON_BREAKS])
        spent = Spent(
            retreat=spent.retreat or bool(outcome[RETREATED]),
            acrobatics=spent.acrobatics or bool(outcome[USED["acrobatic_dodge"]]),
            blocks=spent.blocks + outcome[USED["block"]],
            parries=0 if is_broken else spent.parries + outcome[USED["parry"]],
        )
        # With a broken weapon the next turn has no attack for shock or a riposte to bear on.
        edge = Edge(
            shock=0 if is_broken else min(MOST_SHOCK, edge.shock + outcome[SHOCK]),
            riposte=0 if is_broken else edge.riposte + outcome[RIPOSTE],
            is_broken=is_broken,
            spent=Spent() if self.is_last else spent,
        )
        return Change(edge, taken=outcome[INJURY], dealt=EVERYTHING * outcome[PASSES_OUT])


@record()
class Duel(_Pair):
    foes: Opposition
    company: Company
    dials: DuelDials
    first: str = choice("First to strike", "you", {"you": "You", "foe": "The foe"})

    @property
    def rules(self) -> DuelRules:
        return DuelRules(dials=self.dials)

    @lazy
    def opponent(self) -> Opponent:
        ratio = self.foes.attack.weight_ratio
        return Opponent(self.foe, Incoming(kind=self.foe.attack, weight_ratio=ratio))

    @property
    def points_left(self) -> int:
        return max(0, self.you.fighter.points - self.you.defender.health.hp_lost)

    def played(self, play: Play = Play()) -> Fight[Edge]:  # noqa: B008
        you = self.you.fighter
        foes = pool_of(self.foe.fighter._replace(sheet=self.opponent), self.foes.count)
        first = YOU if self.first == "you" else FIRST_FOE
        allies = (self.company.each,) * self.company.count
        fight = Fight(self.rules, Edge(), you=you, foes=foes, allies=allies, play=play, first=first)
        return fight.joined(you=self.points_left)

    def stand(self, fight: Fight[Edge]) -> Stand:
        """At 0 HP or less he is no help."""
        ally = Ally(skill=self.you.defender.weapon_skill, blows=self.you.blows)
        return Stand(fight, (ally, ally, None), wounded_at=fight.you.thresholds[0])
