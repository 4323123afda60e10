"""A machine's drafts of a transcript: asking for one, its hints, storing it, and letting it out."""
