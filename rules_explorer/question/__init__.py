"""A question: its inputs, options and figures, and the odds and verdict that answer it."""
