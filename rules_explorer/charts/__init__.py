"""Altair charts. Each spec is built once, and only its named data changes."""
