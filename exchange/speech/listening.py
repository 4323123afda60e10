"""Finds where somebody speaks in a recording, holding no more than a minute of it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from faster_whisper.vad import VadOptions, get_speech_timestamps, get_vad_model
from numpy.typing import NDArray

from archive.transcoding.sound import Samples, Shape, decoded_blocks, read_sound, together
from archive.transcoding.source import Source
from domain.errors import Malformed
from domain.media.stretches import Stretch, without
from domain.media.types import MediaType
from domain.text.messages import _
from exchange.speech.telemetry import turn_off_telemetry

Mono = NDArray[np.float32]

RATE = 16_000
A_MS = RATE // 1000
"""Samples."""
_HELD_MS = 60_000
_UNSETTLED_MS = 1000
"""Speech that comes this near to the end of what is held may go on."""
_SHORTEST_MS = 100
_LONGEST_NOTE_MS, _SURE = 2000, 0.8
_FRAME = 512
"""The samples that the voice detector judges at once."""
_NEVER = 10**12
_VOICE = VadOptions(min_silence_duration_ms=300, speech_pad_ms=200, max_speech_duration_s=28)
_LOUD, _MOST_GAIN = 0.3, 100


class Utterance(NamedTuple):
    start_ms: int
    samples: Mono

    @property
    def length_ms(self) -> int:
        return len(self.samples) // A_MS

    @property
    def end_ms(self) -> int:
        return self.start_ms + self.length_ms

    def part(self, start_ms: int, end_ms: int) -> "Utterance":
        first, last = (start_ms - self.start_ms) * A_MS, (end_ms - self.start_ms) * A_MS
        return Utterance(start_ms, self.samples[first:last].copy())


class Listening:
    def __init__(self, path: Path, media_type: MediaType, silenced: Sequence[Stretch], since_ms: int) -> None:
        turn_off_telemetry()
        self._source = Source(path, media_type)
        if not self._source.sounds:
            raise Malformed(_("The film has no sound."))
        self._silenced = silenced
        self._since_ms = self.reached_ms = since_ms

    def share(self, done_ms: int) -> float:
        """A browser's recording does not state its length."""
        if self._source.stated_seconds:
            return done_ms / 1000 / self._source.stated_seconds
        return self._source.share_read * done_ms / max(self.reached_ms, 1)

    def utterances(self) -> Iterator[Utterance]:
        """In order, and none longer than the recogniser hears at once."""
        held = Utterance(self._since_ms, np.zeros(0, np.float32))
        for samples in self._blocks():
            held = held._replace(samples=np.concatenate([held.samples, samples]))
            self.reached_ms = held.end_ms
            if held.length_ms >= _HELD_MS:
                spoken, settled = self._spoken(held), held.end_ms - _UNSETTLED_MS
                yield from (each for each in spoken if each.end_ms <= settled)
                rest = min([settled, *(each.start_ms for each in spoken if each.end_ms > settled)])
                held = held.part(rest, _NEVER)
        yield from self._spoken(held)

    def _blocks(self) -> Iterator[Mono]:
        source = self._source
        is_stereo = any(next(decoded_blocks(source, each)).shape.channels > 1 for each in source.sounds)
        shape = Shape(RATE, 2, "stereo", "float32") if is_stereo else Shape(RATE, 1, "mono", "float32")
        rest = (self._since_ms, _NEVER) if self._since_ms else None
        for block in together([read_sound(source, each, shape, self._silenced, rest) for each in source.sounds]):
            yield _mono(np.nan_to_num(block.samples.clip(-1, 1)))

    def _spoken(self, held: Utterance) -> list[Utterance]:
        if not held.samples.any():
            return []
        loud = held._replace(samples=_louder(held.samples))
        found = (
            (held.start_ms + each["start"] // A_MS, held.start_ms + each["end"] // A_MS)
            for each in get_speech_timestamps(loud.samples.copy(), _VOICE)
        )
        parts = (part for each in found for part in without([each], self._silenced))
        return list(filter(_is_a_voice, (loud.part(start, end) for start, end in parts if end - start >= _SHORTEST_MS)))


def _is_a_voice(utterance: Utterance) -> bool:
    """Now and then the detector takes a note of music for a word, but it is never sure of it."""
    if utterance.length_ms > _LONGEST_NOTE_MS:
        return True
    return bool(get_vad_model()(np.pad(utterance.samples, (0, -len(utterance.samples) % _FRAME))).max() >= _SURE)


def _mono(samples: Samples) -> Mono:
    """A miswired microphone gives channels that would cancel each other."""
    left, right = samples[0], samples[-1]
    mixed: Mono = max(left + right, left - right, key=lambda each: float(each @ each)) / 2
    return mixed


def _louder(samples: Mono) -> Mono:
    """A faint voice would pass for silence. A knock on the microphone does not count as loudness."""
    level = float(np.quantile(np.abs(samples[::8]), 0.995))
    return (samples * np.float32(min(max(_LOUD / (level or _LOUD), 1), _MOST_GAIN))).clip(-1, 1)
