"""A seal: the size and the Merkle root (RFC 9162) of the log's events, in order."""

import re
from hashlib import sha256
from typing import NamedTuple

from domain.errors import Malformed
from domain.text.messages import _

_WRITTEN = re.compile(r"custode1:([0-9]{1,15}):([0-9a-f]{64})")


class Seal(NamedTuple):
    size: int
    root: bytes

    def __str__(self) -> str:
        return f"custode1:{self.size}:{self.root.hex()}"

    @classmethod
    def read(cls, typed: str) -> "Seal":
        """As copied from the minutes: in any case, and broken by any spaces."""
        if found := _WRITTEN.fullmatch("".join(typed.lower().split())):
            return cls(int(found[1]), bytes.fromhex(found[2]))
        raise Malformed(_("A seal is `custode1:`, a number of events, a colon, and 64 digits and letters from a to f."))


class MerkleTree:
    """Keeps only the roots of its complete subtrees, so it needs no memory to speak of."""

    def __init__(self) -> None:
        self.size = 0
        self._roots: list[bytes] = []

    def add(self, leaf: bytes) -> None:
        root, self.size = leaf_hash(leaf), self.size + 1
        completed = self.size
        while completed % 2 == 0:
            root, completed = node_hash(self._roots.pop(), root), completed // 2
        self._roots.append(root)

    def seal(self) -> Seal:
        root = self._roots[-1] if self._roots else sha256().digest()
        for left in reversed(self._roots[:-1]):
            root = node_hash(left, root)
        return Seal(self.size, root)


def leaf_hash(leaf: bytes) -> bytes:
    return sha256(b"\x00" + leaf).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()
