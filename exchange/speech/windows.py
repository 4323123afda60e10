"""The recogniser hears thirty seconds at once, and takes as long if they are silent. So pauses are left out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from domain.media.stretches import Stretch
from exchange.speech.listening import A_MS, Mono, Utterance

_MOST_MS = 30_000
_HUSH_MS = 100


class Window(NamedTuple):
    utterances: Sequence[Utterance]

    @property
    def samples(self) -> Mono:
        return np.concatenate([each.samples for each in self.utterances])

    @property
    def length_ms(self) -> int:
        return sum(each.length_ms for each in self.utterances)

    @property
    def end_ms(self) -> int:
        return self.utterances[-1].end_ms

    def in_the_recording(self, start_ms: int, end_ms: int) -> Stretch:
        """Where a word at these times of the window was said: within the utterance that holds most of it."""
        places, offset = [], 0
        for each in self.utterances:
            start, end = start_ms - offset, end_ms - offset
            held = min(end, each.length_ms) - max(start, 0)
            places.append((held, *(each.start_ms + min(max(at, 0), each.length_ms) for at in (start, end))))
            offset += each.length_ms
        _held, start, end = max(places)
        return start, end

    def between(self, start_ms: int, end_ms: int) -> "Window":
        """By the recording's times."""
        inside = (each for each in self.utterances if each.start_ms < end_ms and start_ms < each.end_ms)
        return Window([each.part(max(start_ms, each.start_ms), min(end_ms, each.end_ms)) for each in inside])

    def halves(self) -> tuple["Window", "Window"]:
        """Cut at the quietest moment of its middle third."""
        steps = self.length_ms // _HUSH_MS
        loudness = np.square(self.samples[: steps * _HUSH_MS * A_MS]).reshape(steps, -1).sum(axis=1)
        quietest = (steps // 3 + int(loudness[steps // 3 : 2 * steps // 3].argmin())) * _HUSH_MS + _HUSH_MS // 2
        cut, _same = self.in_the_recording(quietest, quietest)
        return self.between(0, cut), self.between(cut, self.end_ms)


def windows_of(utterances: Iterable[Utterance]) -> Iterator[Window]:
    held: list[Utterance] = []
    for each in utterances:
        if held and Window(held).length_ms + each.length_ms > _MOST_MS:
            yield Window(held)
            held = []
        held.append(each)
    if held:
        yield Window(held)
