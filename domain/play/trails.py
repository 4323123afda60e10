"""A sequence that grows from state to state. A game keeps all its states, so they share a long one's items."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from domain.values import T

_COPIED = 50


def appended(items: Sequence[T], item: T) -> Sequence[T]:
    """A plain tuple, at any length that play reaches without an `adjust`."""
    if not isinstance(items, _Trail):
        return (*items, item) if len(items) < _COPIED else _Trail(items, (item,))
    return _Trail(items.before, (*items.last, item)) if len(items.last) < _COPIED else _Trail(items, (item,))


class _Trail(Sequence[T]):
    def __init__(self, before: Sequence[T], last: tuple[T, ...]) -> None:
        self.before, self.last, self._length = before, last, len(before) + len(last)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        parts: list[Sequence[T]] = [self]
        while isinstance(part := parts[-1], _Trail):
            parts[-1:] = part.last, part.before
        return chain.from_iterable(reversed(parts))

    def __getitem__(self, index: Any) -> Any:
        return self.last[-1] if index == -1 else tuple(self)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))
