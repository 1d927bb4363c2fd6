"""A day of battles, played out with seeded dice from the tables that the solver reads."""
