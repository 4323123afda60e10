"""What the log means, for reading. Every query takes a viewer."""

import domain.old_paths  # noqa: F401
