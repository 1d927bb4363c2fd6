"""One attack of a duel: how deceptive it is, and the defense that meets it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from rules_explorer.games.gurps.dials import DuelDials
from rules_explorer.games.gurps.rules.counterattack import suffered
from rules_explorer.games.gurps.rules.guards import DEFENSES, chance_to_defend
from rules_explorer.games.gurps.situation import Blow
from rules_explorer.rules import Forbidden, Note, Origin, Outcome, Score, attack_roll, when

SKILL_FOR_A_POINT, LOWEST_SKILL = 2, 10
DECEPTIVE_ATTACK = "Deceptive Attack"

NOTES = (
    Note(
        Origin.BASE,
        "Deceptive Attack",
        f"Each −{SKILL_FOR_A_POINT} on an attack gives −1 to defend against it, as long as the"
        f" skill stays at {LOWEST_SKILL} or more. Critical hits go by the skill that is left.",
        switch="deceptive",
        otherwise="It is not allowed: every attack is at full skill, less any shock.",
    ),
    Note(
        Origin.RULING,
        "How deceptive",
        "Both fighters pick the attack that lands most often against the target's likeliest"
        " defense, and the plainest on a tie. That allows for a riposte already won, and not for"
        " one that the target may try.",
        when(DuelDials, lambda dials: dials.deceptive),
    ),
)


def best_deception(skill: int, defended: Callable[[int], Fraction]) -> int:
    """The penalty to give the target. `defended` is the chance of his defense at a penalty."""

    def lands(penalty: int) -> Fraction:
        critical, hit = _chances(skill - SKILL_FOR_A_POINT * penalty)
        return critical + hit * (1 - defended(penalty))

    return max(deceptions(skill), key=lands)


def deceptions(skill: int) -> range:
    return range(max(0, skill - LOWEST_SKILL) // SKILL_FOR_A_POINT + 1)


@cache
def _chances(skill: int) -> tuple[Fraction, Fraction]:
    roll = attack_roll(
        "Attack", Score("skill", skill), critical=Outcome(critical=True), hit=Outcome(hit=True)
    )
    return roll.chance("critical"), roll.chance("hit")


class Thrust(NamedTuple):
    """An attack as it is declared."""

    skill: Score
    deception: int
    """The penalty that it gives the target."""
    likeliest: str
    """The target's defense that works most often against it, if he has any."""
    blow: Blow
    """As that defense meets it."""

    def meeting(self, footwork: str) -> Blow:
        return replace(self.blow, footwork=footwork)


@lru_cache(maxsize=512)
def declare(skill: Score, target: Blow, *, riposte: int, deceptive: bool) -> Thrust:
    def defended(penalty: int) -> Fraction:
        return _likeliest(target, penalty, riposte)[1]

    deception = best_deception(skill.value, defended) if deceptive else 0
    return declare_at(deception, skill, target, riposte)


def declare_at(
    deception: int, skill: Score, target: Blow, riposte: int, met_by: str = ""
) -> Thrust:
    """The target meets it with his likeliest defense, unless it is told another."""
    name = met_by or _likeliest(target, deception, riposte)[0]
    blow = _at_a_penalty(target, _penalty_on(name, deception, riposte))
    return Thrust(
        skill.plus(DECEPTIVE_ATTACK, -SKILL_FOR_A_POINT * deception), deception, name, blow
    )


@lru_cache(maxsize=1024)
def _likeliest(target: Blow, deception: int, riposte: int) -> tuple[str, Fraction]:
    chances = {}
    for name in DEFENSES:
        with suppress(Forbidden):
            blow = _at_a_penalty(target, _penalty_on(name, deception, riposte))
            chances[name] = chance_to_defend(name, blow)
    return max(chances.items(), key=lambda item: item[1], default=("", Fraction(0)))


def _penalty_on(defense: str, deception: int, riposte: int) -> int:
    return deception + suffered(riposte, with_what_was_parried=defense == "parry")


@lru_cache(maxsize=512)
def _at_a_penalty(target: Blow, penalty: int) -> Blow:
    return replace(target, around=replace(target.around, outwitted=penalty))
