"""A GURPS campaign's Defense page."""

from rules_explorer.games.game import Game
from rules_explorer.games.gurps import presets
from rules_explorer.games.gurps.questions import attack, defense, protect, riposte, round, survival

GURPS = Game(
    "gurps",
    "GURPS",
    "The Defense page is from a campaign wiki for GURPS, Steve Jackson Games' system."
    " Base rules come from public play aids; the fourth edition setting is not the whole rulebook.",
    tuple(each.CALCULATOR for each in (defense, attack, round, protect, riposte, survival)),
    presets.HEROES,
    presets.FOES,
    handout=(
        (defense.CALCULATOR, presets.BLOWS),
        (attack.CALCULATOR, presets.FOES),
        (round.CALCULATOR, {f"{n} attackers of skill 14": {"attackers": n} for n in (2, 3, 4)}),
        (protect.CALCULATOR, {f"Friend's defense {n}": {"friend_defense": n} for n in (6, 9, 12)}),
    ),
)
