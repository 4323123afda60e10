"""An hour of sound gets its copy from a server's own worker. It reads /proc, so it needs Linux."""

import asyncio
import re
import time
import wave
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

import av
import numpy as np

from api.wiring import Custode
from archive.recordings.commands import Recordings, Target
from archive.transcoding.playable import AAC, BITS_A_CHANNEL
from benchmarks.hall import TABLES, Hall, errors_figure, p99
from benchmarks.rig import Figure, Rig, memory, seconds, serving
from domain.privacy.levels import OPERATOR
from projections.views.media_files import file_for

RATE = 48_000
LOOK_SECONDS = 0.1


def speak(path: Path, minutes: int, seed: int) -> Path:
    """A voice's harmonics in syllables, over a room's hiss: an encoder's work depends on what it hears."""
    chance, times = np.random.default_rng(seed), np.arange(60 * RATE) / RATE
    phase = 2 * np.pi * np.cumsum(140 + 30 * np.sin(1.7 * times)) / RATE
    voice = sum(np.sin(each * phase) / each for each in range(1, 20)) * np.sin(9 * times).clip(0) * 5000
    minute = (voice[:, None] + chance.normal(0, 100, (len(times), 2))).astype("<i2").tobytes()
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        for _minute in range(minutes):
            file.writeframes(minute)
    return path


def transcode_plainly(source: Path, target: Path) -> None:
    with av.open(str(source)) as read, av.open(str(target), "w", "mp4", {"movflags": "+faststart"}) as written:
        stream = written.add_stream("aac", RATE, AAC, layout="stereo", bit_rate=2 * BITS_A_CHANNEL)
        for frame in read.decode(audio=0):
            written.mux(stream.encode(frame))
        written.mux(stream.encode(None))


class Job:
    """From when the recording is stored until its copy can be served."""

    def __init__(self, custode: Custode, server: int, sound: Path) -> None:
        added = Recordings(custode.archive, OPERATOR).add(sound, Target(None, None, None))
        self._started = time.perf_counter()
        self._copy = file_for(custode.archive, OPERATOR, added.id, "copy").path
        self._server = server
        self.seconds = self.megabytes = 0.0

    def goes_on(self) -> bool:
        if not self.seconds and self._copy.exists():
            self.seconds = time.perf_counter() - self._started
        assert self.seconds or time.perf_counter() < self._started + 3600, "the copy was not made"
        return not self.seconds

    def watch(self) -> "Job":
        while self.goes_on():
            with suppress(OSError):
                for children in Path(f"/proc/{self._server}/task").glob("*/children"):
                    for child in children.read_text().split():
                        # Until it has started its own program, a child has its parent's size.
                        if b"child_program" in Path(f"/proc/{child}/cmdline").read_bytes():
                            for peak in re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{child}/status").read_text()):
                                self.megabytes = max(self.megabytes, int(peak) * 1024 / 1e6)
            time.sleep(LOOK_SECONDS)
        return self


def run(rig: Rig, minutes: int = 60) -> Iterator[Figure]:
    with rig.empty() as custode, serving(custode.settings) as client:
        sound, plain = custode.settings.data / "sound.wav", custode.settings.data / "plain.m4a"
        short = Job(custode, client.server, speak(sound, minutes // 6, 1)).watch()
        speak(sound, minutes, 2)
        before = seconds(lambda: transcode_plainly(sound, plain))
        long = Job(custode, client.server, sound).watch()
        baseline = (before + seconds(lambda: transcode_plainly(sound, plain))) / 2
        yield Figure(f"copying {minutes} minutes, beside plain PyAV", long.seconds, "s", baseline, most=1.3)
        yield memory("  its peak memory, beside a sixth as long", long.megabytes, short.megabytes, 1.2)

        hall = Hall(client, TABLES, screens=False)
        asyncio.run(hall.play(Job(custode, client.server, speak(sound, minutes, 3)).goes_on))
    yield Figure(f"a move during a copy, p99 of {len(hall.moves):,}", p99(hall.moves), "ms", most=100)
    yield Figure("  their median", median(hall.moves), "ms")
    yield errors_figure("  errors", hall.errors)
