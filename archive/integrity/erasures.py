"""What an archive has erased, in ids alone, as a restore must know it."""

from collections import defaultdict
from typing import NamedTuple

from domain.media.stretches import CutConfirmed, StretchErased
from domain.values import Id, Words

ErasedStretch = tuple[Id, StretchErased | CutConfirmed]
"""With its recording."""


class Erasures(NamedTuple):
    people: frozenset[Id] = frozenset()
    words: frozenset[Words] = frozenset()
    stretches: frozenset[ErasedStretch] = frozenset()
    replaced: frozenset[tuple[Words, Words]] = frozenset()
    """Each original from which a stretch was cut, and the file that took its place."""

    def plus(self, other: "Erasures") -> "Erasures":
        return Erasures(
            self.people | other.people,
            self.words | other.words,
            self.stretches | other.stretches,
            self.replaced | other.replaced,
        )

    def only_replaced(self) -> set[Words]:
        """The erased originals whose recordings live on. A backup that holds one keeps it, to be cut again."""
        earlier = defaultdict[Words, set[Words]](set)
        for old, new in self.replaced:
            earlier[new].add(old)
        spared = {old for old, _new in self.replaced}
        lost = [each for each in earlier if each in self.words and each not in spared]
        for file in lost:
            lost += earlier[file] & spared
            spared -= earlier[file]
        return spared
