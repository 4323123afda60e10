"""Follows the volunteers' guide in a browser."""
