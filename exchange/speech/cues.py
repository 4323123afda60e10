"""From a run of words to cues that suit reading and citing: a sentence each, and a long one in parts."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from domain.media.stretches import Stretch
from domain.media.transcripts import SpokenCue
from domain.media.word_times import TimedWord

_PAUSE_MS = 1500
_MOST_MS, _MOST_CHARACTERS = 12_000, 160
_SENTENCE_END = re.compile(r"[.!?…。！？][\"'»”’)]*$")
_ABBREVIATION = re.compile(r"\s*([A-Z]|Sig|Sigg|Dott|Prof|Avv|Ing|Mons|Mr|Mrs|Dr|St)\.")
_LETTERS = re.compile(r"\w(.*\w)?", re.DOTALL)


class Word(NamedTuple):
    text: str
    """With the space before it, and its punctuation."""
    start_ms: int
    end_ms: int
    confidence: int


def cues_of(words: Sequence[Word], silenced: Sequence[Stretch] = ()) -> list[SpokenCue]:
    ends = [at for at, pair in enumerate(pairwise(words), 1) if _ends_a_cue(*pair, silenced)]
    sentences = (words[start:end] for start, end in pairwise([0, *ends, len(words)]) if start < end)
    cues = (_cue(part) for sentence in sentences for part in _parts(sentence))
    # Words that take no time were not said.
    return [cue for cue in cues if cue.start_ms < cue.end_ms]


def _ends_a_cue(word: Word, following: Word, silenced: Sequence[Stretch]) -> bool:
    if following.start_ms - word.end_ms >= _PAUSE_MS:
        return True
    if any(word.start_ms < end and start < following.end_ms for start, end in silenced):
        return True
    goes_on = following.text.lstrip()[:1].islower() or _ABBREVIATION.fullmatch(word.text)
    return bool(_SENTENCE_END.search(word.text)) and not goes_on


def _parts(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    is_short = words[-1].end_ms - words[0].start_ms <= _MOST_MS
    if len(words) < 4 or (is_short and sum(len(each.text) for each in words) <= _MOST_CHARACTERS):
        yield words
        return

    def fitness(at: int) -> float:
        """A comma or a pause is the best place to part them, and the nearer to the middle the better."""
        pause = min(words[at].start_ms - words[at - 1].end_ms, 1000) / 1000
        return (not words[at - 1].text[-1].isalnum()) + pause - 3 * abs(at / len(words) - 0.5)

    cut = max(range(2, len(words) - 1), key=fitness)
    yield from _parts(words[:cut])
    yield from _parts(words[cut:])


def _cue(words: Sequence[Word]) -> SpokenCue:
    text, timed = "", []
    for word in words:
        written = word.text if text else word.text.lstrip()
        if letters := _LETTERS.search(written):
            start, end = (len(text) + each for each in letters.span())
            timed.append(TimedWord(start, end, word.start_ms, word.end_ms, word.confidence))
        text += written
    return SpokenCue(words[0].start_ms, words[-1].end_ms, text, words=timed, state="drafted")
