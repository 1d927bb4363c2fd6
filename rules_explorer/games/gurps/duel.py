"""A fight to the finish: the turns of a duel, made of the single-blow rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import ClassVar, NamedTuple

from rules_explorer.games.gurps.dials import DuelDials
from rules_explorer.games.gurps.duelists import DuelCondition, Duelist, attacked, turning_points
from rules_explorer.games.gurps.fighters import (
    HIS_ATTACK, SO_FAR, Damage, Grit, Health, Incoming, Nerve, weight_ratio,
)  # fmt: skip
from rules_explorer.games.gurps.rules.condition import hp_now, is_unconscious, keep_going
from rules_explorer.games.gurps.rules.counterattack import LARGEST_PENALTY, largest_riposte
from rules_explorer.games.gurps.rules.exchange import (
    SKILL_FOR_A_POINT, Thrust, deceptions, declare, declare_at,
)  # fmt: skip
from rules_explorer.games.gurps.rules.guards import (
    DEFENSES, HOW_TO_DEFEND, RETREATED, USED, chance_to_defend,
)  # fmt: skip
from rules_explorer.games.gurps.rules.injury import damage_roll, dr_against
from rules_explorer.games.gurps.rules.parry import (
    HEAVY, WEAPON_BREAKS, breaks_in_six, if_weapon_holds, parry,
)  # fmt: skip
from rules_explorer.games.gurps.rules.sacrifice import Guardian, step_in
from rules_explorer.games.gurps.rules.wounds import INJURY, KNOCKED_DOWN, MOST_SHOCK, SHOCK, wounded
from rules_explorer.games.gurps.situation import Blow, Surroundings
from rules_explorer.rules import modeling
from rules_explorer.rules import (
    EVERYTHING, FIRST_FOE, NOTHING, STEPPED_IN, YOU, ActionWords, AnyFighter, Call, Change,
    ChoiceWords, Combat, Cue, Decision, Effect, Fight, Fighter, Forbidden, Kept, Modifiable, Node,
    Order, Outcome, Play, Roll, Score, Side, Turn, allys, attack_roll, choice, foes,
    lazy, number, pool_of, record, unless_guarded, when, yours,
)  # fmt: skip
from rules_explorer.rules.rolls import number_to_roll
from rules_explorer.rules.words import Company, to_roll

RIPOSTE, PASSES_OUT = Effect("riposte"), Effect("passes_out")
_DECEPTION = Effect("deception")
WHETHER_TO_RETREAT, RETREAT, STAY = "Do you retreat?", "retreat", "keep your retreat"


@record(Side.FOE, fold=HIS_ATTACK)
class Opposition:
    count: int = number("Foes in the duel", 1, 1, 4, name="foes")


@record()
class _Pair:
    you: Duelist = yours(Duelist)
    foe: Duelist = foes(Duelist)

    @property
    def may_break(self) -> bool:
        return max(self.foe.attack.weight_ratio, _your_weight_ratio(self.you, self.foe)) >= HEAVY


NOTES = (
    modeling(
        "The duel",
        "The sides take turns, and each fighter attacks once, in melee. One is beaten on passing"
        " out, or at −1 × HP, where death rolls begin. A duel that nobody can end is not won."
        " Knockback, hit locations, reach, Feint, Rapid Strike and All-Out"
        " maneuvers are left out, and room to retreat never runs out.",
    ),
    modeling(
        "How the foe fights",
        "He uses whichever defense is likeliest to work, retreats if he has room, and never"
        " ripostes. Your riposte counts for your next attack alone: in full against his Parry, and"
        " at half, rounded down, against his other defenses.",
    ),
    modeling(
        "Several foes",
        "You attack the nearest until he is beaten, and may riposte only against him. Between two"
        " turns of yours you have one retreat, good for one attack, and one Acrobatic Dodge. A"
        " defense is used up when it is rolled, and you choose it after seeing the hit.",
        when(Opposition, lambda them: them.count > 1),
    ),
    modeling(
        "An unbalanced weapon in a fight",
        "It cannot parry in a turn that it attacks. Its owner always means to attack, so he never"
        " parries.",
        when(_Pair, lambda both: both.you.defender.unbalanced or both.foe.defender.unbalanced),
    ),
    modeling(
        "A broken weapon",
        "The parry counts, any riposte is lost, and its owner cannot parry until his next turn,"
        " which he spends drawing a spare like it. A foe does not parry where a break is certain,"
        " and allies' blows break nothing.",
        when(_Pair, lambda both: both.may_break),
    ),
    modeling(
        "Where you stand",
        "You face the nearest foe, and the others attack from the direction that you give. Against"
        " your attacks, though not your allies', the foe's defenses take the height reversed.",
        when(Surroundings, lambda around: around.height or around.direction != "front"),
    ),
    modeling(
        "Allies",
        "Right after your turn each makes a plain attack on the nearest foe, and none is attacked."
        " He meets it with his likeliest Dodge, Block or Parry, with no retreat, and as though he"
        " had blocked once and parried once already.",
        when(Company, lambda company: company.count),
    ),
)


_BUSY = {"retreated": True, "tumbled": True, "blocks_used": 1, "parries_used": 1}
"""A foe, as an ally finds him."""
_RIPOSTE_HUES = (3, 6, 7, 0)


class Guard(NamedTuple):
    defense: str
    riposte: int = 0

    @property
    def name(self) -> str:
        return f"Riposte at −{self.riposte}" if self.riposte else DEFENSES[self.defense].label

    @property
    def words(self) -> ActionWords:
        if self.riposte:
            return ActionWords(self.name, self.name.lower(), _RIPOSTE_HUES[(self.riposte - 1) % 4])
        return ActionWords(self.name, DEFENSES[self.defense].order, DEFENSES[self.defense].hue)


_GUARDS = (
    *(Guard(name) for name in ("dodge", "block", "parry", "acrobatic_dodge")),
    *(Guard("parry", penalty) for penalty in range(1, LARGEST_PENALTY + 1)),
)
GUARDS = {guard.name: guard for guard in _GUARDS}
"""By name, with the simplest first."""
RIPOSTES = frozenset(name for name, guard in GUARDS.items() if guard.riposte)
_WORDS = {
    **{name: guard.words for name, guard in GUARDS.items()},
    RETREAT: ActionWords("Retreat", "retreat", 1, "retreat from the first hit of a round"),
    STAY: ActionWords("Keep your retreat", "save your retreat", 2),
}
_CHOICES = {
    HOW_TO_DEFEND: ChoiceWords(
        cues=[Cue("when you retreat", lambda now: now.seen[RETREATED])],
        note="The map is for the nearest foe's blow. He attacks as if you used your best defense.",
    ),
    WHETHER_TO_RETREAT: ChoiceWords(),
}

Swordsman = Fighter[Duelist, DuelCondition]


@record()
class _YourBlow(Modifiable):
    blows: Damage = yours(Damage)


@record()
class DuelCombat(Combat):
    dials: DuelDials

    condition, points = DuelCondition, "HP"
    bands = ("", "Dodge halved", "Dodge halved, and roll HT each turn")
    ways_out: ClassVar = {KNOCKED_DOWN: "knocked down and stunned", PASSES_OUT: "unconscious"}
    out_of_points = "at −1 × HP or worse, where death rolls begin"
    habits: ClassVar = {"always dodging": (Guard("dodge").name,)}
    shrink = "Use fewer foes, fewer Hit Points on either side, or simpler dice."

    def your_turn(self, you: Swordsman, foe: Swordsman, order: Order) -> Turn:
        if you.condition.is_broken:
            return Turn("draw a spare weapon", _if_still_up(you, NOTHING), _ON_ITS_OWN)
        if order.at_the_table and not self.dials.house.changes("your_attack"):
            attack = self._as_called(you, self._on_a_foe(you, foe), partial(self._met, you, foe))
        else:
            attack = self._your_attack(you, foe)
        return Turn("attack", _if_still_up(you, attack), _ON_ITS_OWN)

    def _your_attack(self, you: Swordsman, foe: Swordsman) -> Node:
        def usual(each: _YourBlow) -> Node:
            by = you._replace(sheet=replace(you.sheet, blows=each.blows))
            return self.attack_on_a_foe(self.your_thrust(by, foe, each.modifier), by, foe)

        if not self.dials.house.changes("your_attack"):
            return self.attack_on_a_foe(self.your_thrust(you, foe), you, foe)
        sheet, effects = you.sheet, (INJURY, SHOCK, KNOCKED_DOWN)
        skill = _in_shock(sheet.defender.weapon_skill, you.condition.shock)
        facts = _YourBlow(blows=sheet.blows)
        return self.dials.house.tree(
            "your_attack", facts, usual, effects, lambda _: {"score": skill}
        )

    def allys_turn(self, ally: Swordsman, foe: Swordsman, order: Order) -> Turn:
        busy = foe.condition._replace(**_BUSY)  # type: ignore[arg-type]
        blow = attacked(foe.sheet, busy, foe.band > 0, _PLAIN, _LEVEL, self.foes_dials)
        skill = _in_shock(ally.sheet.defender.weapon_skill, 0)
        thrust = declare(skill, blow, riposte=0, deceptive=False)
        return Turn("attacks", self.attack_on_a_foe(thrust, ally, foe), _ON_ITS_OWN)

    def foes_turn(self, foe: Swordsman, you: Swordsman, order: Order) -> Turn:
        change = _ON_ITS_OWN if order.is_last else _WITH_MORE_TO_COME
        if foe.condition.is_broken:
            return Turn("draws a spare weapon", _if_still_up(foe, NOTHING), change)
        blow, dials = self._on_you(foe, you, is_nearest=order.is_nearest), self.dials
        largest = largest_riposte(you.sheet.defender, dials, dials.riposte) * order.is_nearest

        def attack(thrust: Thrust) -> Node:
            struck = self._struck(thrust.blow, foe, you)
            return _attack_on_you(thrust, struck, largest, order.is_last, order.is_guarded)

        if order.at_the_table:
            tree = self._as_called(foe, blow, attack, is_the_foes=True)
        else:
            tree = attack(self._declared(foe, blow))
        return Turn("attacks", _if_still_up(foe, tree), change)

    def _as_called(
        self,
        by: Swordsman,
        blow: Blow,
        attack: Callable[[Thrust], Node],
        *,
        is_the_foes: bool = False,
    ) -> Node:
        """With a plain attack first, and then each Deceptive Attack that his skill allows."""
        skill = _in_shock(by.sheet.defender.weapon_skill, by.condition.shock)
        levels = deceptions(skill.value) if self.dials.deceptive else [0]
        ways = {
            _how_deceptive(n): attack(declare_at(n, skill, blow, by.condition.riposte))
            for n in levels
        }
        assumed = _how_deceptive(self._declared(by, blow).deception)
        return Call("How deceptive is it?", ways, assumed, is_the_foes=is_the_foes)

    def _met(self, you: Swordsman, foe: Swordsman, thrust: Thrust) -> Node:
        """Your attack, with each way that the foe can meet it, and the likeliest first."""
        struck, blow, ways = self._struck(thrust.blow, you, foe), self._on_a_foe(you, foe), {}
        for footwork in dict.fromkeys((blow.footwork, "none")):
            for name in dict.fromkeys((thrust.likeliest, *DEFENSES)) if thrust.likeliest else ():
                met = declare_at(
                    thrust.deception,
                    thrust.skill,
                    replace(blow, footwork=footwork),
                    you.condition.riposte,
                    name,
                )
                told = (
                    f"his {DEFENSES[name].label}{', with no retreat' * (footwork != blow.footwork)}"
                )
                ways[told] = partial(_defense, Guard(name), met.blow, struck, True)
        hit = (
            Call("How does he defend?", ways, next(iter(ways)), is_the_foes=True)
            if ways
            else struck
        )
        return attack_roll("Attack", thrust.skill, critical=struck, hit=hit)

    def blow_by_hand(self, on: Swordsman, amount: int, *, is_on_a_foe: bool) -> Turn:
        hurt = wounded(amount, on.sheet.hp, on.sheet.grit, knockdowns=self.dials.knockdown_ends)
        return Turn("is hurt", hurt, _WITH_MORE_TO_COME)

    def guards_turn(self, foe: Swordsman, you: Swordsman, how: Guardian, seen: Outcome) -> Turn:
        around = replace(_facing(foe.sheet.around), outwitted=seen[_DECEPTION])
        spent = you.condition._replace(shock=0, riposte=0, retreated=True)
        blow = attacked(you.sheet, spent, you.band > 0, foe.sheet.attack, around, self.dials)
        struck = self._struck(blow, foe, you)
        tree = _stepping_in(how, blow, struck) if you.band < 2 else NOTHING
        return Turn("attacks your friend", tree, _WITH_MORE_TO_COME)

    def your_thrust(self, you: Swordsman, foe: Swordsman, modifier: int = 0) -> Thrust:
        return self._declared(you, self._on_a_foe(you, foe), modifier)

    def his_thrust(self, foe: Swordsman, you: Swordsman) -> Thrust:
        return self._declared(foe, self._on_you(foe, you, is_nearest=True))

    def _on_a_foe(self, you: Swordsman, foe: Swordsman) -> Blow:
        return _your_blow(you.sheet, foe.sheet, foe.condition, foe.band > 0, self.foes_dials)

    def _on_you(self, foe: Swordsman, you: Swordsman, *, is_nearest: bool) -> Blow:
        around = _facing(foe.sheet.around) if is_nearest else foe.sheet.around
        spent = you.condition._replace(shock=0, riposte=0)
        return attacked(you.sheet, spent, you.band > 0, foe.sheet.attack, around, self.dials)

    def attack_on_a_foe(self, thrust: Thrust, by: Swordsman, foe: Swordsman) -> Node:
        return _attack_on_a_foe(thrust, self._struck(thrust.blow, by, foe))

    def _declared(self, by: Swordsman, blow: Blow, modifier: int = 0) -> Thrust:
        skill = _in_shock(by.sheet.defender.weapon_skill, by.condition.shock, modifier)
        return declare(skill, blow, riposte=by.condition.riposte, deceptive=self.dials.deceptive)

    def _struck(self, blow: Blow, by: Swordsman, on: Swordsman) -> Node:
        blows, target = by.sheet.blows, on.sheet
        dr = _dr_against(blows, target.armor, blow)
        return _wounds(blows, dr, target.hp, target.grit, self.dials.knockdown_ends)

    @lazy
    def kept(self) -> tuple[Kept, ...]:
        return *self.dials.house.kept, *self.dials.house.foes_own

    @lazy
    def foes_dials(self) -> DuelDials:
        return replace(self.dials, house=self.dials.house.for_the_foe())

    def as_an_ally(self, you: Swordsman) -> AnyFighter | None:
        """At 0 HP or less he is no help."""
        return Fighter(you.sheet, None) if you.band < 2 else None

    def wounded_at(self, you: Swordsman) -> int:
        return you.thresholds[0]

    def choices(self, fight: Fight) -> Mapping[str, ChoiceWords]:
        return _CHOICES

    def words_for(self, action: str) -> ActionWords:
        return _WORDS.get(action) or Combat.words_for(self, action)

    def asked(self, question: str, seen: Outcome) -> str:
        if question != HOW_TO_DEFEND:
            return question
        return f"a blow to stop{', retreating' * seen[RETREATED]}"

    def to_roll(self, roll: Roll, seen: Outcome) -> str:
        score = roll.source.scores[0]
        told = to_roll(number_to_roll(score.value))
        return f"{told}, with a retreat" if seen[RETREATED] and not seen[INJURY] else told


def _how_deceptive(level: int) -> str:
    return f"Deceptive Attack at −{SKILL_FOR_A_POINT * level}" if level else "plain attack"


_PLAIN, _LEVEL = Incoming(), Surroundings()
_dr_against = lru_cache(maxsize=1024)(dr_against)


@lru_cache(maxsize=64)
def _in_shock(skill: int, shock: int, modifier: int = 0) -> Score:
    return Score("skill", skill).plus("shock", -shock).plus("your house rule", modifier)


@lru_cache(maxsize=16)
def _facing(around: Surroundings) -> Surroundings:
    return replace(around, direction="front")


def _your_weight_ratio(you: Duelist, foe: Duelist) -> float:
    return weight_ratio(you.defender.weapon_weight, foe.defender.weapon_weight) or 1


@lru_cache(maxsize=256)
def _your_blow(
    you: Duelist, foe: Duelist, now: DuelCondition, is_hurt: bool, dials: DuelDials
) -> Blow:
    attack = replace(you.attack, weight_ratio=_your_weight_ratio(you, foe))
    blow = attacked(
        foe, now._replace(shock=0), is_hurt, attack, Surroundings(height=-foe.around.height), dials
    )
    is_sure_to_break = breaks_in_six(blow) >= 6
    return replace(blow, you=replace(blow.you, weapon="none")) if is_sure_to_break else blow


@lru_cache(maxsize=32)
def _wounds(damage: Damage, dr: int, hp: int, nerve: Nerve, knockdowns: bool) -> Node:
    return damage_roll(damage, dr, lambda _, hurt: wounded(hurt, hp, nerve, knockdowns=knockdowns))


def _if_still_up(fighter: Swordsman, then: Node) -> Node:
    sheet = fighter.sheet
    return _fading(sheet.hp, sheet.grit, then) if fighter.band > 1 else then


@lru_cache(maxsize=2048)
def _fading(hp: int, grit: Grit, then: Node) -> Node:
    return keep_going(Health(hp=hp, hp_lost=turning_points(hp)[1]), grit, 1, then, PASSES_OUT)


@lru_cache(maxsize=512)
def _attack_on_a_foe(thrust: Thrust, struck: Node) -> Node:
    guard = Guard(thrust.likeliest)
    defended = _defense(guard, thrust.blow, struck, is_last=True) if guard.defense else struck
    return attack_roll("Attack", thrust.skill, critical=struck, hit=defended)


@lru_cache(maxsize=1024)
def _attack_on_you(
    thrust: Thrust, struck: Node, largest_riposte: int, is_last: bool, is_guarded: bool
) -> Node:
    """Against the round's last attack, a retreat has nothing to be kept for."""
    hit = _defenses(thrust.blow, struck, largest_riposte, is_last) if thrust.likeliest else struck
    if thrust.likeliest and thrust.blow.footwork == "retreat":
        hit = RETREATED + hit
        if not is_last:
            staying = _defenses(thrust.meeting("none"), struck, largest_riposte, is_last)
            hit = Decision(WHETHER_TO_RETREAT, {RETREAT: hit, STAY: staying})
    if is_guarded:
        hit = _DECEPTION(thrust.deception) + unless_guarded(hit)
    return attack_roll("Attack", thrust.skill, critical=struck, hit=hit)


@lru_cache(maxsize=512)
def _stepping_in(how: Guardian, blow: Blow, struck: Node) -> Node:
    stopped = STEPPED_IN + (if_weapon_holds(blow, NOTHING) if how.defense == "parry" else NOTHING)
    taken = STEPPED_IN + struck
    try:
        return USED[how.defense] + step_in(
            how.defense, blow, how.protector, stopped, taken, NOTHING
        )
    except Forbidden:
        return NOTHING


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


def _exchanged(
    has_more_to_come: bool, outcome: Outcome, by: DuelCondition, on: DuelCondition
) -> Change:
    """Any fighter's turn. What its target has used matters only if he is attacked again."""
    if outcome[KNOCKED_DOWN]:
        return Change(DuelCondition(), DuelCondition(), EVERYTHING + outcome[INJURY])
    if (
        on.is_broken or outcome[WEAPON_BREAKS]
    ):  # his next turn has no attack for the rest to bear on
        after = DuelCondition(is_broken=True)
    else:
        after = DuelCondition(
            min(MOST_SHOCK, on.shock + outcome[SHOCK]), on.riposte + outcome[RIPOSTE]
        )
    if has_more_to_come:
        after = after._replace(
            retreated=on.retreated or bool(outcome[RETREATED]),
            tumbled=on.tumbled or bool(outcome[USED["acrobatic_dodge"]]),
            blocks_used=on.blocks_used + outcome[USED["block"]],
            parries_used=0 if after.is_broken else on.parries_used + outcome[USED["parry"]],
        )
    return Change(DuelCondition(), after, outcome[INJURY], taken=EVERYTHING * outcome[PASSES_OUT])


_ON_ITS_OWN, _WITH_MORE_TO_COME = partial(_exchanged, False), partial(_exchanged, True)


@record(fold=SO_FAR)
class Duel(_Pair):
    opposition: Opposition
    allies: Company
    ally: Duelist = allys(Duelist)
    combat: DuelCombat
    first: str = choice("First to strike", "you", {"you": "You", "foe": "The foe"})

    @property
    def points_left(self) -> int:
        health = self.you.defender.health
        return 0 if is_unconscious(health) else max(0, health.hp + hp_now(health))

    def played(self, play: Play = Play()) -> Fight:  # noqa: B008
        fight = Fight(
            self.combat,
            self.you.fighter,
            pool_of(self.foe.fighter, self.opposition.count),
            allies=(Fighter(self.ally, None),) * self.allies.count,
            play=play,
            first=YOU if self.first == "you" else FIRST_FOE,
        )
        return fight.joined(you=self.points_left)
