"""Words quoted from cues: where they begin and end, when they are heard, and what has become of them."""

import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from domain.media.cues import Cue
from domain.media.stretches import Stretch
from domain.media.word_times import TimedWord

_JOINER = "\u200d"
_SLACK = 3
"""How many more words than a correction replaced it is taken to have put there, where nothing else bounds it."""
_MOST_PAIRS = 20_000_000
"""Of words to compare. Anybody can ask, so the work has a limit."""


class Quoted(NamedTuple):
    """A cue, or a part of one."""

    cue: Cue
    text: str | None
    """The whole cue's. None if it is withheld."""
    start: int = 0
    end: int | None = None

    @property
    def words(self) -> str | None:
        return None if self.text is None else self.text[self.start : self.end]


class _Token(NamedTuple):
    line: int
    start: int
    end: int
    text: str


def _clings(character: str) -> bool:
    """An accent, or what gives an emoji its form or its colour."""
    return unicodedata.category(character)[0] == "M" or character == _JOINER or "🏻" <= character <= "🏿"


def _spans(text: str) -> list[tuple[int, int]]:
    """Of each word, and each other sign that is no space."""
    edges, base = [], " "
    for place, character in enumerate(text):
        if base.isspace() or not (_clings(character) or text[place - 1] == _JOINER):
            edges += [] if base.isalnum() and character.isalnum() else [place]
            base = character
    return [(start, end) for start, end in pairwise([*edges, len(text)]) if not text[start].isspace()]


def _tokens(lines: Sequence[Quoted]) -> list[_Token]:
    """A withheld cue counts as one."""
    return [
        _Token(number, start, end, (line.text or "")[start:end])
        for number, line in enumerate(lines)
        for start, end in ([(0, 0)] if line.text is None else _spans(line.text))
    ]


def _chosen(line: Quoted, token: _Token) -> bool:
    return line.text is None or (token.end > line.start and (line.end is None or token.start < line.end))


def between(lines: Sequence[Quoted], start: int, end: int | None) -> list[Quoted]:
    """From an offset in the first to one in the last, widened to whole words, and without the spaces around them."""
    cut = [lines[0]._replace(start=start), *lines[1:]]
    cut[-1] = cut[-1]._replace(end=end)
    for edge in {0, len(cut) - 1}:
        chosen = [each for each in _tokens([cut[edge]]) if _chosen(cut[edge], each)]
        cut[edge] = cut[edge]._replace(start=chosen[0].start if chosen else 0, end=chosen[-1].end if chosen else 0)
    return [each for each in cut if each.words != ""]


def heard(line: Quoted, timing: Sequence[TimedWord]) -> Stretch:
    """Where a word at its edge has no time, it reaches to the next that has one, or to the cue's edge."""
    cue = line.cue
    before = (each.start_ms for each in reversed(timing) if each.start <= line.start)
    after = (each.end_ms for each in timing if line.end is not None and each.end >= line.end)
    start, end = max(next(before, 0), cue.start_ms), min(next(after, cue.end_ms), cue.end_ms)
    return (start, end) if start < end else (cue.start_ms, cue.end_ms)


def found_again(line: Quoted, heirs: Sequence[Quoted]) -> list[Quoted]:
    """What stands for its quoted words in the whole cues that have taken its place."""
    then, now = _tokens([line]), _tokens(heirs)
    chosen = [place for place, each in enumerate(then) if _chosen(line, each)]
    if not chosen or len(then) * len(now) > _MOST_PAIRS:
        return list(heirs)
    old, new = ([each.text.casefold() for each in tokens] for tokens in (then, now))
    steps = SequenceMatcher(None, old, new, autojunk=len(then) * len(now) > _MOST_PAIRS // 100).get_opcodes()
    kept = {place for change, start, end, *_now in steps if change == "equal" for place in range(start, end)}
    if 2 * len(kept) <= min(len(old), len(new)) and not kept.issuperset(chosen):
        # So few words in common may be chance.
        return [each for each in heirs if line.cue.timed or each.cue.key == line.cue.key]
    places: list[int] = []
    for number, (change, was_from, was_to, now_from, now_to) in enumerate(steps):
        first, last = max(was_from, chosen[0]), min(was_to - 1, chosen[-1])
        if first <= last and change == "equal":
            places += [first - was_from + now_from, last - was_from + now_from]
        elif first <= last:
            others, most = range(now_from, now_to), was_to - was_from + _SLACK
            places += others[-most:] if number == 0 else others[:most] if number == len(steps) - 1 else others
    if not places:
        return []
    opening, closing = now[places[0]], now[places[-1]]
    return between(heirs[opening.line : closing.line + 1], opening.start, closing.end)


def differ(then: Sequence[Quoted], now: Sequence[Quoted]) -> bool:
    """In a word or a sign, or in who said it. Where the cues are divided makes no difference."""
    said = [
        [(each.text, lines[each.line].cue.speaker) for each in _tokens(lines) if _chosen(lines[each.line], each)]
        for lines in (shown(then), shown(now))
    ]
    return len(said[0]) != len(said[1]) or any(
        old != new or bool(old and was and who and was != who) for (old, was), (new, who) in zip(*said, strict=True)
    )


def shown(lines: Sequence[Quoted]) -> list[Quoted]:
    """A run of withheld cues is one line, so that it tells nothing of its length."""
    return [*lines[:1], *(line for before, line in pairwise(lines) if (before.text, line.text) != (None, None))]
