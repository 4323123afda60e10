"""The commands on people and their consent."""

from domain.old_paths import forward_old_names

forward_old_names(__name__)
