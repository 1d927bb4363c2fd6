"""The rounded pass, on NumPy. Import it only when a fight is to be solved this way."""
