"""One proof that many events are among those sealed: the roots of the subtrees that hold none of them."""

from collections.abc import Container, Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from domain.publishing.seals import Seal, node_hash


class Subtree(NamedTuple):
    """The leaves from `start` up to but without `end`, and their Merkle root."""

    start: int
    end: int
    root: bytes


def subtrees_beside(leaves: Iterable[bytes], size: int, shown: Container[int]) -> list[Subtree]:
    """The largest subtrees without a shown leaf, in order. `leaves` are the hashes of all `size` leaves."""
    hashes, beside = iter(leaves), list[Subtree]()

    def walk(start: int, end: int) -> bool:
        """Whether it holds no shown leaf. It is then the last of `beside`."""
        if end - start == 1:
            leaf = next(hashes)
            if start not in shown:
                beside.append(Subtree(start, end, leaf))
            return start not in shown
        middle = _middle(start, end)
        if hidden := all([walk(start, middle), walk(middle, end)]):
            right, left = beside.pop(), beside.pop()
            beside.append(Subtree(start, end, node_hash(left.root, right.root)))
        return hidden

    if size:
        walk(0, size)
    return beside


def seal_from(pieces: Iterable[Subtree], size: int) -> Seal | None:
    """The seal that leaves and subtrees give together; None unless they make up the tree with no gap or overlap."""
    waiting: Iterator[Subtree] = iter(sorted(pieces))
    piece = next(waiting, None)

    def root(start: int, end: int) -> bytes | None:
        nonlocal piece
        if piece is None or piece.start != start or not start < piece.end <= end:
            return None
        if piece.end == end:
            found, piece = piece.root, next(waiting, None)
            return found
        middle = _middle(start, end)
        left = root(start, middle)
        right = left and root(middle, end)
        return node_hash(left, right) if left and right else None

    found = root(0, size) if size else sha256().digest()
    return Seal(size, found) if found and piece is None else None


def _middle(start: int, end: int) -> int:
    """RFC 9162 splits after the largest power of two that leaves something on the right."""
    return start + (1 << (end - start - 1).bit_length() - 1)
