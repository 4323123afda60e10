"""Sounds in which nobody speaks."""

import numpy as np

from tests.speech import RATE


def hiss(seconds, loudness=0.05):
    return np.random.default_rng(1).normal(0, loudness, int(seconds * RATE)).astype(np.float32)


def note(semitones, seconds, *, vibrato=0.0, decay=0.0):
    times = np.arange(int(seconds * RATE)) / RATE
    phase = 2 * np.pi * np.cumsum(220 * 2 ** (semitones / 12) * (1 + vibrato * np.sin(35 * times))) / RATE
    swell = np.minimum(1, 40 * np.minimum(times, seconds - times)) * np.exp(-decay * times)
    return (0.15 * swell * sum(np.sin(each * phase) / each for each in range(1, 9))).astype(np.float32)


def chords(seconds):
    roots = np.resize([0, 5, 7, -3], int(seconds))
    return np.concatenate([sum(note(root + each, 1, decay=2) for each in (0, 4, 7)) for root in roots])


def melody(seconds):
    """In a voice's range, and with its vibrato."""
    steps = np.random.default_rng(2).choice([-5, -3, 0, 2, 4, 7, 9], int(seconds * 3))
    return np.concatenate([note(each, 1 / 3, vibrato=0.02) for each in steps])
