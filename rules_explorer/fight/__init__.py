"""A whole fight as a Markov decision process. No game is in here. See docs/fights.md."""
