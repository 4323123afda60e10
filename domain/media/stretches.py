"""Parts of a recording, by their times."""

from collections.abc import Iterable

Stretch = tuple[int, int]
"""From one millisecond up to another."""


def joined(stretches: Iterable[Stretch]) -> tuple[Stretch, ...]:
    """The same times in order, with none that overlap or touch."""
    found: list[Stretch] = []
    for start, end in sorted(stretches):
        if found and start <= found[-1][1]:
            found[-1] = found[-1][0], max(end, found[-1][1])
        elif start < end:
            found.append((start, end))
    return tuple(found)
