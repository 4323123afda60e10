"""A track's moving pictures, each with the time that it is on show, with stretches blanked."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import av

from archive.transcoding.source import Lost, Source, Track
from domain.media.stretches import Stretch

_USUAL = 0.04
"""Seconds, for a frame that states no length."""
_INDEXED = ("matroska", "mov", "mp4")
_ROUNDING = 1e-6


class Shot(NamedTuple):
    start: float
    end: float
    frame: av.VideoFrame | None
    """None for a blank."""


def largest_frame(source: Source, track: Track, clip: Stretch | None = None) -> av.VideoFrame:
    """A browser's or a call's recording often starts small. Sizes change at key frames."""
    largest = None
    for only_keys in (True, False):
        for second, frame in source.frames(track, _since(source, clip), only_keys=only_keys):
            if isinstance(frame, Lost):
                continue
            if largest and (not only_keys or (clip and (second or 0) * 1000 >= clip[1])):
                break
            if not largest or frame.width * frame.height > largest.width * largest.height:
                largest = frame
        if largest:
            break
    assert isinstance(largest, av.VideoFrame), "a source lists only tracks that decode"
    return largest


def read_film(
    source: Source, track: Track, silenced: Sequence[Stretch], clip: Stretch | None = None, *, shortest: float = 0
) -> Iterator[Shot]:
    """Shots that follow each other from 0. Of frames briefer than `shortest` seconds, some are left out."""
    opens, closes = (0, math.inf) if clip is None else (clip[0] / 1000, clip[1] / 1000)
    shots = _thinned(_shots(source, track, _since(source, clip)), shortest)
    for shot, following in pairwise(chain(shots, [None])):
        assert shot is not None
        # The last frame stays on show while the sound goes on.
        until = following.start if following else math.inf
        if shot.start >= closes - _ROUNDING:
            return
        if until <= opens + _ROUNDING:
            continue
        hidden = any(
            shot.start + _ROUNDING < end / 1000 and start / 1000 < until - _ROUNDING for start, end in silenced
        )
        start = max(shot.start, opens)
        end = min(until if following else max(shot.end, start + _USUAL * (shot.end <= start)), closes)
        yield Shot(start - opens, end - opens, None if hidden else shot.frame)


def _since(source: Source, clip: Stretch | None) -> float:
    # A little early, since the frames just after a key frame may lean on those before it.
    return max(0, clip[0] / 1000 - 1) if clip and source.demuxer in _INDEXED else 0


def _shots(source: Source, track: Track, since: float) -> Iterator[Shot]:
    held = None
    for second, frame in source.frames(track, since):
        if isinstance(frame, Lost):
            continue
        start = second if second is not None else held.end if held else 0
        length = float((frame.duration or 0) * (frame.time_base or 0)) or _USUAL
        if held is None:
            if start > 0.1:
                yield Shot(0, start, None)
            held = Shot(start if start > 0.1 else min(start, 0), start + length, frame)
        elif start > held.start:
            yield held._replace(end=start)
            held = Shot(start, start + length, frame)
    if held:
        yield held


def _thinned(shots: Iterator[Shot], shortest: float) -> Iterator[Shot]:
    held = None
    for shot in shots:
        if held and shot.start - held.start < shortest and shot.end - shot.start < shortest:
            held = held._replace(end=shot.end)
            continue
        if held:
            yield held
        held = shot
    if held:
        yield held
