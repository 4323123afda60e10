"""Python looks for cycles after every 700 new objects, which takes a seventh of the time of any long work."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL = gc.get_threshold()


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """It holds for the whole process. Of two works at once, the first to end also ends it for the other."""
    gc.set_threshold(100_000, 10, 10)
    try:
        yield
    finally:
        gc.set_threshold(*_USUAL)
