"""The deposit that anyone can verify."""
