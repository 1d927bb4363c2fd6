"""Several heroes' fights at once, where those who are free help the first who is not."""
