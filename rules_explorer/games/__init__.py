"""The games. Each rule has one file, with its notes on where it comes from."""
