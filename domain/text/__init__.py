"""Wordings, names and periods."""
