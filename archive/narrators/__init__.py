"""What narrators do for themselves."""
