"""A fight's working: one position at a time, with its dice and its equation."""
