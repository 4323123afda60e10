from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from exchange.speech.cues import Word
from exchange.speech.models import Model
from exchange.speech.whisper import Whisper
from exchange.speech.windows import Window

_AT_ONCE = 4


class Recogniser:
    def __init__(self, folder: Path, model: Model, language: str, hints: Sequence[str]) -> None:
        self._whisper = Whisper(folder, model, language)

    def read(self, windows: Iterable[Window]) -> Iterator[tuple[Window, list[Word]]]:
        left = iter(windows)
        while heard := [self._whisper.hear(each) for each in islice(left, _AT_ONCE)]:
            for each, writing in zip(heard, self._whisper.write(heard), strict=True):
                yield each.window, self._whisper.time(each, writing)
