"""What a user's turn reads of the fight, noted as it runs.

The engine tables a turn once for a whole band of points. So a comparison that the band cannot
settle asks for a threshold there, and any arithmetic asks for one at every point. And a turn is run
again only where something that it read is different.
"""

import operator
from collections.abc import Callable, Hashable, Mapping
from math import ceil, floor
from numbers import Real
from typing import Any, NamedTuple

from rules_explorer.errors import BadInput, RuleError
from rules_explorer.fight.model import Unsettled
from rules_explorer.rolls.tree import Node
from rules_explorer.scalars import StandsForAnInt

_MOST_TREES_KEPT = 20_000


class Span(NamedTuple):
    """What is left of some points or uses, as far as the band tells."""

    least: int
    most: int
    full: int
    pool: str | int | None
    """As Unsettled names it. A helper's points are in none."""

    def at_most(self, limit: int) -> bool:
        if self.least <= limit < self.most:
            raise self._asking_for([limit])
        return self.most <= limit

    def exactly(self) -> int:
        if self.least < self.most:
            raise self._asking_for(range(self.full))
        return self.most

    def _asking_for(self, thresholds: Any) -> BaseException:
        if self.pool is None:
            return BadInput("A helper's turn reads his points more finely than his own fight does.")
        return Unsettled(self.pool, thresholds)


class Probe(NamedTuple):
    name: Hashable
    how: str = ""
    limit: int = 0

    def answer_in(self, scene: Callable[[Any], Any]) -> Any:
        found = scene(self.name)
        if self.how == "at_most":
            return found.at_most(self.limit)
        if self.how == "exactly":
            return found.exactly()
        if isinstance(found, Span):
            return found.most if found.least == found.most else Span
        return found


class Reading:
    """One run of a turn. `scene` gives the value of each name, or its Span."""

    def __init__(self, scene: Callable[[Any], Any]) -> None:
        self._scene, self.is_over = scene, False
        self.answers: dict[Probe, Any] = {}

    def __call__(self, name: Hashable) -> Any:
        found = self.ask(Probe(name))
        return AmountLeft(self, name) if found is Span else found

    def ask(self, probe: Probe) -> Any:
        if probe not in self.answers:
            if self.is_over:
                raise RuleError(
                    "What is left was kept for after its turn. Write int(...) around it."
                )
            self.answers[probe] = probe.answer_in(self._scene)
        return self.answers[probe]


class Trees:
    """Those that one rule has given, by what it read: a tree of probes, with a branch an answer."""

    def __init__(self) -> None:
        self._root: dict[Any, Any] = {}
        self._count = 0

    def get(self, scene: Callable[[Any], Any], run: Callable[[Reading], Node]) -> Node:
        found: Any = self._root.get(None)
        while isinstance(found, tuple):
            probe, branches = found
            found = branches.get(_key(probe.answer_in(scene)))
        if found is None:
            reading = Reading(scene)
            found = run(reading)
            reading.is_over = True
            self._keep(reading.answers, found)
        assert isinstance(found, Node)
        return found

    def _keep(self, answers: Mapping[Probe, Any], tree: Node) -> None:
        self._count += 1
        if self._count % _MOST_TREES_KEPT == 0:
            self._root = {}
        branches, key = self._root, None
        for probe, answer in answers.items():
            fork = branches.setdefault(key, (probe, {}))
            if not isinstance(fork, tuple) or fork[0] != probe:  # the rule keeps a cache of its own
                return
            branches, key = fork[1], _key(answer)
        branches.setdefault(key, tree)


def _key(answer: Any) -> Hashable:
    return answer if isinstance(answer, Hashable) else id(answer)


class AmountLeft(StandsForAnInt):
    """A whole number that is looked up only as far as it is used."""

    def __init__(self, reading: Reading, name: Hashable) -> None:
        self._reading, self._name = reading, name

    def __int__(self) -> int:
        return int(self._reading.ask(Probe(self._name, "exactly")))

    __index__ = __hash__ = __int__

    def __le__(self, other: Any) -> bool:
        return bool(self._reading.ask(Probe(self._name, "at_most", floor(_plain(other)))))

    def __lt__(self, other: Any) -> bool:
        return self.__le__(ceil(_plain(other)) - 1)

    def __gt__(self, other: Any) -> bool:
        return not self <= other

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        is_a_number = isinstance(other, Real | AmountLeft)
        return is_a_number and self.__le__(other) and self.__ge__(other)

    def __bool__(self) -> bool:
        return self > 0

    def __repr__(self) -> str:
        return repr(int(self))

    def __format__(self, how: str) -> str:
        return format(int(self), how)


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, AmountLeft) else value


def _as_an_int(work: Callable[..., Any], *, is_reflected: bool = False) -> Callable[..., Any]:
    def method(*values: Any) -> Any:
        return work(*map(_plain, values[::-1] if is_reflected else values))

    return method


for _name in ("add", "sub", "mul", "floordiv", "truediv", "mod", "pow"):
    setattr(AmountLeft, f"__{_name}__", _as_an_int(getattr(operator, _name)))
    setattr(AmountLeft, f"__r{_name}__", _as_an_int(getattr(operator, _name), is_reflected=True))
for _name, _work in {"neg": operator.neg, "abs": abs, "round": round, "float": float}.items():
    setattr(AmountLeft, f"__{_name}__", _as_an_int(_work))  # type: ignore[arg-type]
