"""What an audit remembers of every stream and every reference to the vault, packed to save memory."""

from collections import defaultdict
from collections.abc import Iterator
from struct import Struct

from archive.storage.envelope import Head
from domain.values import VAULT, Words

MOST_USERS = 10
_SHELVES = 4096
_USE = Struct("=32sI?")
"""A value's hash, the number of a stream that refers to it, and whether the vault was seen to hold it."""


class Sightings:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._streams: list[str] = []
        self._positions: list[int] = []
        self._digests = bytearray()
        self._uses: defaultdict[int, bytearray] = defaultdict(bytearray)

    def __contains__(self, stream: str) -> bool:
        return stream in self._numbers

    def head(self, stream: str) -> Head:
        if (number := self._numbers.get(stream)) is None:
            return Head(stream)
        return Head(stream, self._positions[number], self._digests[32 * number : 32 * number + 32].hex())

    def advance(self, stream: str, position: int, digest: bytes) -> None:
        if (number := self._numbers.setdefault(stream, len(self._streams))) == len(self._streams):
            self._streams.append(stream)
            self._positions.append(0)
        self._positions[number] = position
        self._digests[32 * number : 32 * number + 32] = digest

    def refer(self, stream: str, words: Words) -> None:
        """The stream must have advanced."""
        if stream not in (users := self.users(words)) and len(users) < MOST_USERS:
            self._uses[_shelf(words)] += _USE.pack(_digest(words), self._numbers[stream], False)

    def users(self, words: Words, *, held: bool = False) -> list[str]:
        """The first streams that refer to a value. With `held`, the value is no longer among the `missing`."""
        digest, users = _digest(words), []
        uses = self._uses.get(_shelf(words), bytearray())
        at = uses.find(digest) if digest else -1
        while at >= 0:
            if at % _USE.size == 0:
                users.append(self._streams[_USE.unpack_from(uses, at)[1]])
                uses[at + _USE.size - 1] |= held
            at = uses.find(digest, at + 1)
        return users

    def missing(self) -> Iterator[Words]:
        uses = (use for shelf in self._uses.values() for use in _USE.iter_unpack(shelf))
        return (VAULT + digest.hex() for digest, _, held in uses if not held)


def _shelf(words: Words) -> int:
    """By Python's own hash, which differs in each process, so that no crafted backup can crowd one shelf."""
    return hash(words) % _SHELVES


def _digest(words: Words) -> bytes:
    """Empty unless it is written exactly as an event would write it."""
    try:
        digest = bytes.fromhex(words.removeprefix(VAULT))
    except ValueError:
        return b""
    return digest if len(digest) == 32 and VAULT + digest.hex() == words else b""
