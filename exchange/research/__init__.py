"""The formats for researchers. Each is written from a `Material` alone, and so holds only what the gate disclosed."""
