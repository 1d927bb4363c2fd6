"""Cleaving: a beamrazor's spare damage runs on into the next foe."""

from functools import partial

from rules_explorer.errors import Forbidden
from rules_explorer.games.kloane import inputs as i
from rules_explorer.games.kloane import strike
from rules_explorer.games.kloane.strike import damaging_attack, needed
from rules_explorer.question.calculator import Calculator, Opening, Option
from rules_explorer.question.figures import Aim, Chance, Figures, Mean, Result, Tone
from rules_explorer.question.inputs import Given
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.tree import Node, Outcome
from rules_explorer.words import how_often, number


def standing(pool: int, foe_hp: int) -> int:
    """The foes alive when their hit points add up to `pool`, and only one is wounded."""
    return -(-pool // foe_hp)


def after_blow(pool: int, damage: int, foe_hp: int, *, cleaving: bool) -> int:
    out_of_reach = 0 if cleaving else (standing(pool, foe_hp) - 1) * foe_hp
    return max(pool - damage, out_of_reach)


def swing(given: Given, *, cleaving: bool) -> Node:
    if cleaving and given.foes_psychic:
        raise Forbidden("Psychics cannot be cleaved.")

    def toll(outcome: Outcome) -> Outcome:
        pool = given.foes * given.foe_hp
        pool = after_blow(pool, outcome["damage"], given.foe_hp, cleaving=cleaving)
        return Outcome(slain=given.foes - standing(pool, given.foe_hp), all_slain=not pool)

    score = needed(given.foe_ac, given.attack_bonus)
    return damaging_attack(score, given.damage, heroic=given.foes_psychic).then(toll)


def _describe(figures: Figures) -> str:
    slain = f"a swing slays {number(figures['slain'])} on average"
    return (
        f"{slain}, and all of them {how_often(figures['all_slain'])}"
        if figures["all_slain"]
        else slain
    )


NOTE = Note(
    Origin.TEXT,
    "Cleaving (optional)",
    "With a beamrazor, damage beyond a foe's hit points goes on to like foes in reach, unless they"
    " are psychics. A blow of 12 on pirates of 5 hit points kills two and does 2 to a third.",
)

CALCULATOR = Calculator(
    "kloane.cleave",
    "How many fall to one swing?",
    inputs=(*i.OUTGOING, i.FOES, i.FOE_HP, i.FOES_PSYCHIC),
    options=(
        Option("single", "One foe a swing", partial(swing, cleaving=False)),
        Option(
            "cleave",
            "Cleave",
            partial(swing, cleaving=True),
            advice="cleave",
            price=lambda _: "It needs a lit beamrazor, and like foes in reach.",
            hue=2,
        ),
    ),
    figures=(Mean("slain", "Foes slain"), Chance("all_slain", "All slain")),
    aims=(Aim("slay_most", "slay the most", ("slain",)),),
    results=(
        Result("All slain", Tone.GOOD, ("all_slain",)),
        Result("Some slain", Tone.FAIR, ("slain",)),
        Result("None slain", Tone.NEUTRAL),
    ),
    notes=(NOTE, *strike.NOTES),
    opening=Opening("distribution", across="foe_hp", down="attack_bonus"),
    describe=_describe,
)
