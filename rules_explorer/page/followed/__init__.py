"""A fight as a player follows it at the table: what happened, and the state that comes of it."""
