"""Evidence is judged by its game's fold, and then read by the same."""

from functools import lru_cache

from archive.storage.envelope import Recorded
from domain.games import play_after
from domain.play.history import Play


@lru_cache(maxsize=2)
def play_of(history: tuple[Recorded, ...]) -> Play:
    """Remembered only for the very same objects. A fold holds references, and no words."""
    return play_after(None, history)
