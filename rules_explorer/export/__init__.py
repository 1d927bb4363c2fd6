"""What leaves the page: handouts, terminal text, CSV and pictures."""
