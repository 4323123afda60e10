"""Transcripts with times: documents, plain text, tables, subtitles, ELAN and OHMS."""

from exchange.transcripts.reading import read_transcript

__all__ = ["read_transcript"]
