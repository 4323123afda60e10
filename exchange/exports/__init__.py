"""An export from the question to the last byte, in any format."""
