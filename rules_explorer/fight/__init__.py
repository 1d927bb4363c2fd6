"""Whole fights. No game is in here: only turns, conditions and two pools of points."""
