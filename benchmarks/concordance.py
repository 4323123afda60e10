"""A member's concordance over HTTP, beside the plain search for the same word; and the filters of all the passages."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from api.wiring import Custode
from archive.recordings.commands import Recordings, Target
from benchmarks import lore
from benchmarks.rig import Figure, Rig, milliseconds, serving
from domain.media.description_fields import RecordingFields
from domain.privacy.levels import OPERATOR
from exchange.transcripts import read_transcript
from tests.jobs import run_jobs, without_children
from tests.media import make_media

CUES = 500
"""Of one interview. A cue has 6 to 24 words, and its speaker goes on through five."""


def _transcript(seed: int) -> bytes:
    chance = random.Random(seed)
    cues = (
        f"{at // 60:02}:{at % 60:02}.000 --> {at // 60:02}:{at % 60:02}.900\n"
        f"<v Persona {2 * seed + at // 5 % 2}>{lore.text(chance, chance.randint(6, 24))}\n"
        for at in range(CUES)
    )
    return "\n".join(["WEBVTT\n", *cues]).encode()


def seed(custode: Custode, passages: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(passages // CUES):
            (file := Path(folder) / f"{number}.wav").write_bytes(make_media("wav", seconds=0.1 + number / 1000))
            fields = RecordingFields(
                title=f"Intervista {number}", place=f"Borgo {number % 60}", date=str(1950 + number % 70)
            )
            transcript = read_transcript(_transcript(number))
            Recordings(custode.archive, OPERATOR).add(
                file, Target(None, None, None), transcript=transcript, description=fields
            )
    custode.projector.catch_up()


def run(rig: Rig, passages: int = 100_000) -> Iterator[Figure]:
    with rig.vacant() as settings:
        with Custode(settings) as custode:
            seed(custode, passages)
            with without_children():
                run_jobs(custode.archive)
        rig.settle(settings)
        with serving(settings) as client:
            for kind, words in lore.QUERIES.items():

                def asking(path: str, words: list[str] = words):
                    return lambda number: client.json(f"/api/v1/{path}limit=20&q={words[number % len(words)]}")

                plain, *sorts = map(asking, ("register?", "concordance?sort=left&", "concordance?sort=right&"))
                lines = median(each["total"] for each in map(sorts[0], range(len(words))))
                searched, *times = milliseconds(len(words) * (1 if kind == "common" else 3), plain, *sorts)
                for side, time in zip(("left", "right"), times, strict=True):
                    work = f"a {kind} word ({lines:,.0f} lines), by the {side}"
                    yield Figure(work, time, "ms", searched, most=2 if kind == "middling" else None)
            pages = {"the Register's first page": "/register", "  its filters, over every hit": "/filters"}
            for work, path in pages.items():
                yield Figure(work, milliseconds(5, lambda _, path=path: client.call(path))[0], "ms")
