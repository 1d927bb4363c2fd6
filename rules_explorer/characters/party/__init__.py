"""Party files: a table of characters, as CSV or a workbook."""
