"""Recordings, photographs and transcripts."""
