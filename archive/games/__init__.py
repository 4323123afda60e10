"""The commands that store games and moves."""
