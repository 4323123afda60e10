"""The pages on which the archive is read."""
