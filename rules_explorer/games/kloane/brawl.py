"""A Knight against many foes as states and moves, built from the single-blow rules."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from rules_explorer.dice.distribution import Distribution
from rules_explorer.fight.model import Fight, Move, Moves, Size, as_ways
from rules_explorer.games.kloane.cleave import after_blow, standing
from rules_explorer.games.kloane.strike import damaging_attack, foes_attack, needed
from rules_explorer.question.inputs import Given
from rules_explorer.rolls.tree import Outcome
from rules_explorer.words import counted


class State(NamedTuple):
    hp: int
    pool: int
    """The foes' hit points together. Only the nearest foe is ever wounded."""
    heros_turn: bool
    stumbled: bool = False


def brawl(given: Given, *, mob: bool, cleaving: bool) -> Fight:
    swing = damaging_attack(needed(given.foe_ac, given.attack_bonus), given.damage)
    swing_ways, swings = as_ways(swing.outcomes())

    @lru_cache(maxsize=32)
    def volley(foes: int) -> Distribution:
        """A round's damage. Counting only up to the Knight's hit points keeps it small."""
        if foes > 1 and not mob:
            damage = volley(foes - 1) + volley(1)
        else:
            damage = foes_attack(given, given.ac, foes, mob=mob).distribution("damage")
        return damage.map(lambda amount: min(amount, given.hp)).reduced()

    @lru_cache(maxsize=1024)
    def after_swing(pool: int) -> dict[tuple[int, bool], int]:
        ways: dict[tuple[int, bool], int] = defaultdict(int)
        for count, outcome in zip(swing_ways, swings, strict=True):
            left = after_blow(pool, outcome["damage"], given.foe_hp, cleaving=cleaving)
            ways[left, bool(outcome["stumble"])] += count
        return ways

    @lru_cache(maxsize=2048)
    def after_volley(hp: int, foes: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        left = volley(foes).map(lambda damage: max(0, hp - damage)).ways
        return tuple(left.values()), tuple(left)

    def attack(hp: int, pool: int) -> Move:
        ways = after_swing(pool)
        return tuple(ways.values()), [State(hp, left, False, stumble) for left, stumble in ways]

    def moves(state: State) -> Moves:
        hp, pool, heros_turn, stumbled = state
        if not (hp and pool):
            return Outcome(win=hp > 0, left=hp)
        if not heros_turn:
            ways, hps = after_volley(hp, standing(pool, given.foe_hp))
            return {"the foes attack": (ways, [State(left, pool, True, stumbled) for left in hps])}
        if stumbled:
            return {"you stumble": ((1,), [State(hp, pool, heros_turn=False)])}
        return {"you attack": attack(hp, pool)}

    def describe(state: State) -> str:
        if not (state.hp and state.pool):
            return f"you win with {state.hp} hp" if state.hp else "you are out"
        foes = f"{counted(standing(state.pool, given.foe_hp), 'foe')} with {state.pool} hp in all"
        turn = "your turn" if state.heros_turn else "the foes' turn"
        return f"{turn} ({state.hp} hp{', stumbling' if state.stumbled else ''}; {foes})"

    start = State(given.hp, given.foes * given.foe_hp, given.first == "hero")
    return Fight(
        start,
        moves,
        goal="win",
        describe=describe,
        size=_size(given, [volley(foes) for foes in range(1, given.foes + 1)], swings, swing_ways),
        shrink="Use fewer foes, fewer hit points on either side, or simpler dice.",
        starts_round=lambda state: state.heros_turn == start.heros_turn,
    )


def _size(
    given: Given, volleys: list[Distribution], swings: tuple[Outcome, ...], ways: tuple[int, ...]
) -> Size:
    positions = given.hp * given.foes * given.foe_hp
    hits_taken = given.hp // min(damage for damage in volleys[0].ways if damage)
    hits_dealt = given.foe_hp // min(swing["damage"] for swing in swings if swing["hit"])
    cycles = {volley.total for volley in volleys}
    bits = sum(2 * total.bit_length() + sum(ways).bit_length() for total in cycles)
    bits *= hits_taken + 1 + (hits_dealt + 1) * given.foes // len(cycles)
    spread = sum(len(volley.ways) for volley in volleys) // len(volleys)
    return Size(4 * positions, positions * (2 * spread + len(swings)), bits)
