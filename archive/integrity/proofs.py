"""Takes the log's seal, and later proves that some of its events are under it."""

from collections.abc import Collection
from functools import partial
from typing import IO

from archive.archive import Archive
from archive.db.raw_rows import snapshot
from archive.storage.envelope import Recorded
from domain import streams
from domain.publishing.proofs import Subtree, subtrees_beside
from domain.publishing.seals import MerkleTree, leaf_hash


class Prover:
    """For the events of some streams, and of all people. The leaves' hashes wait in a file."""

    def __init__(self, archive: Archive, wanted: Collection[str], hashes: IO[bytes]) -> None:
        self._hashes = hashes
        self._leaves: dict[str, list[int]] = {}
        self._shown: set[int] = set()
        tree = MerkleTree()
        with snapshot(archive.database) as stored:
            for event in stored.events():
                if event.stream in wanted or streams.kind_of(event.stream) == "person":
                    self._leaves.setdefault(event.stream, []).append(tree.size)
                hashes.write(leaf_hash(event.stored))
                tree.add(event.stored)
        self.seal = tree.seal()

    def covers(self, recorded: Recorded) -> bool:
        return recorded.position <= len(self._leaves.get(recorded.stream, ()))

    def show(self, recorded: Recorded) -> int:
        """Take the event into the proof, and say which leaf it is."""
        leaf = self._leaves[recorded.stream][recorded.position - 1]
        self._shown.add(leaf)
        return leaf

    def proof(self) -> list[Subtree]:
        self._hashes.seek(0)
        return subtrees_beside(iter(partial(self._hashes.read, 32), b""), self.seal.size, self._shown)
