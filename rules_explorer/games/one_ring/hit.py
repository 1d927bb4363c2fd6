"""One hit, and each way of taking it."""

from collections.abc import Callable
from functools import partial

from rules_explorer.games.one_ring import inputs as i
from rules_explorer.games.one_ring import ways
from rules_explorer.games.one_ring.dice import HOPE_NOTES, ROLL_NOTE
from rules_explorer.games.one_ring.ways import WAYS, Hit, attempt, endurance_lost, ways_of
from rules_explorer.question.calculator import BreakEven, Calculator, Opening, Option
from rules_explorer.question.figures import Aim, Chance, Figures, Mean, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.rolls.tree import Node
from rules_explorer.words import how_often, listed, number


def hit_from(given: Given) -> Hit:
    return Hit(**{name: value for name, value in vars(given).items() if name in Hit._fields})


def take_hit(way: str, given: Given) -> Node:
    return attempt(way, hit_from(given)).then(partial(endurance_lost, given.loss))


def an_option_for_each_way(rule: Callable[[str, Given], Node]) -> list[Option]:
    def option(name: str) -> Option:
        way = WAYS[name]

        def price(given: Given) -> str:
            keeps_balance = name == "knockback" and given.great_keeps_balance
            return WAYS["athletics_v09"].price if keeps_balance else way.price

        return Option(
            name,
            way.label,
            partial(rule, name),
            advice=way.order,
            price=price,
            in_play=lambda given: name in ways_of(given.rules),
        )

    return [option(name) for name in WAYS]


def costs(figures: Figures) -> str:
    turn = f"your next turn {how_often(figures['off_balance'])}"
    parts = [f"costs {turn if figures['off_balance'] else 'no turn'}"]
    if figures["armor_breaks"]:
        parts.append(f"breaks your armor {how_often(figures['armor_breaks'])}")
    return listed(parts)


def _describe(figures: Figures) -> str:
    loss = number(figures["loss"])
    if not figures["halved"]:
        return f"you lose all {loss} Endurance; it {costs(figures)}"
    halving = f"it halves the blow {how_often(figures['halved'])} (mean loss {loss})"
    return f"{halving}; it {costs(figures)}"


INPUTS = (
    *(i.ATHLETICS, i.ARMOR, i.HELM, i.ATTRIBUTE_LEVEL, i.INJURY),
    *(i.WEARY, i.RECOVERING, i.ARMOR_DAMAGED, i.HOPE, i.RULES, i.GREAT_KEEPS_BALANCE),
)
FIGURES = (
    Chance("halved", "Halved"),
    Mean("loss", "Endurance lost", better="lower"),
    Chance("off_balance", "Lose a turn", better="lower"),
    Chance("armor_breaks", "Armor breaks", better="lower"),
)
AIMS = (
    Aim("lose_least", "lose the least Endurance", ("loss", "off_balance", "armor_breaks")),
    Aim("keep_turn", "keep your turn", ("off_balance", "loss", "armor_breaks")),
    Aim("spare_armor", "spare your armor", ("armor_breaks", "loss", "off_balance")),
)

CALCULATOR = Calculator(
    "one_ring.hit",
    "I have been hit. How do I take it?",
    inputs=(i.LOSS, *INPUTS),
    main_inputs=("athletics", "armor", "weary", "loss", "attribute_level", "injury", "rules"),
    options=an_option_for_each_way(take_hit),
    figures=(*FIGURES, Chance("hope_spent", "Hope spent", better="lower")),
    aims=AIMS,
    results=(
        Result("Halved, lose a turn", Tone.FAIR, ("halved", "off_balance")),
        Result("Halved", Tone.GOOD, ("halved",)),
        Result("Full loss, armor breaks", Tone.BAD, ("armor_breaks",)),
        Result("Full loss, lose a turn", Tone.POOR, ("off_balance",)),
        Result("Full loss", Tone.NEUTRAL),
    ),
    notes=(*ways.NOTES, ROLL_NOTE, *HOPE_NOTES),
    opening=Opening(across="injury", down="armor"),
    describe=_describe,
    break_evens=(
        BreakEven(
            "Knockback halves more hits than absorbing",
            "knockback",
            "absorb",
            "halved",
            unknown="k",
            input="athletics",
            cases={"without Hope": {"hope": 0, "great_keeps_balance": False}},
        ),
    ),
)
