"""Entries and tellings."""
