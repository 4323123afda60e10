"""Reading and writing files safely, whatever their format."""

from domain.old_paths import forward_old_names

forward_old_names(__name__)
