"""A long list that is kept compressed, so that a sheet takes about as much memory as its file."""

import pickle
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar, overload

T = TypeVar("T")
CHUNK = 500
PLAIN_BYTES = 50_000_000
"""So much is only pickled. Every pass over compressed rows is several times as slow."""


class Packed(Sequence[T]):
    """Quick to read in order. A slice shares the whole's chunks."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._chunks: list[bytes] = []
        self._open: tuple[int, list[T]] = -1, []
        count, size, rest = 0, 0, iter(items)
        while chunk := list(islice(rest, CHUNK)):
            self._open = len(self._chunks), chunk
            self._chunks.append(zlib.compress(pickle.dumps(chunk), int(size > PLAIN_BYTES)))
            count, size = count + len(chunk), size + len(self._chunks[-1])
        self._places = range(count)

    def __len__(self) -> int:
        return len(self._places)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __iter__(self) -> Iterator[T]:
        return map(self._at, self._places)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> "Packed[T]": ...

    def __getitem__(self, index: int | slice) -> "T | Packed[T]":
        if isinstance(index, int):
            return self._at(self._places[index])
        part: Packed[T] = Packed()
        part._chunks, part._open, part._places = self._chunks, self._open, self._places[index]
        return part

    def _at(self, place: int) -> T:
        number, offset = divmod(place, CHUNK)
        if self._open[0] != number:
            self._open = number, pickle.loads(zlib.decompress(self._chunks[number]))
        return self._open[1][offset]
