"""The rules. Nothing here reads a file, a clock or a source of randomness."""

import domain.old_paths  # noqa: F401
