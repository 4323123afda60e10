"""Reads a spreadsheet of entries, as people really save it."""

from exchange.spreadsheets.reading import Column, read_columns, read_sheet

__all__ = ["Column", "read_columns", "read_sheet"]
