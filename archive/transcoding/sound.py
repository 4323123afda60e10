"""A track's samples, each at its time, with stretches silenced."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, NamedTuple

import av
import numpy as np
from numpy.typing import NDArray

from archive.transcoding.source import Lost, Source, Timed, Track
from domain.media.stretches import Stretch

Samples = NDArray[Any]
"""A row for each channel."""

_BLOCK = 1 << 16
_FORMATS = {"uint8": "u8p", "int16": "s16p", "int32": "s32p", "float32": "fltp", "float64": "dblp"}
_COUNTED = ("aac", "aiff", "amr", "asf", "mp3", "wav")
"""Sound in these has no timestamps, or rough ones: a player counts its samples."""
_JITTER = 0.05
"""Seconds by which timestamps may stray from the count of samples before that is a gap or an overlap."""
_LIP_SYNC = 0.01
_ROUNDING = 1e-6
_FRAMES_AHEAD = 50


class Shape(NamedTuple):
    rate: int
    channels: int
    layout: str
    sample_type: str
    """NumPy's name for it."""

    @property
    def format(self) -> str:
        return _FORMATS[self.sample_type]

    @property
    def silence(self) -> int:
        return 128 if self.sample_type == "uint8" else 0

    def frame(self, samples: Samples, first: int) -> av.AudioFrame:
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples), self.format, self.layout)
        frame.sample_rate, frame.time_base, frame.pts = self.rate, Fraction(1, self.rate), first
        return frame


class Block(NamedTuple):
    shape: Shape
    first: int
    """The number of its first sample, at its own rate."""
    samples: Samples

    @property
    def end(self) -> int:
        return self.first + int(self.samples.shape[1])


def read_sound(
    source: Source, track: Track, shape: Shape, silenced: Sequence[Stretch], clip: Stretch | None = None
) -> Iterator[Block]:
    """Blocks of that shape that follow each other from 0. Samples that already have the shape are not altered."""
    start, end = (0, None) if clip is None else (clip[0] * shape.rate // 1000, clip[1] * shape.rate // 1000)
    if clip is None:
        blocks = decoded_blocks(source, track)
    else:
        silenced = [(0, clip[0]), *silenced, (clip[1], 10**12)]
        blocks = decoded_blocks(source, track, clip[0] / 1000)
    reached = start
    # A resampler spreads each sample over its neighbours, both out of a stretch and into it.
    for block in _silenced(_reshaped(_silenced(blocks, silenced), shape), silenced):
        first, last = (block.first, block.end) if end is None else (min(block.first, end), min(block.end, end))
        while reached < first:
            gap = np.full((shape.channels, min(_BLOCK, first - reached)), shape.silence, shape.sample_type)
            yield Block(shape, reached - start, gap)
            reached += gap.shape[1]
        if reached < last:
            yield Block(shape, reached - start, block.samples[:, reached - block.first : last - block.first])
            reached = last
        if reached == end:
            return


def together(tracks: Sequence[Iterator[Block]]) -> Iterator[Block]:
    """The mean of several `read_sound`s of one shape in floats, for as long as the longest lasts."""
    held = {track: block for track in tracks if (block := next(track, None))}
    reached = 0
    while held:
        soonest = min(held.values(), key=lambda block: block.end)
        parts = [each.samples[:, reached - each.first : soonest.end - each.first] for each in held.values()]
        yield Block(soonest.shape, reached, parts[0] if len(tracks) == 1 else np.sum(parts, axis=0) / len(tracks))
        reached = soonest.end
        held = {
            track: block for track, old in held.items() if (block := old if old.end > reached else next(track, None))
        }


def decoded_blocks(source: Source, track: Track, since: float = 0) -> Iterator[Block]:
    """As the file has them, with any gaps and overlaps. Those that end before `since` may be left out."""
    held, kind = av.AudioFifo(), None
    first = end = 0
    for number, frame in _placed(source, track, since):
        each = frame.sample_rate, frame.format.name, frame.layout
        if each != kind or number != end or end - first >= _BLOCK:
            if kind and end >= since * kind[0]:
                yield _block(first, held)
            held, kind, first = av.AudioFifo(), each, number
        frame.pts = None
        held.write(frame)
        end = number + frame.samples
    if kind:
        yield _block(first, held)


def _placed(source: Source, track: Track, since: float) -> Iterator[tuple[int, av.AudioFrame]]:
    """Each frame, with the number of its first sample."""
    # Only where timestamps count samples does a seek give the very times that reading from the start would.
    exact = source.demuxer == "flac" or (source.demuxer in ("wav", "aiff") and track.codec.startswith("pcm_"))
    stamped = exact or bool(source.films) or source.demuxer not in _COUNTED
    usual = _ROUNDING if exact else _JITTER
    clock, slack = 0.0, _LIP_SYNC if source.films else usual
    for (second, frame), following in _with_following(source.frames(track, since if exact else 0)):
        if isinstance(frame, Lost):
            clock += 0 if stamped else frame.seconds
            continue
        if stamped and second is not None and abs(second - clock) > slack:
            clock += _lasting(second - clock, clock + frame.samples / frame.sample_rate, following, slack)
        slack = usual
        number = round(clock * frame.sample_rate)
        clock = (number + frame.samples) / frame.sample_rate
        yield number, frame


def _with_following(frames: Iterator[Timed]) -> Iterator[tuple[Timed, Iterable[Timed]]]:
    following = deque(islice(frames, _FRAMES_AHEAD))
    while following:
        first = following.popleft()
        following.extend(islice(frames, 1))
        yield first, following


def _lasting(jump: float, clock: float, following: Iterable[Timed], slack: float) -> float:
    """How much of a jump in the timestamps stays. A busy phone stamps some frames late, and then catches up."""
    for second, frame in following:
        if isinstance(frame, Lost):
            break
        if second is not None:
            if (second - clock) * math.copysign(1, jump) <= slack:
                return 0
            jump = min(jump, second - clock, key=abs)
        clock += frame.samples / frame.sample_rate
    return jump


def _block(first: int, held: av.AudioFifo) -> Block:
    frame = held.read()
    assert frame is not None
    if frame.format.name.startswith("s64"):
        (frame,) = av.AudioResampler("dblp").resample(frame)
    samples: Samples = frame.to_ndarray()
    layout = frame.layout
    if frame.format.is_packed:
        samples = np.ascontiguousarray(samples.reshape(frame.samples, -1).T)
    return Block(Shape(frame.sample_rate, layout.nb_channels, layout.name, samples.dtype.name), first, samples)


def _silenced(blocks: Iterable[Block], stretches: Sequence[Stretch]) -> Iterator[Block]:
    for block in blocks:
        for start, end in stretches:
            first, last = start * block.shape.rate // 1000, -(-end * block.shape.rate // 1000)
            if first < block.end and last > block.first:
                block.samples[:, max(0, first - block.first) : last - block.first] = block.shape.silence
        yield block


def _reshaped(blocks: Iterable[Block], shape: Shape) -> Iterator[Block]:
    resampler, before, reached = av.AudioResampler(), None, 0

    def resampled(frame: av.AudioFrame | None) -> Iterator[Block]:
        nonlocal reached
        for each in resampler.resample(frame):
            yield Block(shape, reached, each.to_ndarray())
            reached += each.samples

    for block in blocks:
        if before != (block.shape, block.first):
            yield from resampled(None)
            resampler = av.AudioResampler(rate=shape.rate, threads=1)
            reached = round(block.first * shape.rate / block.shape.rate)
        before = block.shape, block.end
        samples = block.samples
        if (block.shape.channels, block.shape.sample_type) != (shape.channels, shape.sample_type):
            samples = _mixed(_as_floats(block, shape.sample_type), shape.channels)
        if block.shape.rate == shape.rate:
            yield Block(shape, block.first, samples)
        else:
            yield from resampled(shape._replace(rate=block.shape.rate).frame(samples, block.first))
    yield from resampled(None)


def _as_floats(block: Block, float_type: str) -> Samples:
    samples: Samples = block.samples.astype(float_type)
    if block.samples.dtype.kind != "f":
        samples -= block.shape.silence
        samples /= 1 << (8 * block.samples.itemsize - 1)
    return samples


def _mixed(samples: Samples, channels: int) -> Samples:
    """Every channel is heard. FFmpeg would drop a field recorder's fourth microphone, taking it for a subwoofer's."""
    present = len(samples)
    if present == channels:
        return samples
    if present == 1:
        return np.repeat(samples, channels, axis=0)
    if present < channels:
        return np.pad(samples, ((0, channels - present), (0, 0)))
    mixed: Samples = samples[:channels] + samples[channels:].sum(axis=0)
    mixed /= (1 + present - channels) ** 0.5
    return mixed
