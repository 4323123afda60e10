"""Keeping what happened: commands, the log, the vault and the two databases."""

import domain.old_paths  # noqa: F401
