"""People, their consent, and the gate."""
