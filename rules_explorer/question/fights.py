"""A question about a whole fight: it has a course, advice, and rule sets to try."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from rules_explorer.fight.advice import Advice
from rules_explorer.question.calculator import Calculator
from rules_explorer.question.figures import Figure
from rules_explorer.question.inputs import Given, Input, Value
from rules_explorer.question.records import Facts


class Advisor(NamedTuple, Generic[Facts]):
    advise: Callable[[Facts, Given], Advice]
    inputs: Sequence[Input] = ()
    """The moment of the fight that the map is drawn for. They change no figure."""


class Contender(NamedTuple):
    """A rule set: an option, under some table rulings."""

    label: str
    option: str
    rulings: Mapping[str, Value] = {}


class Trial(NamedTuple):
    """Rule sets side by side over many situations. The first is the baseline."""

    rule_sets: tuple[Contender, ...]
    situations: Mapping[str, Mapping[str, Value]]
    heading: str
    from_defaults: bool = False
    """The situations are whole presets, and not changes to the current inputs."""
    own: str = ""
    """If set, the current inputs come first, under this name."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FightCalculator(Calculator[Facts]):
    """Each option's rule gives a Fight or a Gambit."""

    course: Sequence[Figure] = ()
    """How the fight goes. These take a second pass, so they are worked out on request."""
    advisor: Advisor[Facts] | None = None
    trial: Trial | None = None

    @property
    def all_figures(self) -> Sequence[Figure]:
        return *self.figures, *self.course
