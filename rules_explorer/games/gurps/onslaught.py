"""Several attacks in one round as states and moves, built from the single defenses."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rules_explorer.errors import Forbidden
from rules_explorer.fight.model import Fight, Move, Moves, as_ways
from rules_explorer.games.gurps.defenses import DEFENSES
from rules_explorer.games.gurps.dice import attack_roll
from rules_explorer.question.inputs import Given
from rules_explorer.rolls.tree import NOTHING, Node, Outcome
from rules_explorer.words import counted

STRUCK, MUST_DEFEND = Outcome(struck=True), Outcome(must_defend=True)
NO_DEFENSE = "no defense"


class State(NamedTuple):
    attacks_left: int
    """After the blow that you are defending against, if there is one."""
    retreat: bool
    acrobatics: bool
    blocks: int = 0
    parries: int = 0
    defending: bool = False
    struck: bool = False


def choice_name(defense: str, retreating: bool) -> str:
    return DEFENSES[defense].label + (" + retreat" if retreating else "")


def defend(given: Given, defense: str, retreating: bool, blocks: int, parries: int) -> Node:
    """Two weapons take turns, and each counts its own repeats."""
    this_blow = {"blocks": blocks, "parries": parries // given.weapons, "weight_ratio": 1}
    footwork = {"footwork": "retreat" if retreating else "none"}
    return DEFENSES[defense].rule(given | this_blow | footwork, NOTHING, STRUCK)


def onslaught(given: Given, among: tuple[str, ...]) -> Fight:
    attack = attack_roll("Attack", given.attack_skill, critical=STRUCK, hit=MUST_DEFEND)
    attack_ways, attacks = as_ways(attack.outcomes())
    struck = State(0, retreat=False, acrobatics=False, struck=True)

    @lru_cache(maxsize=1024)
    def tabled(
        defense: str, retreating: bool, blocks: int, parries: int
    ) -> tuple[tuple[int, ...], tuple[Outcome, ...]]:
        return as_ways(defend(given, defense, retreating, blocks, parries).outcomes())

    def defenses(state: State) -> Iterator[tuple[str, Move]]:
        for retreating in (False, True)[: 1 + state.retreat]:
            for defense in among:
                if defense == "acrobatic_dodge" and not state.acrobatics:
                    continue
                with suppress(Forbidden):
                    ways, outcomes = tabled(defense, retreating, state.blocks, state.parries)
                    safe = _after_using(defense, retreating, state)
                    after = [struck if outcome["struck"] else safe for outcome in outcomes]
                    yield choice_name(defense, retreating), (ways, after)

    def moves(state: State) -> Moves:
        if state.defending:
            return dict(defenses(state)) or {NO_DEFENSE: ((1,), [struck])}
        if not state.attacks_left:
            return Outcome(untouched=not state.struck)
        missed = state._replace(attacks_left=state.attacks_left - 1)
        follows = {STRUCK: struck, MUST_DEFEND: missed._replace(defending=True), NOTHING: missed}
        return {"a foe attacks": (attack_ways, [follows[outcome] for outcome in attacks])}

    start = State(given.attackers, given.can_retreat, given.acrobatics > 0)
    return Fight(start, moves, goal="untouched", describe=describe)


def _after_using(defense: str, retreating: bool, state: State) -> State:
    return State(
        state.attacks_left,
        state.retreat and not retreating,
        state.acrobatics and defense != "acrobatic_dodge",
        state.blocks + (defense == "block"),
        state.parries + (defense == "parry"),
    )


def describe(state: State) -> str:
    if state.struck:
        return "you are hit"
    if not (state.attacks_left or state.defending):
        return "you are untouched"
    facts = [f"{counted(state.attacks_left, 'attack')} to come"]
    facts += ["retreat in hand"] * state.retreat + ["Acrobatic Dodge in hand"] * state.acrobatics
    facts += [f"blocks used: {state.blocks}"] * bool(state.blocks)
    facts += [f"parries used: {state.parries}"] * bool(state.parries)
    return f"{'a blow to stop' if state.defending else 'unhurt'} ({', '.join(facts)})"
