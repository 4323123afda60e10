"""Slow work, done in the background. What is still to do can always be worked out again from the log."""
