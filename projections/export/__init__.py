"""What an export holds."""
