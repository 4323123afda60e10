"""Has the model write each window, and guards against its habits: it invents, loops, skips, and echoes its hints.

A window that loops is recognised again in halves, and so are any three seconds of voice that got no words. A hint is
kept only if something like it was heard without it. Subtitlers' credits are dropped.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path

from exchange.speech.cues import Word
from exchange.speech.hints import Hints
from exchange.speech.models import Model
from exchange.speech.whisper import Heard, Whisper, Writing
from exchange.speech.windows import Window

_AT_ONCE = 3
_REPEATS, _LOOP_TOKENS = 4, 16
_SHORTEST_HALVED_MS = 8000
_SKIPPED_MS = 3000
_CREDIT = re.compile(r"(?i)\s*(sottotitol|sous-titr|untertitel|subt[ií]t|legendas).{0,80}(amara\.org|qtss|zdf).{0,20}")
"""The models learnt from subtitles, and write their credits where they hear nothing."""


class Recogniser:
    def __init__(self, folder: Path, model: Model, language: str, hints: Sequence[str]) -> None:
        self._whisper = Whisper(folder, model, language)
        self._hints = Hints(hints, self._whisper.count_tokens)

    def read(self, windows: Iterable[Window]) -> Iterator[tuple[Window, list[Word]]]:
        left = iter(windows)
        while heard := [self._whisper.hear(each) for each in islice(left, _AT_ONCE)]:
            for each, writing in zip(heard, self._whisper.write(heard, self._hints.prompt), strict=True):
                words = self._words(each, writing)
                if (rest := skipped(each.window, words)).utterances and words:
                    words += self._again(rest)
                yield each.window, in_order(words)

    def _words(self, heard: Heard, writing: Writing) -> list[Word]:
        if self._hints.may_be_echoed(writing.text) or (self._hints.prompt and is_invented(writing)):
            (unprompted,) = self._whisper.write([heard])
            if is_invented(writing) or not self._hints.only_respell(unprompted.text, writing.text):
                writing = unprompted
        if (loop := where_it_loops(writing.tokens)) is not None:
            # A real refrain survives this, since each half holds less of it.
            if heard.window.length_ms >= _SHORTEST_HALVED_MS:
                return [word for half in heard.window.halves() for word in self._again(half)]
            writing = writing._replace(tokens=writing.tokens[:loop])
        return [] if is_invented(writing) else self._whisper.time(heard, writing)

    def _again(self, window: Window) -> list[Word]:
        heard = self._whisper.hear(window)
        return self._words(heard, *self._whisper.write([heard], self._hints.prompt))


def is_invented(writing: Writing) -> bool:
    is_doubted = writing.no_speech > 0.6 and writing.likelihood < -1
    return is_doubted or not writing.text.strip() or bool(_CREDIT.fullmatch(writing.text))


def where_it_loops(tokens: Sequence[int]) -> int | None:
    """The end of the first turn of a phrase that comes again and again."""
    for start in range(len(tokens)):
        for length in range(1, (len(tokens) - start) // _REPEATS + 1):
            span = max(_REPEATS * length, _LOOP_TOKENS)
            if (
                start + span <= len(tokens)
                and tokens[start : start + span - length] == tokens[start + length : start + span]
            ):
                return start + length
    return None


def skipped(window: Window, words: Sequence[Word]) -> Window:
    """The long runs of voice for which there are no words."""
    edges = [(0, 0), *((each.start_ms, each.end_ms) for each in words), (window.end_ms, window.end_ms)]
    gaps = (window.between(before[1], after[0]) for before, after in pairwise(edges) if before[1] < after[0])
    return Window([each for gap in gaps if gap.length_ms >= _SKIPPED_MS for each in gap.utterances])


def in_order(words: Sequence[Word]) -> list[Word]:
    """None begins before the one before it has ended."""
    ordered: list[Word] = []
    for word in sorted(words, key=lambda each: each.start_ms):
        start = max(word.start_ms, ordered[-1].end_ms if ordered else 0)
        ordered.append(word._replace(start_ms=start, end_ms=max(start, word.end_ms)))
    return ordered
