"""Plain dice, with no game's rules."""

from rules_explorer.rules import Game, Questions

QUESTIONS = Questions(__name__, "compare")
GAME = Game("dice", "Plain dice", "", QUESTIONS, heroes={}, foes={})
