"""The optional combat rules of Kloane War Knights."""

from rules_explorer.games.kloane import presets
from rules_explorer.games.kloane.damage import the_other_way
from rules_explorer.games.kloane.left_out import LEFT_OUT
from rules_explorer.games.kloane.sheet import SHEET
from rules_explorer.rules import Game, Questions

QUESTIONS = Questions(
    __name__, "attack", "fumble", "outnumbered", "cleave", "two_fisted", "defend", "fight"
)

GAME = Game(
    "kloane",
    "Kloane War Knights",
    "Kloane War Knights is © 2013 Jonathan Becker and Running Beagle Games, for X-Plorers,"
    " © 2009 Dave Bezio and Grey Area Games.",
    QUESTIONS,
    presets.HEROES,
    presets.FOES,
    nouns=presets.NOUNS,
    sheet=SHEET,
    left_out=LEFT_OUT,
    implied=the_other_way,
    replaceable=("foes_attack", "your_attack"),
    handout=presets.handout,
)
