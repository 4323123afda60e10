"""What a published site holds, and what of that has since been closed."""
