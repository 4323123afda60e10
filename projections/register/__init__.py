"""Searching and reading the Register."""
