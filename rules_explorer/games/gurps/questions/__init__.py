"""One calculator a file: its facts, options and figures, and how its verdict is worded."""
