"""One attack of a duel, from the attacker's skill to the target's defense."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules_explorer.errors import Forbidden
from rules_explorer.games.gurps.rules.counterattack import suffered
from rules_explorer.games.gurps.rules.deception import SKILL_FOR_A_POINT, best_deception
from rules_explorer.games.gurps.rules.guards import DEFENSES, chance_to_defend
from rules_explorer.games.gurps.situation import Blow, Surroundings
from rules_explorer.rolls.score import Score


class _Outwitted(Surroundings):
    cause = "Deceptive Attack or riposte"


class Thrust(NamedTuple):
    """An attack as it is declared."""

    skill: Score
    deception: int
    """The penalty that it gives the target."""
    likeliest: str
    """The target's defense that works most often against it."""
    blow: Blow
    """As that defense meets it."""


@lru_cache(maxsize=512)
def declare(skill: Score, target: Blow, *, riposte: int, deceptive: bool) -> Thrust:
    def defended(penalty: int) -> Fraction:
        return _likeliest(target, penalty, riposte)[1]

    deception = best_deception(skill.value, defended) if deceptive else 0
    name, _ = _likeliest(target, deception, riposte)
    blow = _at_a_penalty(target, _penalty_on(name, deception, riposte))
    return Thrust(
        skill.plus("Deceptive Attack", -SKILL_FOR_A_POINT * deception), deception, name, blow
    )


@lru_cache(maxsize=1024)
def _likeliest(target: Blow, deception: int, riposte: int) -> tuple[str, Fraction]:
    chances = {}
    for name in DEFENSES:
        with suppress(Forbidden):
            blow = _at_a_penalty(target, _penalty_on(name, deception, riposte))
            chances[name] = chance_to_defend(name, blow)
    return max(chances.items(), key=lambda item: item[1])


def _penalty_on(defense: str, deception: int, riposte: int) -> int:
    return deception + suffered(riposte, with_what_was_parried=defense == "parry")


@lru_cache(maxsize=512)
def _at_a_penalty(target: Blow, penalty: int) -> Blow:
    return replace(target, around=_Outwitted(modifier=-penalty))
