"""Players' own characters: GCS sheets and party files."""
