"""Sweeps, maps and comparisons, as plain rows that a tab, a file or a function can show."""
