"""The marks that linguists write inside and between words (Jefferson, CHAT, KIParla), as in `ca::[sa` or `ca(h)sa`.

Nothing tells `ca:sa` from `nota:casa`, so a text is read both ways: as it is written, and without the marks.
"""

import re
from collections.abc import Sequence

_WITHIN = r":\[\]⌈⌉⌊⌋<>‹›°º◉↑↓⇗↗→↘⇘∆∇▔▁£#^*☺⁎⁇§≠"
_BETWEEN = "=≈≋_+"
"""Most often these join two words, of which each may have marks of its own."""
MARKS = f"{_WITHIN}{_BETWEEN}()"
"""For a regular expression's class of characters."""
_LETTER = r"(?:[^\W\d_º]|[\u0300-\u036f])"
_LAUGH = r"\([hH]+\)"


def _marked_word(marks: str) -> re.Pattern[str]:
    mark = rf"{_LAUGH}|[{marks}]|\((?!\()|\)(?!\))"
    # Before Python 3.11.5, a possessive group keeps what its last, failed round took. An atomic one does not.
    return re.compile(rf"(?<!{_LETTER})(?>{_LETTER}+)(?>(?:(?>(?:{mark})+)(?>{_LETTER}+))+)")


_MARKED_WORDS = _marked_word(_WITHIN), _marked_word(_WITHIN + _BETWEEN)
_MARK = re.compile(rf"{_LAUGH}|[{MARKS}]")
_SIGN = re.compile(rf"[{MARKS}][^\s,.;]|\.h|&[=+~-]|º")
_MAY_BE_SIGN = re.compile(f"[{MARKS}&]")
"""Several times sooner to look for."""
# Comments, laughter, timed pauses, breaths; and CHAT's codes in brackets, events and fillers.
_ASIDE = re.compile(rf"\(\([^()]*\)\)|{_LAUGH}|\(\d*[.,]\d+\)|(?<!\S)\.h+\b|\[[=%*+^:][!?]? [^\[\]]*\]|&[=+~-]\w+|º")


def _bare(word: re.Match[str]) -> str:
    return _MARK.sub("", word[0])


def readings(text: str) -> list[str]:
    """The text itself first."""
    if not ((".h" in text or _MAY_BE_SIGN.search(text)) and _SIGN.search(text)):
        return [text]
    return list(dict.fromkeys([text, *(_ASIDE.sub(" ", each.sub(_bare, text)) for each in _MARKED_WORDS)]))


def marked_words(text: str, start: int, end: int) -> list[tuple[tuple[int, int], str]]:
    """Where a word with marks in it stands, and the word without them. Two of these may overlap."""
    patterns = _MARKED_WORDS if _SIGN.search(text, start, end) else ()
    return [(word.span(), _bare(word)) for each in patterns for word in each.finditer(text, start, end)]


def traced(text: str, number: int) -> tuple[str, Sequence[int]]:
    """The words of one of its readings, or of its last; and for each character of that, its place in the text."""
    reading = readings(text)[: number + 1][-1] if number else text
    for pattern in _MARKED_WORDS if reading != text else ():
        marks = ((word.start(), mark) for word in pattern.finditer(text) for mark in _MARK.finditer(word[0]))
        gone = {start + at for start, mark in marks for at in range(*mark.span())}
        places = [at for at in range(len(text)) if at not in gone]
        if _ASIDE.sub(" ", bare := "".join(text[at] for at in places)) == reading:
            return _ASIDE.sub(lambda aside: " " * len(aside[0]), bare), places
    return text, range(len(text))
