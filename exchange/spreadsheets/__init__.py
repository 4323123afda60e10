"""Reads a spreadsheet of entries, as people really save it."""

from exchange.spreadsheets.reading import Column, Outline, read_columns, read_outlines, read_sheet
from exchange.spreadsheets.untitled import Untitled

__all__ = ["Column", "Outline", "Untitled", "read_columns", "read_outlines", "read_sheet"]
