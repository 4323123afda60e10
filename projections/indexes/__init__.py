"""What writes the tables, and who may see their rows."""
