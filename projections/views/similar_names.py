"""Finding the names that resemble one, without scoring them all.

The score is high if most of one name is words that the other has too, or if few letters must be added and dropped to
make one into the other. Each way has a test that is far cheaper than the score, and that no similar name fails.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from domain.text.names import SIMILAR, unaccented

_SLACK = 100 - SIMILAR
"""By what percentage of their joint length two similar names may differ."""


def similar(name: str, among: Sequence[str]) -> list[int]:
    """A slip of the pen, words in another order, or one name inside the other. Those `among` are unaccented."""
    found = process.extract(unaccented(name), among, scorer=fuzz.token_set_ratio, score_cutoff=SIMILAR, limit=None)
    return sorted(place for _, _, place in found)


class _Shape(NamedTuple):
    words: frozenset[str]
    length: int
    needed: frozenset[str]
    """The words without any one of which most of it is no longer there."""

    @classmethod
    def of(cls, plain: str) -> "_Shape":
        words = frozenset(plain.split())
        length = len(" ".join(words))
        return cls(words, length, frozenset(w for w in words if (len(w) + 1) * (100 + _SLACK) > 2 * _SLACK * length))


class SimilarNames:
    """For many questions about one list. It answers as `similar` does."""

    def __init__(self, names: Iterable[str]) -> None:
        # Imported late: it is slow to load.
        import numpy

        self._numpy = numpy
        self._plain = [unaccented(name) for name in names]
        self._shapes = shapes = list(map(_Shape.of, self._plain))
        self._having: dict[str, list[int]] = defaultdict(list)
        self._needing: dict[str, list[int]] = defaultdict(list)
        for place, shape in enumerate(shapes):
            for word in shape.words:
                self._having[word].append(place)
        for place, shape in enumerate(shapes):
            for word in self._keys(shape):
                self._needing[word].append(place)
        self._bits: dict[tuple[str, int], int] = {}
        by_length = sorted(range(len(shapes)), key=lambda place: shapes[place].length)
        self._lengths = [shapes[place].length for place in by_length]
        self._places = numpy.array(by_length, numpy.intp)
        self._letters = numpy.array([self._letters_of(shapes[place]) for place in by_length], numpy.uint64)
        self._allowed: dict[int, numpy.ndarray] = {}

    def like(self, name: str) -> list[int]:
        shape = _Shape.of(unaccented(name))
        places = sorted({*self._sharing_words(shape), *self._sharing_letters(shape)})
        return [places[each] for each in similar(name, [self._plain[place] for place in places])]

    def _keys(self, shape: _Shape) -> Iterable[str]:
        """A name that holds most of this one has one of these words."""
        if not shape.needed:
            return shape.words
        return [min(shape.needed, key=lambda word: len(self._having.get(word, ())))]

    def _sharing_words(self, shape: _Shape) -> Iterator[int]:
        shapes = self._shapes
        for word in self._keys(shape):
            yield from (each for each in self._having.get(word, ()) if shape.needed <= shapes[each].words)
        for word in shape.words:
            yield from (each for each in self._needing.get(word, ()) if shapes[each].needed <= shape.words)

    def _sharing_letters(self, shape: _Shape) -> list[int]:
        numpy, length = self._numpy, shape.length
        start = bisect_left(self._lengths, length * SIMILAR // (100 + _SLACK))
        end = bisect_right(self._lengths, length * (100 + _SLACK) // SIMILAR)
        if length not in self._allowed:
            allowed = (numpy.array(self._lengths[start:end], numpy.intp) + length) * _SLACK // 100
            self._allowed[length] = allowed.clip(max=64).astype(numpy.uint8)
        differing = numpy.bitwise_count(self._letters[start:end] ^ numpy.uint64(self._letters_of(shape)))
        places: list[int] = self._places[start:end][differing <= self._allowed[length]].tolist()
        return places

    def _letters_of(self, shape: _Shape) -> int:
        """A bit for its first `a`, one for its second, and so on. Where letters share a bit, more names pass."""
        bits, letters, mask = self._bits, " ".join(shape.words), 0
        for letter in set(letters):
            for nth in range(letters.count(letter)):
                mask |= bits.setdefault((letter, nth), 1 << len(bits) % 64)
        return mask
