"""Times for typed text, from the words that a recogniser has heard in the same recording."""

import re
from collections.abc import Iterable, Sequence
from difflib import Match, SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from domain.media.transcripts import SpokenCue
from domain.media.word_times import TimedWord
from domain.text.names import unaccented

_WORD = re.compile(r"\w[\w\u0300-\u036f]*")
_LETTERS = 3
"""Words are compared by their first letters: a recogniser hears `pane` where a dialect is typed `pan`."""
_SURE_RUN = 3
"""So many words in a row do not often agree by chance. Fewer count only in step with such a run."""
_NEAR, _OUT_OF_STEP = 12, 3
_LEAST_SHARE = 0.15
"""Of the typed words. With fewer found, the text is taken to be another recording's."""
_WORD_MS = 1500
"""Ample for any word that was not found."""


class Heard(NamedTuple):
    text: str
    start_ms: int
    end_ms: int


def heard_in(cues: Iterable[SpokenCue]) -> list[Heard]:
    return [Heard(cue.text[word.start : word.end], word.start_ms, word.end_ms) for cue in cues for word in cue.words]


def timed_by(
    cues: Sequence[SpokenCue], heard: Sequence[Heard], length_ms: int, *, wary: bool = False
) -> list[SpokenCue] | None:
    """The same cues, all with times; those that had some keep them. None if the words are not those heard.

    Closing or erasing a cue silences its time. So where its first or last words were not found, it reaches as far as
    they may lie, and overlaps its neighbour. If it is `wary`, that may be as far as the recording's ends.
    """
    typed = [list(_WORD.finditer(cue.text)) for cue in cues]
    said = [each._replace(text=word) for each in heard for word in _WORD.findall(each.text)]
    places = _places([_key(word[0]) for words in typed for word in words], [_key(each.text) for each in said])
    if not places or len(places) < _LEAST_SHARE * sum(map(len, typed)):
        return None
    found = [said[places[at]] if at in places else None for at in range(sum(map(len, typed)))]
    earliest, latest = _bounds(found, length_ms, length_ms if wary else _WORD_MS)
    timed = []
    for cue, words, (first, after) in zip(cues, typed, pairwise(accumulate(map(len, typed), initial=0)), strict=True):
        if not cue.timed:
            start, end = earliest[min(first, len(found) - 1)], latest[max(after - 1, 0)]
            own = zip(words, found[first:after], strict=True)
            times = [TimedWord(*word.span(), at.start_ms, at.end_ms, 100) for word, at in own if at]
            cue = cue._replace(start_ms=min(start, end), end_ms=max(start, end), words=times, timed=True)
        timed.append(cue)
    return timed


def _key(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", unaccented(word))[:_LETTERS]


def _places(typed: list[str], said: list[str]) -> dict[int, int]:
    """For the typed words that were found, the heard ones. Either may be only a part of the other."""
    runs = SequenceMatcher(None, typed, said, autojunk=len(said) > 3000).get_matching_blocks()[:-1]
    sure = {run for run in runs if run.size >= min(_SURE_RUN, len(typed))}
    for order in (runs, runs[::-1]):
        last = None
        for run in order:
            if run in sure or (last and _in_step(run, last)):
                sure.add(last := run)
    return {run.a + step: run.b + step for run in sure for step in range(run.size)}


def _in_step(run: Match, known: Match) -> bool:
    """A single word must be exactly where it is expected."""
    between = max(run.a - known.a - known.size, known.a - run.a - run.size)
    return between <= _NEAR and abs((run.a - run.b) - (known.a - known.b)) <= _OUT_OF_STEP * (run.size > 1)


def _bounds(found: Sequence[Heard | None], length_ms: int, word_ms: int) -> tuple[list[int], list[int]]:
    """For each typed word, the earliest that it may start and the latest that it may end."""
    known = [(at, word) for at, word in enumerate(found) if word]
    (first, opening), (last, closing) = known[0], known[-1]
    earliest = [max(0, opening.start_ms - first * word_ms)] * first
    latest = [opening.start_ms] * first
    for (at, word), (then, following) in pairwise(known):
        earliest += [word.start_ms, *[word.end_ms] * (then - at - 1)]
        latest += [word.end_ms, *[following.start_ms] * (then - at - 1)]
    left = len(found) - last - 1
    end = max(closing.end_ms, min(length_ms, closing.end_ms + left * word_ms))
    return [*earliest, closing.start_ms, *[closing.end_ms] * left], [*latest, closing.end_ms, *[end] * left]
