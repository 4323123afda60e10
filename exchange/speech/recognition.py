"""The words of a recording, piece by piece, from a child process that loads its model once."""

import ctypes
import os
import platform
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from archive.storage.child_process import Progress, run_apart
from domain.media.stretches import Stretch, joined
from domain.media.transcripts import SpokenCue
from domain.media.types import MediaType
from exchange.speech.languages import known_language
from exchange.speech.models import Model, choose

_SECONDS_A_PIECE = 3600
"""At low priority on a slow and busy laptop, even a sound file takes long."""
_M_MMAP_THRESHOLD = -3
_RESERVED = 3 << 30
"""The cap on memory also counts what each thread reserves and never uses."""


class Piece(NamedTuple):
    cues: Sequence[SpokenCue]
    until_ms: int
    """All before this time is done."""


class Order(NamedTuple):
    path: Path
    media_type: MediaType
    folder: Path
    model: Model
    language: str
    hints: Sequence[str]
    silenced: Sequence[Stretch]
    since_ms: int


def recognise(
    path: Path,
    media_type: MediaType,
    folder: Path,
    model: Model,
    take: Callable[[Piece], None],
    *,
    language: str = "it",
    hints: Sequence[str] = (),
    silenced: Sequence[Stretch] = (),
    since_ms: int = 0,
    progress: Progress | None = None,
) -> None:
    """Calls `take` with each piece from `since_ms` on. The last reaches the end of the sound, and may have no cues.

    No cue reaches into a `silenced` stretch. Of many `hints`, the first are used. What `take` or `progress` raises
    stops the work. Words pass only through a pipe.
    """
    choose(folder, model.name)
    order = Order(path, media_type, folder, model, known_language(language), list(hints), joined(silenced), since_ms)
    run_apart(
        recognise_here,
        order,
        seconds=_SECONDS_A_PIECE,
        take=take,
        progress=progress or (lambda done: None),
        memory=model.memory + _RESERVED,
    )


def recognise_here(order: Order, give: Callable[[Piece], None], progress: Progress) -> None:
    _tune_memory()
    from exchange.speech.cues import cues_of
    from exchange.speech.listening import Listening
    from exchange.speech.recogniser import Recogniser
    from exchange.speech.windows import windows_of

    sound = Listening(order.path, order.media_type, order.silenced, order.since_ms)
    recogniser = Recogniser(order.folder, order.model, order.language, order.hints)
    for window, words in recogniser.read(windows_of(sound.utterances())):
        give(Piece(cues_of(words, order.silenced), window.end_ms))
        progress(sound.share(window.end_ms))
    give(Piece((), sound.reached_ms))


def _tune_memory() -> None:
    # Without this, a third of the encoder's time goes into getting the same memory from the system again and again.
    os.environ["CT2_CPU_ALLOCATOR_CACHE_MB"] = "256"
    if platform.libc_ver()[0] == "glibc":
        # It would keep freed blocks of ever other sizes, and grow by more than half in an hour of speech.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 1 << 20)
