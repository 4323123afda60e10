"""The three steps of a Whisper model: it hears a window, writes its words, and finds when each was said."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from ctranslate2 import StorageView
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_suppressed_tokens
from numpy.typing import NDArray

from domain.errors import Unavailable
from domain.text.messages import _
from exchange.speech.cues import Word
from exchange.speech.languages import WITHOUT_SPACES
from exchange.speech.models import Model
from exchange.speech.windows import Window

_FRAME_MS = 10
_LONGEST_WORD_MS = 2000
"""The model adds to a word whatever it has left out before it."""
_UNITS = {"start": 1000, "end": 1000, "probability": 100}
_TOKENS_A_SECOND, _MOST_TOKENS = 20, 224


class Heard(NamedTuple):
    window: Window
    encoded: NDArray[np.float32]


class Writing(NamedTuple):
    tokens: list[int]
    text: str
    likelihood: float
    """The mean logarithm of its tokens' probabilities."""
    no_speech: float
    """How probable it is that nobody speaks."""


class Whisper:
    def __init__(self, folder: Path, model: Model, language: str) -> None:
        try:
            self._model = WhisperModel(
                str(folder / model.name), "cpu", compute_type="int8", cpu_threads=threads(), local_files_only=True
            )
        except MemoryError:
            raise Unavailable(_("This computer has too little free memory for {model}.", model=model.title)) from None
        except Exception:  # The tokenizer's library raises no narrower kind.
            damaged = _("The speech model {model} is damaged. Remove it, and install it again.", model=model.title)
            raise Unavailable(damaged) from None
        self._tokenizer = Tokenizer(self._model.hf_tokenizer, True, "transcribe", language)
        self._suppressed = get_suppressed_tokens(self._tokenizer, [-1])
        self._has_spaces = language not in WITHOUT_SPACES

    def count_tokens(self, text: str) -> int:
        return len(self._tokenizer.encode(text))

    def hear(self, window: Window) -> Heard:
        features = pad_or_trim(self._model.feature_extractor(window.samples)[:, :-1])
        return Heard(window, np.array(self._model.encode(features)))

    def write(self, heard: Sequence[Heard], prompt: str = "") -> list[Writing]:
        """Several at once take little longer than one, since each step's time goes into fetching the weights."""
        start = self._model.get_prompt(self._tokenizer, [], without_timestamps=True, hotwords=prompt)
        most = min(_MOST_TOKENS, 10 + _TOKENS_A_SECOND * max(each.window.length_ms for each in heard) // 1000)
        results = self._model.model.generate(
            StorageView.from_array(np.concatenate([each.encoded for each in heard])),
            [start] * len(heard),
            beam_size=1,
            # CTranslate2 gives half of this to the prompt.
            max_length=max(2 * most, len(start) + most),
            suppress_tokens=self._suppressed,
            return_scores=True,
            return_no_speech_prob=True,
        )
        return [self._writing(each) for each in results]

    def _writing(self, result: Any) -> Writing:
        tokens = [each for each in result.sequences_ids[0] if each < self._tokenizer.eot]
        return Writing(tokens, self._tokenizer.decode(tokens), result.scores[0], result.no_speech_prob)

    def time(self, heard: Heard, writing: Writing) -> list[Word]:
        """By the recording's times. A word's confidence owes nothing to the prompt."""
        frames = heard.window.length_ms // _FRAME_MS
        encoded = StorageView.from_array(heard.encoded)
        (parts,) = self._model.find_alignment(self._tokenizer, [writing.tokens], encoded, frames)
        words: list[Word] = []
        for word in self._whole_words(parts):
            start, end = heard.window.in_the_recording(max(word.start_ms, word.end_ms - _LONGEST_WORD_MS), word.end_ms)
            words.append(word._replace(start_ms=start, end_ms=end))
        return words

    def _whole_words(self, parts: Sequence[dict[str, Any]]) -> list[Word]:
        """The model parts “l'acqua,” in three. Punctuation has neither time nor confidence."""
        words: list[Word] = []
        opening = ""
        for part in parts:
            text = part["word"].replace("\ufffd", "")
            is_spoken = any(map(str.isalnum, text))
            is_apart = text[:1].isspace() or bool(opening) or not words or (is_spoken and not self._has_spaces)
            text = " " * text[:1].isspace() + " ".join(text.split())
            start, end, confidence = (round(part[key] * unit) for key, unit in _UNITS.items())
            if is_apart and is_spoken:
                words.append(Word(opening + text, start, end, confidence))
                opening = ""
            elif is_apart:
                opening += text
            elif is_spoken:
                last = words[-1]
                words[-1] = Word(last.text + text, last.start_ms, end, min(last.confidence, confidence))
            else:
                words[-1] = words[-1]._replace(text=words[-1].text + text)
        return words


def threads() -> int:
    """More than one for each real core is slower, and beyond four there are usually two to a core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(min(cores, 4), min(cores // 2, 8))
