"""Exact distributions of dice, and the notation that players type."""
