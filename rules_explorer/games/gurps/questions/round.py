"""Several attackers and one retreat: which defense to use on each blow."""

from functools import partial

from rules_explorer.games.gurps import fight, presets
from rules_explorer.games.gurps.fight import Round
from rules_explorer.games.gurps.questions.round_advice import (
    HABITS, advise, best_play, every_time, plan_for,
)  # fmt: skip
from rules_explorer.games.gurps.questions.wording import risk_of_breaking, the_play
from rules_explorer.games.gurps.rules import guards
from rules_explorer.games.gurps.rules.dice import CRITICAL_NOTES
from rules_explorer.games.gurps.rules.dodge import ACROBATIC_NOTE
from rules_explorer.games.gurps.rules.footwork import RETREAT_NOTES
from rules_explorer.games.gurps.rules.guards import DEFENSES
from rules_explorer.games.gurps.rules.parry import HEAVY_NOTES
from rules_explorer.games.gurps.situation import Earlier
from rules_explorer.rules import (
    Advisor, Aim, Chance, FightCalculator, Form, Odds, Option, Pictures, Result, Tone, Verdict,
    Voice,
)  # fmt: skip
from rules_explorer.rules.words import how_often, opponents, percent, said


def _tell(facts: Round, odds: Odds, _: Aim) -> Verdict:
    best = odds.figures["best"]["untouched"]
    foes = opponents(
        odds,
        presets.FOES,
        presets.NOUNS,
        count="attackers",
        unknown=f"of skill {facts.rules.attacker.skill}",
    )
    outlook = f"against {foes}, {how_often('you', 'come through untouched', best)}"
    plan = plan_for(facts)
    if plan is None:
        why = odds.unavailable.get("dodge", "Only a critical hit can land, and that allows none")
        return said(f"You get no defense: {outlook}", why)
    (defense, retreating), thumb = plan
    blow = facts.rules.standoff.blow(Earlier(), "retreat" if retreating else "none")
    fixed = {name: odds.figures[name]["untouched"] for name in HABITS if name in odds.figures}
    habit = max(fixed, key=fixed.__getitem__)
    compared = f"The best fixed habit, to {HABITS[habit].lower()}, gets {percent(fixed[habit])}"
    told = said(
        f"On the first blow, {the_play(defense, blow)}",
        outlook,
        risk_of_breaking(blow) if "parry" in thumb.lower() else "",
        compared if fixed[habit] < best else "",
    )
    return told._replace(rule_of_thumb=thumb)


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
    voice=Voice(_tell, featured=lambda _: "best"),
    pictures=Pictures(
        results=(Result("Untouched", Tone.GOOD, ("untouched",)), Result("Hit", Tone.POOR)),
        opens_on="map",
        across="attackers",
    ),
)
