"""What outsiders are told of the archive, and what went out to them."""
