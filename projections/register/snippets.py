"""Shows where a query matched. The text stays as it was written, and the marks are offsets beside it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from archive.db.interface import Term
from projections.indexes.speech_marks import MARKS, marked_words, readings
from projections.indexes.tokenizer import WORD, Analyser, beginnings, plain_words

SNIPPET_CHARACTERS = 200
_UNPLAIN = re.compile(f"[?{MARKS}]")
_SKETCH = bytes(0 if _UNPLAIN.match(chr(code)) else code for code in range(256)).lower()

Span = tuple[int, int]


class Marker:
    def __init__(self, terms: Iterable[Term], phrases: Sequence[Sequence[str]] = ()) -> None:
        """The plain words of `phrases` are marked only where they stand together."""
        terms = list(terms)
        self._phrases = list(map(list, phrases))
        self._in_phrases = Marker(Term(word) for each in phrases for word in each) if phrases else None
        self._whole = {each.text for each in terms if not each.prefix}
        self._prefixes = tuple(each.text for each in terms if each.prefix)
        self._beginnings = tuple(beginnings(each.text) for each in terms)
        self._sign = re.compile(b"|".join([b"\0", *(re.escape(_sketch(each)) for each in set(self._beginnings))]))
        self._analyser = Analyser()

    def _candidates(self, text: str) -> Iterator[Span]:
        """Each stretch between spaces that shows some sign of a match."""
        sketch, end = _sketch(text), 0
        while self._beginnings and (sign := self._sign.search(sketch, end)):
            start, end = max(end, text.rfind(" ", end, sign.start())), text.find(" ", sign.end())
            end = len(text) if end < 0 else end
            yield start, end

    def _matches(self, written: str) -> bool:
        if written.isascii() and not written.lower().startswith(self._beginnings):
            return False
        bare, stem = self._analyser[written]
        return (
            bare in self._whole
            or stem in self._whole
            or bare.startswith(self._prefixes)
            or stem.startswith(self._prefixes)
        )

    def spans(self, text: str) -> Iterator[Span]:
        if self._in_phrases:
            return iter(_outermost([*self._words(text), *self._together(text, list(self._in_phrases.spans(text)))]))
        return self._words(text) if self._beginnings and self._sign.search(_sketch(text)) else iter(())

    def _together(self, text: str, spans: Sequence[Span]) -> Iterator[Span]:
        forms = [{"".join(plain_words(each)) for each in readings(text[start:end])} for start, end in spans]
        for phrase in self._phrases:
            for first in (at for at in range(len(spans) - len(phrase) + 1) if phrase[0] in forms[at]):
                if all(word in forms[at] for at, word in enumerate(phrase, first)):
                    stretch = spans[first : first + len(phrase)]
                    if phrase in map(plain_words, readings(text[stretch[0][0] : stretch[-1][1]])):
                        yield from stretch

    def _words(self, text: str) -> Iterator[Span]:
        for stretch in self._candidates(text):
            spans = [word.span() for word in WORD.finditer(text, *stretch) if self._matches(word[0])]
            if marked := marked_words(text, *stretch):
                spans = _outermost([*spans, *(span for span, word in marked if self._matches(word))])
            yield from spans

    def snippet(self, texts: Iterable[str]) -> str:
        """A stretch around the first match; failing that, the start of the first text."""
        texts = list(texts)
        for text in texts:
            if found := next(self.spans(text), None):
                return _around(text, found[0])
        return _around(texts[0], 0) if texts else ""

    def snippet_across(self, cues: Sequence[str]) -> str | None:
        """From the matches that end the first cue to those that begin the last, if both have some."""
        text, most = " ".join(cues), len(self._beginnings) + sum(map(len, self._phrases))
        spans, first_ends, last_starts = list(self.spans(text)), len(cues[0]), len(text) - len(cues[-1])
        before = [start for start, end in spans if end <= first_ends][-most:]
        after = [end for start, end in spans if start >= last_starts][:most]
        if not (before and after):
            return None
        start = min(each for each in before if each >= before[-1] - SNIPPET_CHARACTERS)
        return _around(text, start, max(each for each in after if each <= after[0] + SNIPPET_CHARACTERS))


def _sketch(text: str) -> bytes:
    """A byte for each character, in lower case. What may hide how a word begins, as an accent or a mark, is a zero."""
    return text.encode("ascii", "replace").translate(_SKETCH)


def _outermost(spans: Iterable[Span]) -> list[Span]:
    kept: list[Span] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or start >= kept[-1][1]:
            kept.append((start, end))
    return kept


def _around(text: str, index: int, until: int = 0) -> str:
    start = max(0, min(index - SNIPPET_CHARACTERS // 3, len(text) - SNIPPET_CHARACTERS))
    end = max(start + SNIPPET_CHARACTERS, until + 1)
    if start:
        start = text.find(" ", start, index) + 1 or start
    if end < len(text):
        end = max(text.rfind(" ", max(index + 1, until), end), 0) or end
    return "…" * (start > 0) + text[start:end].strip() + "…" * (end < len(text))
