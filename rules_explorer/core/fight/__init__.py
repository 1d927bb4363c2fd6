"""Whole fights, solved exactly. No game is in here: only states, choices and chances."""
