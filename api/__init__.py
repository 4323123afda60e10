"""The ways in: the command line and HTTP. No rules and no SQL."""

import domain.old_paths  # noqa: F401
