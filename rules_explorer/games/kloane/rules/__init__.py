"""Each rule as a tree of rolls, with its words beside it."""
