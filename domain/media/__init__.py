"""Recordings, photographs and transcripts."""

from domain.old_paths import forward_old_names

forward_old_names(__name__)
