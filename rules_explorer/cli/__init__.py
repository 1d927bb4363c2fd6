"""The rules-explorer command."""
