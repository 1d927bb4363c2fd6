"""The questions about plain dice."""
