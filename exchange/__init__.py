"""Files in and out: a module for each format."""

import domain.old_paths  # noqa: F401
