"""The commands that store games and moves."""

from domain.old_paths import forward_old_names

forward_old_names(__name__)
