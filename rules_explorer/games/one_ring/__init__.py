"""The One Ring, first edition, with the Alternative Knockback house rules."""

from rules_explorer.games.one_ring import presets
from rules_explorer.games.one_ring.left_out import LEFT_OUT
from rules_explorer.games.one_ring.outfit import OUTFIT
from rules_explorer.games.one_ring.sheet import SHEET
from rules_explorer.rules import Game, Questions

QUESTIONS = Questions(__name__, "choice", "hit", "attack", "fight", "roll")

GAME = Game(
    "one_ring",
    "The One Ring",
    "Alternative Knockback is by Michebugio (Cubicle 7 forum, 2014), who credits zedturtle,"
    " tomfish and Woodclaw. The base rules are those of the first edition, from public play aids.",
    QUESTIONS,
    presets.HEROES,
    presets.FOES,
    nouns=presets.NOUNS,
    sheet=SHEET,
    outfit=OUTFIT,
    left_out=LEFT_OUT,
    replaceable=("knockback", "absorb", "foes_attack", "your_attack"),
    handout=presets.handout,
)
