"""The commands on recordings, photographs, transcripts and uploads."""
