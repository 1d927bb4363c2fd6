"""One hit in the middle of a fight: which way of taking it wins most often?"""

from rules_explorer.games.one_ring import fight, mid_fight
from rules_explorer.games.one_ring.mid_fight import MidFight, take_and_fight_on
from rules_explorer.games.one_ring.questions import hit
from rules_explorer.games.one_ring.questions.choice_advice import advise, tell
from rules_explorer.games.one_ring.questions.wording import relabeled
from rules_explorer.games.one_ring.rules import blow, ways
from rules_explorer.games.one_ring.rules.dice import ROLL_NOTE
from rules_explorer.games.one_ring.rules.ways import played_under
from rules_explorer.rules import Advisor, Aim, Chance, FightCalculator, Form, Pictures, Voice

CALCULATOR = FightCalculator[MidFight](
    "one_ring.choice",
    "I have been hit. What wins the fight?",
    inputs=Form(MidFight),
    main_inputs=("endurance", "athletics", "armor", "loss", "foes", "pierces", "rules"),
    at_hand=("loss", "foes", "pierces", "wounded"),
    options=hit.an_option_for_each_way(take_and_fight_on),
    option_for=hit.for_an_added_way(take_and_fight_on),
    plays=lambda facts: played_under(facts.rule_set.name, "foes_attack", "your_attack"),
    figures=(
        Chance("win", "Win the fight"),
        *hit.FIGURES,
        Chance("wounded", "Wounded", better="lower"),
        hit.SPENDS_HOPE,
    ),
    aims=(Aim("win", "win the fight", ("win", "off_balance", "armor_breaks", "loss")),),
    notes=(mid_fight.NOTE, *fight.NOTES, *ways.NOTES, *blow.NOTES, ROLL_NOTE),
    voice=Voice(tell, relabeled=lambda facts: relabeled(facts.combat.hit_dials)),
    pictures=Pictures(hit.RESULTS, across="endurance", labeled_with="win"),
    advisor=Advisor(advise),
)
