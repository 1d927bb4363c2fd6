"""A rule as a tree of rolls, with its scores and its words."""
