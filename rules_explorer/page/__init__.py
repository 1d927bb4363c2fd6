"""What the user has set up, and what the page shows for it. No Jupyter is in here."""
