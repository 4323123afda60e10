"""Reading games, people, recordings and worlds."""
