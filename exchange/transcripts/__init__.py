"""Timed transcripts in WebVTT, SRT or ELAN."""

from exchange.transcripts.reading import read_transcript

__all__ = ["read_transcript"]
