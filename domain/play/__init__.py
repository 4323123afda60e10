"""What all games share: records, moves, retraction, and the ways in and out for people's words."""
