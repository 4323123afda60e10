"""When each word of a cue is heard. They lie in the vault: the lengths of somebody's words tell of the words."""

from collections.abc import Iterable
from typing import NamedTuple


class TimedWord(NamedTuple):
    start: int
    end: int
    """Characters of the cue's text."""
    start_ms: int
    end_ms: int
    confidence: int
    """From 0 to 100."""


def written(words: Iterable[TimedWord]) -> str:
    return " ".join(",".join(map(str, word)) for word in words)


def read(value: str) -> list[TimedWord]:
    return [TimedWord(*map(int, word.split(","))) for word in value.split()]
