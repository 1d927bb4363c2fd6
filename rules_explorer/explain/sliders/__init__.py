"""A figure as a formula in the inputs themselves. Import this only when one is asked for."""
