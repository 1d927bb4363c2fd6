"""The optional combat rules of Kloane War Knights."""

from rules_explorer.games.game import Game
from rules_explorer.games.kloane import (
    attack,
    cleave,
    defend,
    fight,
    fumble,
    outnumbered,
    presets,
    two_fisted,
)

KLOANE = Game(
    "kloane",
    "Kloane War Knights",
    "Kloane War Knights is © 2013 Jonathan Becker and Running Beagle Games, for X-Plorers,"
    " © 2009 Dave Bezio and Grey Area Games.",
    tuple(
        rule.CALCULATOR for rule in (attack, fumble, outnumbered, cleave, two_fisted, defend, fight)
    ),
    presets.HEROES,
    presets.FOES,
    handout=(
        (two_fisted.CALCULATOR, {f"Armor Class {ac}": {"foe_ac": ac} for ac in range(10, 25, 2)}),
        (cleave.CALCULATOR, presets.FOES),
        (outnumbered.CALCULATOR, presets.FOES),
        (fight.CALCULATOR, presets.FOES),
    ),
)
