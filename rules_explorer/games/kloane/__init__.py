"""The optional combat rules of Kloane War Knights."""

from rules_explorer.games.game import Game
from rules_explorer.games.kloane import presets
from rules_explorer.games.kloane.questions import (
    attack,
    cleave,
    defend,
    fumble,
    outnumbered,
    two_fisted,
    whole_fight,
)

KLOANE = Game(
    "kloane",
    "Kloane War Knights",
    "Kloane War Knights is © 2013 Jonathan Becker and Running Beagle Games, for X-Plorers,"
    " © 2009 Dave Bezio and Grey Area Games.",
    tuple(
        each.CALCULATOR
        for each in (attack, fumble, outnumbered, cleave, two_fisted, defend, whole_fight)
    ),
    presets.HEROES,
    presets.FOES,
    handout=(
        (two_fisted.CALCULATOR, {f"Armor Class {ac}": {"foe_ac": ac} for ac in range(10, 25, 2)}),
        (cleave.CALCULATOR, presets.FOES),
        (outnumbered.CALCULATOR, presets.FOES),
        (whole_fight.CALCULATOR, presets.FOES),
    ),
)
