"""Plain dice, with no game's rules."""

from rules_explorer.games.game import Game, Questions

QUESTIONS = Questions({"dice.compare": "compare"})
PLAIN_DICE = Game("dice", "Plain dice", "", QUESTIONS, heroes={}, foes={})
