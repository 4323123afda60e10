"""Catching tables up with the log, and rebuilding them. It knows no subject."""
