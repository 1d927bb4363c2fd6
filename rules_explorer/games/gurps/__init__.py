"""A GURPS campaign's Defense page."""

from rules_explorer.games.gurps import presets
from rules_explorer.games.gurps.left_out import ASKS, LEFT_OUT
from rules_explorer.games.gurps.outfit import OUTFIT
from rules_explorer.games.gurps.sheet import SHEET
from rules_explorer.rules import Game, Questions

QUESTIONS = Questions(
    __name__, "defense", "attack", "round", "duel", "protect", "riposte", "survival"
)

GAME = Game(
    "gurps",
    "GURPS",
    "The Defense page is from a campaign wiki for GURPS, Steve Jackson Games' system."
    " Base rules come from public play aids; the fourth edition setting is not the whole rulebook.",
    QUESTIONS,
    presets.HEROES,
    presets.FOES,
    nouns=presets.NOUNS,
    sheet=SHEET,
    outfit=OUTFIT,
    left_out=LEFT_OUT,
    asks=ASKS,
    replaceable=("dodge", "block", "parry", "your_attack"),
    handout=presets.handout,
    either_side=True,
)
