"""The live parts of the lessons. Their prose is in notebooks/lessons."""
