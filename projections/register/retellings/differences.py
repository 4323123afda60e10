"""How one text differs from another, word by word. Capitals and punctuation are a transcriber's, and do not count."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from domain.play.views import View
from projections.indexes.tokenizer import SMALL_WORDS, WORD

MOST_WORDS = 10_000
"""Of a text whose differences are marked. Anybody can ask, and the work grows with the product of two lengths."""


class Piece(View):
    change: Literal["same", "added", "omitted"]
    text: str
    """What is `omitted` is the other text's. The rest, joined, is this one as it was written."""


class Tally(View):
    same: int
    added: int
    omitted: int


class Marked(NamedTuple):
    paragraphs: list[list[Piece]]
    tally: Tally | None


class _Word(NamedTuple):
    paragraph: int
    start: int
    end: int
    form: str


class _Run(NamedTuple):
    is_same: bool
    old: range
    new: range

    @property
    def size(self) -> int:
        return max(len(self.old), len(self.new))


def unmarked(paragraphs: Sequence[str]) -> Marked:
    return Marked([[Piece(change="same", text=each)] if each else [] for each in paragraphs], None)


def differences(base: Sequence[str], paragraphs: Sequence[str]) -> Marked:
    """Where the paragraphs are divided makes no difference. A text that is too long comes back unmarked."""
    old, new = _words(base), _words(paragraphs)
    if max(len(old), len(new)) > MOST_WORDS or not any(paragraphs):
        return unmarked(paragraphs)
    runs = _runs([each.form for each in old], [each.form for each in new])
    pieces, done = [list[Piece]() for _each in paragraphs], [0] * len(paragraphs)

    def reach(paragraph: int, end: int, change: Literal["same", "added"] = "same") -> None:
        if end > done[paragraph]:
            pieces[paragraph].append(Piece(change=change, text=paragraphs[paragraph][done[paragraph] : end]))
            done[paragraph] = end

    for run in (each for each in runs if not each.is_same):
        if run.old:
            paragraph, place = _gap(run, base, old, paragraphs, new)
            reach(paragraph, place)
            lost = (base[at][start:end] for at, start, end in _spans(old[run.old.start : run.old.stop]))
            pieces[paragraph].append(Piece(change="omitted", text=" ".join(lost)))
        for paragraph, start, end in _spans(new[run.new.start : run.new.stop]):
            reach(paragraph, start)
            reach(paragraph, end, "added")
    for paragraph, text in enumerate(paragraphs):
        reach(paragraph, len(text))
    same = sum(len(run.new) for run in runs if run.is_same)
    return Marked(pieces, Tally(same=same, added=len(new) - same, omitted=len(old) - same))


def _words(paragraphs: Sequence[str]) -> list[_Word]:
    return [
        _Word(number, *word.span(), unicodedata.normalize("NFC", word[0].replace("\u00ad", "")).casefold())
        for number, text in enumerate(paragraphs)
        for word in WORD.finditer(text)
    ]


def _spans(words: Sequence[_Word]) -> Iterator[tuple[int, int, int]]:
    for paragraph, group in groupby(words, lambda word: word.paragraph):
        own = list(group)
        yield paragraph, own[0].start, own[-1].end


def _runs(old: Sequence[str], new: Sequence[str]) -> list[_Run]:
    """An article or a preposition that two longer changes happen to share does not cut them into crumbs."""
    steps = Indel.opcodes(old, new)
    runs = _joined(
        [_Run(s.tag == "equal", range(s.src_start, s.src_end), range(s.dest_start, s.dest_end)) for s in steps]
    )
    runs = _slid(runs, old, new)
    for place in range(1, len(runs) - 1):
        before, run, after = runs[place - 1 : place + 2]
        if run.is_same and run.size < min(before.size, after.size) and all(new[at] in SMALL_WORDS for at in run.new):
            runs[place] = run._replace(is_same=False)
    return _joined(runs)


def _slid(runs: Sequence[_Run], old: Sequence[str], new: Sequence[str]) -> list[_Run]:
    """Shared words that could as well be matched at the far end of the next change are, so that two changes join."""
    runs = list(runs)
    for place in range(1, len(runs) - 1):
        same, change = runs[place : place + 2]
        if same.is_same and not change.is_same:
            was, now = range(same.old.start, change.old.stop), range(same.new.start, change.new.stop)
            ends = was[-same.size :], now[-same.size :]
            if [old[at] for at in ends[0]] == [new[at] for at in ends[1]]:
                runs[place : place + 2] = _Run(False, was[: -same.size], now[: -same.size]), _Run(True, *ends)
    return _joined(runs)


def _joined(runs: Sequence[_Run]) -> list[_Run]:
    groups = (list(group) for _is_same, group in groupby(runs, lambda run: run.is_same))
    return [
        _Run(own[0].is_same, range(own[0].old.start, own[-1].old.stop), range(own[0].new.start, own[-1].new.stop))
        for own in groups
    ]


def _gap(
    run: _Run, base: Sequence[str], old: Sequence[_Word], paragraphs: Sequence[str], new: Sequence[_Word]
) -> tuple[int, int]:
    """Where omitted words would stand: before those that replace them, or on their own side of a full stop."""
    if not run.new and run.new.start:
        kept, lost, last = old[run.old.start - 1], old[run.old.start], new[run.new.start - 1]
        if kept.paragraph == lost.paragraph and not base[kept.paragraph][kept.end : lost.start].strip():
            return last.paragraph, last.end
    if run.new.start < len(new):
        return new[run.new.start][:2]
    paragraph = max(number for number, text in enumerate(paragraphs) if text)
    return paragraph, len(paragraphs[paragraph])
