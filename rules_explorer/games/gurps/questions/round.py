"""Several attackers and one retreat: which defense to use on each blow."""

from functools import partial

from rules_explorer.games.gurps import fight
from rules_explorer.games.gurps.fight import Round
from rules_explorer.games.gurps.questions.round_advice import HABITS, advise, best_play, every_time
from rules_explorer.games.gurps.rules import guards
from rules_explorer.games.gurps.rules.dice import CRITICAL_NOTES
from rules_explorer.games.gurps.rules.dodge import ACROBATIC_NOTE
from rules_explorer.games.gurps.rules.footwork import RETREAT_NOTES
from rules_explorer.games.gurps.rules.guards import DEFENSES
from rules_explorer.games.gurps.rules.parry import HEAVY_NOTES
from rules_explorer.question.calculator import Option
from rules_explorer.question.fights import Advisor, FightCalculator
from rules_explorer.question.figures import Aim, Chance, FiguresByOption, Result, Tone
from rules_explorer.question.presentation import Pictures, Voice
from rules_explorer.question.records import Form
from rules_explorer.words import how_often, percent


def _headline(_: Round, figures: FiguresByOption) -> str:
    return f"With best play you come through untouched {how_often(figures['best']['untouched'])}."


def _against_habits(facts: Round, figures: FiguresByOption) -> str:
    fixed = {HABITS[name]: row["untouched"] for name, row in figures.items() if name in HABITS}
    if not fixed:
        return "No defense is allowed here, so only their misses can save you."
    habit = max(fixed, key=fixed.__getitem__)
    if fixed[habit] == figures["best"]["untouched"]:
        first = ", with the retreat on the first," if facts.can_retreat else ""
        return f"“{habit}”{first} does just as well."
    return f"The best fixed habit, “{habit}”, gets {percent(fixed[habit])}."


CALCULATOR = FightCalculator[Round](
    "gurps.round",
    "Several attackers, one retreat: what is my plan?",
    inputs=Form(Round),
    main_inputs=(
        *("speed", "weapon_skill", "shield_skill", "acrobatics"),
        *("attackers", "attack_skill", "can_retreat"),
    ),
    options=(
        *(
            Option(name, label, partial(every_time, name), hue=DEFENSES[name].hue)
            for name, label in HABITS.items()
        ),
        Option("best", "Best play", best_play, hue=3),
    ),
    figures=(Chance("untouched", "Untouched"),),
    aims=(Aim("untouched", "come through untouched", ("untouched",)),),
    notes=(
        fight.NOTE,
        *guards.NOTES,
        ACROBATIC_NOTE,
        *HEAVY_NOTES,
        *RETREAT_NOTES,
        *CRITICAL_NOTES,
    ),
    advisor=Advisor(advise),
    voice=Voice(headline=_headline, featured=lambda _: "best", remark=_against_habits),
    pictures=Pictures(
        results=(Result("Untouched", Tone.GOOD, ("untouched",)), Result("Hit", Tone.POOR)),
        opens_on="map",
        across="attackers",
    ),
)
