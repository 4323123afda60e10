"""The small model on three minutes of Italian, beside faster-whisper's defaults; and moves during a draft."""

import asyncio
import re
import resource
import subprocess
import sys
import time
import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from api.wiring import Custode
from archive.jobs.ledger import Ledger
from archive.recordings.commands import Recordings, Target
from benchmarks.hall import TABLES, Hall, errors_figure, p99
from benchmarks.rig import Client, Figure, Rig, serving
from domain.privacy.levels import OPERATOR
from exchange.speech.installation import install
from exchange.speech.models import MODELS
from exchange.speech.recognition import recognise
from tests.association import saved
from tests.speech import KEPT, RATE, speech, word_error_rate

SECONDS, TURNS = 180, 2
SMALL = MODELS["small"]
FOLDER = KEPT / "benchmark-models"
_DEFAULTS = """import sys
from faster_whisper import WhisperModel
segments, _about = WhisperModel(sys.argv[1]).transcribe(sys.argv[2], language="it")
sys.stdout.buffer.write("".join(each.text for each in segments).encode())"""


class Reading(NamedTuple):
    seconds: float
    processor: float
    errors: float
    """In a hundred words."""


def _timed(read: Callable[[Path], str], sound: Path) -> Reading:
    """Either side starts a process and loads the model."""
    used, started = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    text = read(sound)
    seconds, processor = time.perf_counter() - started, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used
    return Reading(seconds, processor, 100 * word_error_rate(speech(SECONDS, varied=True).text, text))


def _by_custode(sound: Path) -> str:
    pieces = []
    recognise(sound, "audio/wav", FOLDER, SMALL, pieces.append)
    return " ".join(cue.text for piece in pieces for cue in piece.cues)


def _by_default(sound: Path) -> str:
    return subprocess.check_output([sys.executable, "-c", _DEFAULTS, FOLDER / SMALL.name, sound], encoding="utf-8")


def _peak_megabytes(process: Path) -> float:
    peaks = re.findall(r"VmHWM:\s+(\d+)", (process / "status").read_text())
    return max(map(int, peaks), default=0) * 1024 / 1e6


@contextmanager
def drafting_server(rig: Rig) -> Iterator[tuple[Custode, Client]]:
    install(SMALL.name, FOLDER)
    with rig.empty() as custode, serving(custode.settings.model_copy(update={"models": FOLDER})) as client:
        yield custode, client


class Draft:
    """Of the three minutes said again and again, by the server's own worker. It reads /proc, so it needs Linux."""

    def __init__(self, custode: Custode, client: Client, minutes: int) -> None:
        sound, once = custode.settings.data / "speech.wav", (speech(SECONDS, varied=True).samples * 32767).astype("<i2")
        with wave.open(str(sound), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            for start in range(0, minutes * 60 * RATE, len(once)):
                file.writeframes(once[: minutes * 60 * RATE - start].tobytes())
        self._id = Recordings(custode.archive, OPERATOR).add(sound, Target(None, None, None)).id
        self._client, self._ledger = client, Ledger(custode.archive.database)
        self._path = f"/api/v1/recordings/{self._id}/draft"
        self.megabytes = 0.0

    def begin(self) -> "Draft":
        self._client.close()
        self._client.call(self._path, saved({"model": SMALL.name}))
        self._started = time.perf_counter()
        while not self._recognisers():
            assert time.perf_counter() < self._started + 600, "the draft did not begin"
            time.sleep(0.1)
        return self

    def _recognisers(self) -> list[Path]:
        found = []
        for children in Path(f"/proc/{self._client.server}/task").glob("*/children"):
            with suppress(OSError):
                processes = [Path(f"/proc/{each}") for each in children.read_text().split()]
                found += [each for each in processes if "ctranslate2" in (each / "maps").read_text()]
        return found

    def watch(self) -> "Draft":
        while found := self._recognisers():
            with suppress(OSError):
                self.megabytes = max(self.megabytes, _peak_megabytes(found[0]))
            time.sleep(0.5)
        self.servers_megabytes = _peak_megabytes(Path(f"/proc/{self._client.server}"))
        self.seconds = time.perf_counter() - self._started
        self._client.close()
        while (draft := self._client.json(self._path))["state"] == "running":
            time.sleep(0.1)
        assert draft["state"] == "done", draft
        return self

    def goes_on(self) -> bool:
        return any(each.state == "running" for each in self._ledger.of(self._id))


def run(rig: Rig) -> Iterator[Figure]:
    install(SMALL.name, FOLDER)
    if rig.cluster is None:
        yield from beside_the_defaults(rig.folder)
    with drafting_server(rig) as (custode, client):
        hall = Hall(client, TABLES, screens=False)
        draft = Draft(custode, client, 60).begin()
        asyncio.run(hall.play(lambda: True))
        assert draft.goes_on(), "the draft ended before the games did"
    yield Figure(f"a move during a draft, p99 of {len(hall.moves):,}", p99(hall.moves), "ms", most=100)
    yield Figure("  their median", median(hall.moves), "ms")
    yield errors_figure("  errors", hall.errors)


def beside_the_defaults(folder: Path, turns: int = TURNS) -> Iterator[Figure]:
    said = speech(SECONDS, varied=True)
    (sound := folder / "speech.wav").write_bytes(said.wav)
    readings = [[_timed(read, sound) for read in (_by_custode, _by_default)] for _turn in range(turns)]
    ours, theirs = (Reading(*map(mean, zip(*side, strict=True))) for side in zip(*readings, strict=True))
    length = len(said.samples) / RATE
    yield Figure(f"recognising {length:.0f} s, beside the defaults", ours.seconds, "s", theirs.seconds, most=0.75)
    yield Figure("  its processor time", ours.processor, "s", theirs.processor)
    yield Figure(f"  errors in {len(said.text.split())} words", ours.errors, "%", theirs.errors)
    yield Figure("  points above the defaults", ours.errors - theirs.errors, most=1)
    yield Figure("  minutes for an hour of speech", 60 * ours.seconds / length)
