"""The real tiny model, and real Italian speech: the telephone prompts in Debian's asterisk-core-sounds-it-g722."""

import gzip
import io
import re
import wave
from functools import cache
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from platformdirs import user_cache_path
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from domain.text.names import unaccented
from exchange.speech import installation
from exchange.speech.models import MODELS, is_installed
from exchange.speech.sources import MAKERS_FILES

RATE = 16_000
HEARD = "numero"
"""A word that the tiny model finds in the first eight seconds."""
SOUNDS = Path("/usr/share/asterisk/sounds/it_IT_m_Carlo")
TEXTS = Path("/usr/share/doc/asterisk-core-sounds-it/core-sounds-it.txt.gz")
KEPT = user_cache_path("custode-tests", appauthor=False)
"""The model is fetched once for all runs: by the first test that needs it, or by `python -m tests.speech`."""
_PAUSE = 0.5


class Prompt(NamedTuple):
    start_ms: int
    end_ms: int
    text: str


class Speech(NamedTuple):
    samples: np.ndarray
    prompts: list[Prompt]

    @property
    def wav(self) -> bytes:
        return as_wav(self.samples)

    @property
    def text(self) -> str:
        return " ".join(each.text for each in self.prompts)


def makers_folder(name: str = "tiny") -> Path:
    """The model as its makers publish it."""
    model, folder = MODELS[name], KEPT / "makers" / name
    if not all((folder / each).is_file() for each in MAKERS_FILES):
        from huggingface_hub import hf_hub_download

        for each in MAKERS_FILES:
            hf_hub_download(model.repository, each, revision=model.weights.revision, local_dir=folder)
    return folder


def models_folder() -> Path:
    """It holds the tiny model. Tests share it, so none may write in it."""
    if not is_installed(KEPT / "models", MODELS["tiny"]):
        installation.install(str(makers_folder()), KEPT / "models")
    return KEPT / "models"


@cache
def speech(seconds: float = 8, skip: int = 0, *, varied: bool = False) -> Speech:
    """Whole prompts with pauses between them, until they last that long. `skip` leaves out the first few.

    `varied` leaves out those that are much like an earlier one, which a recogniser may take for a loop of its own.
    """
    if not (SOUNDS.is_dir() and TEXTS.is_file()):
        import pytest

        pytest.skip("Debian's asterisk-core-sounds-it and asterisk-core-sounds-it-g722 are not installed")
    parts, prompts, reached = [], [], 0
    for path, text in _sentences()[skip:]:
        if varied and any(fuzz.partial_ratio(text, each.text) > 80 for each in prompts):
            continue
        with av.open(str(path), format="g722") as file:
            samples = np.concatenate([frame.to_ndarray()[0] for frame in file.decode(audio=0)]) / np.float32(1 << 15)
        prompts.append(Prompt(reached * 1000 // RATE, (reached + len(samples)) * 1000 // RATE, text))
        parts += [samples, np.zeros(int(_PAUSE * RATE), np.float32)]
        reached += len(samples) + len(parts[-1])
        if reached >= seconds * RATE:
            return Speech(np.concatenate(parts), prompts)
    raise ValueError(f"The prompts last only {reached // RATE} seconds.")


def _sentences() -> list[tuple[Path, str]]:
    """Without remarks, digits, lines whose accents were lost, and lines that ran into the next."""
    lines = re.findall(r"(?m)^([\w/-]+): (.+)$", gzip.decompress(TEXTS.read_bytes()).decode("utf-8-sig"))
    plain = ((SOUNDS / f"{name}.g722", text.strip()) for name, text in lines if not re.search(r"[\d\[(<*#?:]", text))
    return [(path, text) for path, text in plain if len(text.split()) >= 5 and "beep" not in text and path.is_file()]


def as_wav(samples: np.ndarray, rate: int = RATE) -> bytes:
    """Of floats: one row, or a row for each channel."""
    channels = np.atleast_2d(samples)
    saved = io.BytesIO()
    with wave.open(saved, "wb") as file:
        file.setparams((len(channels), 2, rate, 0, "NONE", ""))
        file.writeframes((channels.T.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return saved.getvalue()


def plain_words(text: str) -> list[str]:
    return re.findall(r"\w+", unaccented(text).lower())


def word_error_rate(said: str, written: str) -> float:
    """The words that were changed, added or left out, as a share of those said. Case and punctuation do not count."""
    return Levenshtein.distance(plain_words(said), plain_words(written)) / len(plain_words(said))


if __name__ == "__main__":
    makers_folder()
    models_folder()
