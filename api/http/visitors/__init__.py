"""What keeps those who are not signed in from delaying a table, or one another."""
