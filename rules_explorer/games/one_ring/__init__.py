"""The One Ring, first edition, with the Alternative Knockback house rules."""

from rules_explorer.games.game import Game
from rules_explorer.games.one_ring import presets
from rules_explorer.games.one_ring.questions import attack, hit, roll, whole_fight

ONE_RING = Game(
    "one_ring",
    "The One Ring",
    "Alternative Knockback is by Michebugio (Cubicle 7 forum, 2014), who credits zedturtle,"
    " tomfish and Woodclaw. The base rules are those of the first edition, from public play aids.",
    (hit.CALCULATOR, attack.CALCULATOR, whole_fight.CALCULATOR, roll.CALCULATOR),
    presets.HEROES,
    presets.FOES,
    handout=(
        (hit.CALCULATOR, presets.HITS),
        (attack.CALCULATOR, presets.STANCES),
        (whole_fight.CALCULATOR, presets.FOES),
    ),
)
