"""Plain dice, with no game's rules."""

from rules_explorer.rules import Game, Questions

QUESTIONS = Questions(__name__, {"dice.compare": "compare"})
GAME = Game("dice", "Plain dice", "", QUESTIONS, heroes={}, foes={})
