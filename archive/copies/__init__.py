"""Copies for browsers and for those who may not have the original: which there should be, and keeping them."""
