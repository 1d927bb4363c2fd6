"""The exact pass, in whole numbers of any length. It needs only the standard library."""
