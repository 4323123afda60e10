"""The peaks of a sound, as wavesurfer.js takes them."""

import json
import math
from pathlib import Path

import numpy as np

from archive.transcoding.sound import Samples

MOST_PEAKS = 1 << 16
_FINEST = 100
"""Peaks a second."""


class Waveform:
    """Whenever there would be too many peaks, each two become one."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._width = rate // _FINEST
        self._peaks = np.zeros(MOST_PEAKS, np.float32)

    def add(self, first: int, samples: Samples) -> None:
        self._make_room(first + samples.shape[1])
        starts = np.arange(-(first % self._width), samples.shape[1], self._width).clip(min=0)
        peaks = np.maximum.reduceat(np.abs(samples).max(axis=0), starts)
        there = self._peaks[first // self._width :][: len(peaks)]
        np.maximum(there, peaks, out=there)

    def save(self, path: Path, seconds: float) -> None:
        samples = round(seconds * self._rate)
        self._make_room(samples)
        peaks = self._peaks[: max(1, math.ceil(samples / self._width))].astype(float).round(3).tolist()
        path.write_text(json.dumps({"duration": round(seconds, 3), "peaks": [peaks]}, separators=(",", ":")), "ascii")

    def _make_room(self, samples: int) -> None:
        while samples > MOST_PEAKS * self._width:
            self._peaks = np.pad(self._peaks.reshape(-1, 2).max(axis=1), (0, MOST_PEAKS // 2))
            self._width *= 2
