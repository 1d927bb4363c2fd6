"""Exact odds and best choices for tabletop combat rules."""
