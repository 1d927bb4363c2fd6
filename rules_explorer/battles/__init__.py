"""The whole party's battle: its lineup, its odds and verdict, and the searches for a better one."""
