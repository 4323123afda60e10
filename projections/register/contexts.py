"""Cuts a keyword and the words on its two sides out of texts as they were written."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from projections.indexes.speech_marks import traced
from projections.indexes.tokenizer import WORD, plain
from projections.register.occurrences import CONTEXT_WORDS

LONGEST_SIDE = 300
"""In characters, however long its words and whatever stands between them."""
_ASCII_WORD = re.compile("[A-Za-z0-9]+")
_SPACES = re.compile(r"\s+")


class Piece(NamedTuple):
    """A text, or one cue's share of what a speaker said."""

    text: str
    reading: int
    checked: bool


class Context(NamedTuple):
    left: str
    keyword: str
    right: str
    checked: bool


class _Words(NamedTuple):
    reading: str
    origins: Sequence[int]
    spans: list[tuple[int, int]]


class Cutter:
    """It remembers where the words of a text stand, so it lives for one page and keeps no erased word."""

    def __init__(self) -> None:
        self._words = lru_cache(maxsize=None)(_words)

    def cut(
        self, before: Piece | None, own: Sequence[Piece], after: Piece | None, start: int, keyword: Sequence[str]
    ) -> Context | None:
        """None unless `keyword` stands at `start` among the words of `own`."""
        end = start + len(keyword)
        pieces, count = list(own), sum(len(self._words(each).spans) for each in own)
        if end > count:
            return None
        if after and count - end < CONTEXT_WORDS:
            pieces.append(after)
            count += len(self._words(after).spans)
        if before and start < CONTEXT_WORDS:
            pieces.insert(0, before)
            start, end, count = (each + len(self._words(before).spans) for each in (start, end, count))
        found = [self._word(pieces, each) for each in range(start, end)]
        if [plain(word) for _start, _end, word in found] != list(keyword):
            return None
        text = " ".join(each.text for each in pieces)
        opens, closes = found[0][0], found[-1][1]
        first = self._word(pieces, start - CONTEXT_WORDS)[0] if start > CONTEXT_WORDS else 0
        last = self._word(pieces, end + CONTEXT_WORDS - 1)[1] if count - end > CONTEXT_WORDS else len(text)
        first, last = max(first, opens - LONGEST_SIDE), min(last, closes + LONGEST_SIDE)
        left, middle, right = (
            _SPACES.sub(" ", each) for each in (text[first:opens], text[opens:closes], text[closes:last])
        )
        return Context(left.lstrip(), middle, right.rstrip(), all(each.checked for each in pieces))

    def _word(self, pieces: Sequence[Piece], number: int) -> tuple[int, int, str]:
        """From where to where it stands in the pieces, joined by spaces; and the word without its marks."""
        offset = 0
        for piece in pieces:
            reading, origins, spans = self._words(piece)
            if number < len(spans):
                break
            number, offset = number - len(spans), offset + len(piece.text) + 1
        start, end = spans[number]
        return offset + origins[start], offset + origins[end - 1] + 1, reading[start:end]


def _words(piece: Piece) -> _Words:
    """Those that the index has."""
    reading, origins = traced(piece.text, piece.reading)
    kept = _ASCII_WORD.finditer(reading)
    if not reading.isascii():
        kept = (word for word in WORD.finditer(reading) if word[0].isascii() or plain(word[0]))
    return _Words(reading, origins, list(map(re.Match.span, kept)))
