"""Sheets saved by GCS, the GURPS character editor."""
