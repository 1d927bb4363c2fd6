"""Our games. Each imports `rules_explorer.rules` and nothing else of ours, as a user's does."""
