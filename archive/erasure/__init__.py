"""What an erasure takes, and taking it."""
