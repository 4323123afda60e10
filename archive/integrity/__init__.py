"""Verifying, sealing and restoring the archive."""
