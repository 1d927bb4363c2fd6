"""Several attackers and one retreat: which defense to use on each blow."""

from functools import partial

from rules_explorer.games.gurps import fight, presets
from rules_explorer.games.gurps.fight import HABITS, NO_DEFENSE, RESPONSES, Response, Round
from rules_explorer.games.gurps.questions.wording import risk_of_breaking, the_play
from rules_explorer.games.gurps.rules import guards
from rules_explorer.games.gurps.rules.dice import CRITICAL_NOTES
from rules_explorer.games.gurps.rules.dodge import ACROBATIC_NOTE
from rules_explorer.games.gurps.rules.footwork import RETREAT_NOTES
from rules_explorer.games.gurps.rules.guards import DEFENSES, HOW_TO_DEFEND
from rules_explorer.games.gurps.rules.parry import HEAVY_NOTES
from rules_explorer.games.gurps.situation import Earlier
from rules_explorer.rules import (
    Aim, Chance, Fight, FightCalculator, Form, Odds, Option, Pictures, Play, Result, Tone, Verdict,
    Voice, best_play_map, plan_for,
)  # fmt: skip
from rules_explorer.rules.words import how_often, opponents, percent, said


def _every_time(defense: str, facts: Round) -> Fight:
    facts.combat.respond(
        Response(defense, False).name, facts.at_the_start
    )  # Forbidden if it never can be
    return facts.played(Play(always=HABITS[defense]))


def _tell(facts: Round, odds: Odds, _: Aim) -> Verdict:
    best = odds.figures["best"]["untouched"]
    foes = opponents(
        odds,
        presets.FOES,
        presets.NOUNS,
        count="attackers",
        unknown=f"of skill {facts.combat.attacker.skill}",
    )
    outlook = f"against {foes}, {how_often('you', 'come through untouched', best)}"
    plan = plan_for(facts.played())
    first = plan.opening.get(HOW_TO_DEFEND)
    if first is None or first.action == NO_DEFENSE:
        why = odds.unavailable.get("dodge", "Only a critical hit can land, and that allows none")
        return said(f"You get no defense: {outlook}", why)
    play, standoff = facts.combat.words_for(first.action).order, facts.combat.standoff
    if response := RESPONSES.get(first.action):
        play = the_play(response.defense, standoff.blow(Earlier(), response.footwork))
    may_parry = any(
        each.defense == "parry" for name, each in RESPONSES.items() if name in plan.actions
    )
    fixed = {name: odds.figures[name]["untouched"] for name in HABITS if name in odds.figures}
    habit = max(fixed, key=fixed.__getitem__)
    compared = f"The best fixed habit, to always {habit}, gets {percent(fixed[habit])}"
    told = said(
        f"On the first blow, {play}",
        outlook,
        risk_of_breaking(standoff.blow(Earlier(), "none")) if may_parry else "",
        compared if fixed[habit] < best else "",
    )
    return told._replace(rule_of_thumb=plan.rule_of_thumb)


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
            Option(name, f"Always {name}", partial(_every_time, name), hue=DEFENSES[name].hue)
            for name in HABITS
        ),
        Option("best", "Best play", Round.played, hue=3),
    ),
    plays=lambda _: DEFENSES,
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
    advisor=best_play_map(Round.played, opens=True),
    voice=Voice(_tell, featured=lambda _: "best"),
    pictures=Pictures(
        results=(Result("Untouched", Tone.GOOD, ("untouched",)), Result("Hit", Tone.POOR)),
        opens_on="map",
        across="attackers",
    ),
)
