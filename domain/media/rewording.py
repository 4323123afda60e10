"""Carries words' times over from cues to their corrections."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, takewhile
from typing import NamedTuple

from domain.media.word_times import TimedWord

CERTAIN = 100
_LONG = 1000
"""With more words than this, the commonest are no anchors, which keeps the comparison from growing quadratic."""


class _Token(NamedTuple):
    cue: int
    start: int
    text: str
    times: list[TimedWord]


def bare_words(text: str) -> list[str]:
    return [_bare(each) for each in text.split()]


def carried(before: Sequence[tuple[str, Sequence[TimedWord]]], after: Sequence[str]) -> list[list[TimedWord]]:
    """For each text afterwards. A word that was changed takes the time of what it replaces, and is certain.
    One that replaces nothing has no time."""
    found: list[list[TimedWord]] = [[] for _text in after]
    if not any(times for _text, times in before):
        return found
    old = [token for cue, (text, times) in enumerate(before) for token in _tokens(cue, text, times)]
    new = [token for cue, text in enumerate(after) for token in _tokens(cue, text, ())]
    for was, now in _paired(old, new):
        if len(was) == len(now) == 1 and was[0].text == now[0].text:
            shift = now[0].start - was[0].start
            found[now[0].cue] += [
                each._replace(start=each.start + shift, end=each.end + shift) for each in was[0].times
            ]
        elif now and (times := [each for token in was for each in token.times]):
            start, end = min(each.start_ms for each in times), max(each.end_ms for each in times)
            letters = [0, *accumulate(len(token.text) for token in now)]
            marks = [start + (end - start) * each // letters[-1] for each in letters]
            for token, since, until in zip(now, marks, marks[1:], strict=False):
                found[token.cue].append(TimedWord(token.start, token.start + len(token.text), since, until, CERTAIN))
    return found


def _bare(word: str) -> str:
    return re.sub(r"\W", "", word).casefold() or word


def _tokens(cue: int, text: str, times: Sequence[TimedWord]) -> list[_Token]:
    tokens = [_Token(cue, each.start(), each[0], []) for each in re.finditer(r"\S+", text)]
    ends = [token.start + len(token.text) for token in tokens]
    for word in times:
        if (place := bisect_right(ends, word.start)) < len(tokens):
            token = tokens[place]
            token.times.append(word._replace(start=max(word.start, token.start), end=min(word.end, ends[place])))
    return tokens


def _paired(old: list[_Token], new: list[_Token]) -> Iterator[tuple[list[_Token], list[_Token]]]:
    """Word by word where they agree or are as many, and otherwise run by run."""
    was, now = [_bare(each.text) for each in old], [_bare(each.text) for each in new]
    same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(was, now, strict=False))))
    yield from (([one], [other]) for one, other in zip(old[:same], new, strict=False))
    matcher = SequenceMatcher(None, was[same:], now[same:], autojunk=len(now) - same > _LONG)
    for _what, start, end, since, until in matcher.get_opcodes():
        gone, come = old[same + start : same + end], new[same + since : same + until]
        if len(gone) == len(come):
            yield from (([one], [other]) for one, other in zip(gone, come, strict=True))
        else:
            yield gone, come
