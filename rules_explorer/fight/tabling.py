"""A turn's tree as a table: for each thing seen and each choice, the ways to each effect."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from rules_explorer.errors import Forbidden, RuleError
from rules_explorer.fight.model import Bands, Decision, Effect, Play, Turn, Turns
from rules_explorer.rolls.tree import NOTHING, Node, Outcome

NO_CHOICE = ""


class Move(NamedTuple):
    """What can come of one choice."""

    choice: str
    ways: tuple[int, ...]
    effects: tuple[Effect[Any], ...]
    total: int


class Fork(NamedTuple):
    """A part of a turn's roll, and your moves there. Where you have no say, there is one move."""

    seen: Outcome
    ways: int
    moves: tuple[Move, ...]


class Caps(NamedTuple):
    """The largest losses that matter. Larger ones count as these, which keeps tables short."""

    taken: int
    dealt: int


@dataclass(frozen=True, eq=False)
class _Outcomes:
    """Trees with the same outcomes share one of these, which is quick to look up by."""

    each: tuple[Outcome, ...]


_shared_outcomes = lru_cache(maxsize=512)(_Outcomes)
_Effects = Callable[[Outcome, _Outcomes], tuple[tuple[Effect[Any], ...], bool]]
"""The effect of each outcome after what was seen, and whether those all differ."""


class _Listed(NamedTuple):
    ways: tuple[int, ...]
    total: int
    outcomes: _Outcomes


class TurnTable:
    """Each choice is tabled when a play first needs it, and then serves every play."""

    def __init__(self, turn: Turn[Any], caps: Caps) -> None:
        self.turn, self._effects = turn, _effects_of(turn.effect, caps)
        self._moves: dict[str, tuple[Move | None, ...]] = {}
        self._seen, rest = _split(turn.tree, turn.decision.when if turn.decision else "")
        self._no_say: list[Fork] = []
        if rest.total:
            move = _move(self._effects, NO_CHOICE, NOTHING, rest)
            self._no_say.append(Fork(NOTHING, move.total, (move,)))

    def forks(self, play: Play) -> list[Fork]:
        forks = list(self._no_say)
        if not self._seen.total:
            return forks
        by_choice = [self._moves_of(choice) for choice in play.choices]
        for place, seen in enumerate(self._seen.outcomes.each):
            allowed = tuple([move for moves in by_choice if (move := moves[place])])
            if not allowed:
                raise RuleError(f"“{self.turn.title}” allows none of the choices {play.choices}.")
            ways = self._seen.ways[place]
            forks.append(Fork(seen, ways, allowed[:1] if play.in_order else allowed))
        return forks

    def _moves_of(self, choice: str) -> tuple[Move | None, ...]:
        if choice not in self._moves:
            assert self.turn.decision
            seen = self._seen.outcomes
            trees = _trees(self.turn.decision, choice, seen)
            self._moves[choice] = _moves(self._effects, choice, seen, trees)
        return self._moves[choice]


@lru_cache(maxsize=256)
def _split(tree: Node, trigger: str) -> tuple[_Listed, _Listed]:
    """The outcomes that give you a choice, and the rest."""
    ways, _ = tree.tally()
    seen = {outcome: count for outcome, count in ways.items() if outcome[trigger]}
    return _listed(seen), _listed({o: count for o, count in ways.items() if o not in seen})


@lru_cache(maxsize=64)
def _trees(decision: Decision, choice: str, seen: _Outcomes) -> tuple[Node | None, ...]:
    """What follows from a choice after each thing seen, or None where it is forbidden."""

    def follows(outcome: Outcome) -> Node | None:
        try:
            return decision.follows(choice, outcome)
        except Forbidden:
            return None

    return tuple(map(follows, seen.each))


@lru_cache(maxsize=1024)
def _moves(
    effects: _Effects, choice: str, seen: _Outcomes, trees: tuple[Node | None, ...]
) -> tuple[Move | None, ...]:
    """A change to one choice's rule leaves the other choices' moves as they are."""
    return tuple(
        None if tree is None else _move(effects, choice, each, _listed_tree(tree))
        for each, tree in zip(seen.each, trees, strict=True)
    )


def _move(effects_of: _Effects, choice: str, seen: Outcome, listed: _Listed) -> Move:
    ways, total, outcomes = listed
    effects, are_distinct = effects_of(seen, outcomes)
    if are_distinct:
        return Move(choice, ways, effects, total)
    ways_to: dict[Effect[Any], int] = defaultdict(int)
    for count, effect in zip(ways, effects, strict=True):
        ways_to[effect] += count
    return Move(choice, tuple(ways_to.values()), tuple(ways_to), total)


_table_of = lru_cache(maxsize=256)(TurnTable)
"""A game that gives the very same turn for several bands or fights has it tabled once."""


@lru_cache(maxsize=16)
def tables_of(turns: Turns[Any], caps: Caps) -> Callable[[bool, Hashable, Bands], TurnTable]:
    """The table of your turn or of a foe's, in any condition."""

    @cache
    def table(yours: bool, condition: Hashable, bands: Bands) -> TurnTable:
        return _table_of((turns.yours if yours else turns.theirs)(condition, bands), caps)

    return table


@lru_cache(maxsize=256)
def _effects_of(effect_of: Callable[[Outcome], Effect[Any]], caps: Caps) -> _Effects:
    """Other dice change the ways but not the effects, so a sweep works these out only once."""

    @lru_cache(maxsize=256)
    def effects(seen: Outcome, outcomes: _Outcomes) -> tuple[tuple[Effect[Any], ...], bool]:
        found = tuple([capped(seen, outcome) for outcome in outcomes.each])
        return found, len(set(found)) == len(found)

    @lru_cache(maxsize=256)
    def capped(seen: Outcome, outcome: Outcome) -> Effect[Any]:
        condition, taken, dealt = effect_of(seen.merged(outcome))
        if taken < 0 or dealt < 0:
            raise RuleError("A turn gives points back, and a pool only goes down.")
        return Effect(condition, min(taken, caps.taken), min(dealt, caps.dealt))

    return effects


@lru_cache(maxsize=512)
def _listed_tree(tree: Node) -> _Listed:
    return _listed(tree.tally()[0])


def _listed(ways: Mapping[Outcome, int]) -> _Listed:
    return _Listed(tuple(ways.values()), sum(ways.values()), _shared_outcomes(tuple(ways)))
