"""Streams, folded into what a command decides by."""
