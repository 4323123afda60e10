"""Shows where a query matched. The text stays as it was written, and the marks are offsets beside it."""

import re
from collections.abc import Iterable, Iterator

from archive.db.interface import Term
from projections.indexes.tokenizer import WORD, Analyser, beginnings

SNIPPET_CHARACTERS = 200

Span = tuple[int, int]


class Marker:
    def __init__(self, terms: Iterable[Term]) -> None:
        terms = list(terms)
        self._whole = {each.text for each in terms if not each.prefix}
        self._prefixes = tuple(each.text for each in terms if each.prefix)
        self._beginnings = tuple(beginnings(each.text) for each in terms)
        self._sign = re.compile("|".join([r"[^\0-\x7f]", *map(re.escape, set(self._beginnings))]), re.I | re.ASCII)
        self._analyser = Analyser()

    def _candidates(self, text: str) -> Iterator[re.Match[str]]:
        """The words of each stretch between spaces that shows some sign of a match."""
        end = 0
        while self._beginnings and (sign := self._sign.search(text, end)):
            start, end = max(end, text.rfind(" ", end, sign.start())), text.find(" ", sign.end())
            end = len(text) if end < 0 else end
            yield from WORD.finditer(text, start, end)

    def spans(self, text: str) -> Iterator[Span]:
        for word in self._candidates(text):
            written = word[0]
            if written.lower().startswith(self._beginnings) or not written.isascii():
                for form in self._analyser[written]:
                    if form in self._whole or form.startswith(self._prefixes):
                        yield word.span()
                        break

    def snippet(self, texts: Iterable[str]) -> str:
        """A stretch around the first match; failing that, the start of the first text."""
        texts = list(texts)
        for text in texts:
            if found := next(self.spans(text), None):
                return _around(text, found[0])
        return _around(texts[0], 0) if texts else ""


def _around(text: str, index: int) -> str:
    start = max(0, min(index - SNIPPET_CHARACTERS // 3, len(text) - SNIPPET_CHARACTERS))
    end = start + SNIPPET_CHARACTERS
    if start:
        start = text.find(" ", start, index) + 1 or start
    if end < len(text):
        end = max(text.rfind(" ", index + 1, end), 0) or end
    return "…" * (start > 0) + text[start:end].strip() + "…" * (end < len(text))
