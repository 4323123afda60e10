"""Reads a spreadsheet of entries, as people really save it."""

from exchange.spreadsheets.reading import read_sheet

__all__ = ["read_sheet"]
