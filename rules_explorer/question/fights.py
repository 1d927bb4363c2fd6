"""A question about a whole fight: it has a course, advice, and rule sets to try."""

from bisect import bisect
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from rules_explorer import progress
from rules_explorer.errors import TooLarge
from rules_explorer.fight.advice import Advice
from rules_explorer.fight.battle.model import Battle, Course
from rules_explorer.fight.model import Fight, FirstAction
from rules_explorer.question.calculator import Calculator
from rules_explorer.question.combat import Combat
from rules_explorer.question.figures import Figure
from rules_explorer.question.house import HouseRule
from rules_explorer.question.inputs import Given, Input, Value
from rules_explorer.question.records import Facts, Form

if TYPE_CHECKING:
    from rules_explorer.fight.rounded.coach import Coach

FIRST = "first"
"""The input that says which side strikes first."""
Key = TypeVar("Key")


class Advisor(NamedTuple, Generic[Facts]):
    advise: Callable[[Facts, Given], Advice]
    inputs: Sequence[Input] = ()
    """The moment of the fight that the map is drawn for. They change no figure."""


class Contender(NamedTuple):
    """A rule set: an option, under some table rulings."""

    label: str
    option: str
    rulings: Mapping[str, Value] = {}


class Circumstance(NamedTuple):
    """A way that fights are played, which can change what a rule does."""

    name: str
    label: str
    inputs: Mapping[str, Value]
    words: str
    """Fits after 'helps the Hobbit', as `otherwise` does."""
    otherwise: str
    is_slow: bool = False
    """Whether it makes fights so large that it is tried only once it is asked for."""


class Trial(NamedTuple):
    """What a game master needs to judge a fight's house rule."""

    book: Contender
    text: Contender
    """The rule that the dials change, as it is written."""
    others: tuple[Contender, ...] = ()
    crowd: str = ""
    """The input that numbers the foes, if there can be several."""
    choices: Mapping[str, tuple[str, ...]] = {}
    """Each thing that a player can choose in the fight, with the engine's names for it."""
    examples: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """The heroes and the foes to try where the party has none. By default, all."""
    circumstances: tuple[Circumstance, ...] = ()


class GuardPlay(NamedTuple):
    """For a game in which a hero can guard a friend in a battle."""

    inputs: Form[Any]
    """They fill the record that its combat's `guards_turn` is given."""
    choice: str
    """The input that says how he guards."""
    tried: tuple[str, ...]
    """Those of its values that a search tries."""


class PartyPlay(NamedTuple):
    """What a fight needs to be one hero's part in a battle, and to be followed blow by blow."""

    combat: type[Combat]
    ours: Callable[[Given], str]
    """The option that a table plays by."""
    wounded: str
    """What counts as wounded. Fits after 'ends up'."""
    example: str
    """The lineup that the page opens on, in words."""
    tactics: tuple[str, ...]
    """The inputs of a hero that a game master sets for one battle."""
    helping: str
    """The game's own part of the ruling on help."""
    take_an_article: Collection[str]
    """The example heroes whose names are not proper ones."""
    before_it: tuple[str, ...]
    """The inputs that a player settles before the first blow."""
    is_out_of_reach: Callable[[Given], bool] = lambda _: False
    """Whether foes come to a hero only when no other stands. A search leaves him his own."""
    postures: Mapping[str, tuple[str, ...]] = {}
    """The inputs of a hero that a search tries, with their values."""
    guarding: GuardPlay | None = None


def coach_for(fight: Fight) -> "Coach":
    from rules_explorer.fight.engine import solve_rounded  # a single blow starts faster without it
    from rules_explorer.fight.rounded.coach import Coach

    return Coach(*solve_rounded(fight))


def chance_in(fight: Fight) -> Fraction:
    """Of its goal, rounded."""
    return coach_for(fight).value


def chances_in(fights: Mapping[Key, Fight]) -> dict[Key, Fraction]:
    """Solved together, and without any that is too large."""
    from rules_explorer.fight.engine import solved_ahead

    chances = {}
    with solved_ahead([[fight] for fight in fights.values()]):
        for key, fight in fights.items():
            with suppress(TooLarge):
                chances[key] = chance_in(fight)
    return chances


def values_of(firsts: Sequence[FirstAction]) -> dict[FirstAction, Fraction]:
    """Rounded, where one fight is joined at many states."""
    from rules_explorer.fight.engine import first_values

    return first_values(firsts)


def courses_of(battles: Sequence[Battle]) -> list[Course]:
    """To the first fall. Raises TooLarge for one that takes too much work."""
    from rules_explorer.fight.battle.solver import solved

    return progress.in_stages(solved, battles)


def most_beaten(is_favorite: Callable[[int], bool], limit: int) -> tuple[int, bool]:
    """The most foes against which you are the favorite, and whether one more is too many."""
    most = 0
    try:  # small fights are quick, so go up by doubling before narrowing down
        while most < limit and is_favorite(tried := min(limit, 2 * most + 1)):
            most = tried
        most += bisect(range(most + 1, tried), False, key=lambda count: not is_favorite(count))
    except TooLarge:
        return most, False
    return most, most < limit


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FightCalculator(Calculator[Facts]):
    """Each option's rule gives a Fight or a FirstAction."""

    course: Sequence[Figure] = ()
    """How the fight goes. These take a second pass, so they are worked out on request."""
    advisor: Advisor[Facts] | None = None
    trial: Trial | None = None
    party_play: PartyPlay | None = None

    def adopting(self, rules: Sequence[HouseRule]) -> Calculator[Facts]:
        adopted = super().adopting(rules)
        if not (isinstance(adopted, FightCalculator) and self.trial):
            return adopted
        added = {option.label: (option.name,) for rule in rules for option in rule.options}
        return replace(adopted, trial=self.trial._replace(choices={**self.trial.choices, **added}))

    @property
    def all_figures(self) -> Sequence[Figure]:
        return *self.figures, *self.course

    @property
    def solves_fights(self) -> bool:
        return True

    @property
    def weighs_choices(self) -> bool:
        return True
