"""An export from the question to the last byte, in any format."""

from domain.old_paths import forward_old_names

forward_old_names(__name__)
