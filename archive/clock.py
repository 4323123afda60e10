"""The machine's clock, and the signs that it is wrong."""

from datetime import timedelta

SLACK = timedelta(minutes=2)
"""By this much, the clocks of two servers may differ."""
