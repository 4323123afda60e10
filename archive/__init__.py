"""Keeping what happened: commands, the log, the vault and the two databases."""
