"""How much Custode takes in. Each limit lies well above real use."""

RECORD_BYTES = 20_000_000
STRANGERS_BYTES = 1_000_000
"""The longest request from somebody who is not signed in."""
NESTING = 16
JSON_VALUES = 1_000_000
JSON_CONTAINERS = 200_000
"""Lists and objects."""
JSON_NAMES = 50_000
"""Of fields, each counted once."""
MOVES = 20_000
TEXT_CHARACTERS = 100_000
NAME_CHARACTERS = 200
PLAYERS = 60
LIST_ITEMS = 100
ELEMENTS = 1_000
"""The most that one world remembers at a time."""
BLUNTINGS = 100
"""Of one sentence. Each state repeats its wordings, and only Sparks from an `adjust` can pay for half as many."""
VISITORS_REPLAY_BYTES = 10_000_000
QUERY_CHARACTERS = 1_000
PAGE_ITEMS = 10_000
COUNT = 1_000_000_000
"""The most Seeds, Sparks, Grams or yuan that a move may name."""
SHEET_BYTES = 200_000_000
SHEET_ROWS = 500_000
CUES = 100_000
CUES_SAVED_AT_ONCE = 5_000
MEDIA_BYTES = 20_000_000_000
SEAT_RECORDING_BYTES = 50_000_000
SEAT_RECORDINGS = 100
"""The most that one player's phone adds to one game."""
SORTED_AT_ONCE = 1_000
