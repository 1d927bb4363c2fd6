"""How to take each hit in a whole fight: the map, and the rule of thumb."""

from collections.abc import Callable

from rules_explorer import progress
from rules_explorer.fight.advice import Advice, Advisor, tip_for
from rules_explorer.fight.habit import in_words, rule_of_thumb, share_kept
from rules_explorer.fight.solver import Solution
from rules_explorer.games.one_ring.blow import Blow
from rules_explorer.games.one_ring.melee import Field, Hero, Melee, State
from rules_explorer.games.one_ring.ways import WAYS, ways_of
from rules_explorer.question.inputs import Given, Number, Switch

MOMENT = (
    Switch("now_recovering", "Recovering", False),
    Switch("now_armor_damaged", "Armor damaged", False),
    Switch("now_wounded", "Wounded", False),
    Number("now_foes_down", "Foes down", 0, 0, 3),
    Number("now_foe_lost", "Nearest foe has lost", 0, 0, 89),
    Number("now_attacks_after", "Attacks to come this round", 0, 0, 3),
    Number("now_rounds_held", "Rounds held so far", 0, 0, 9),
)


def advise(given: Given) -> Advice:
    ways = ways_of(given.rules)
    melee = Melee(given, ways)
    blows = sorted(filter(None, melee.blows))
    states = {
        (str(endurance), _blow_label(blow)): (_hero_now(given, endurance), _field_now(given), blow)
        for blow in blows
        for endurance in range(1, given.endurance + 1)
    }
    with progress.stage(0, 0.6):
        solution = Solution(melee.fight(), also=states.values())
    with progress.stage(0.6, 0.9):
        habit = rule_of_thumb(solution, _conditions(given, blows))
    with progress.stage(0.9, 1):
        standing = Solution(Melee(given, ["stand"]).fight()).chance("win")
    thumb = in_words(habit, {name: way.order for name, way in WAYS.items()}, simplest="stand")
    return Advice(
        "Your Endurance",
        "Size of the blow",
        {cell: tip_for(solution, state) for cell, state in states.items()},
        {name: (way.label, hue) for hue, (name, way) in enumerate(WAYS.items())},
        thumb,
        share_kept(habit, solution.chance("win"), standing, "always standing"),
    )


def _blow_label(blow: Blow) -> str:
    return f"{blow.loss} / piercing" if blow.pierces else str(blow.loss)


def _hero_now(given: Given, endurance: int) -> Hero:
    """A recovering hero has spent the lost turn, unless an earlier blow of this round cost it."""
    field = _field_now(given)
    owed = given.now_recovering and field.attacks_left < field.foes
    return Hero(
        endurance, int(given.now_wounded), given.now_armor_damaged, int(owed), given.now_recovering
    )


def _field_now(given: Given) -> Field:
    """A moment beyond this fight's limits is read as the last one within them."""
    foes = max(1, given.foes - given.now_foes_down)
    return Field(
        foes,
        max(1, given.foe_endurance - given.now_foe_lost),
        min(foes, given.now_attacks_after + 1),
        max(1, given.hold_out - given.now_rounds_held) if given.hold_out else -1,
    )


def _conditions(given: Given, blows: list[Blow]) -> dict[str, Callable[[State], bool]]:
    def loss(state: State) -> int:
        return state[2].loss if state[2] else 0

    def leaves_at_most(left: int) -> Callable[[State], bool]:
        return lambda state: state[0].endurance - loss(state) <= left

    def at_least(size: int) -> Callable[[State], bool]:
        return lambda state: loss(state) >= size

    return {
        "when the full blow would put you out": leaves_at_most(0),
        "when the full blow would make you Weary": lambda state: (
            state[0].endurance > given.fatigue >= state[0].endurance - loss(state)
        ),
        "when the blow pierces": lambda state: bool(state[2] and state[2].pierces),
        "when your next turn is already lost": lambda state: state[0].turns_owed > 0,
        "while you are not recovering": lambda state: not state[0].recovering,
        "in the last round to hold out": lambda state: state[1].rounds_left == 1,
        **{f"on a blow of {blow.loss} or more": at_least(blow.loss) for blow in blows[2:]},
        **{
            f"when the full blow would leave you {left} or less": leaves_at_most(left)
            for left in range(3, given.endurance, 4)
        },
    }


ADVISOR = Advisor(MOMENT, advise)
