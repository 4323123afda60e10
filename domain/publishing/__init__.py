"""Seals, proofs and the archive's identity."""
