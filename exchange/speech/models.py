"""The speech models that Custode knows, and which of them this computer has."""

import platform
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from domain.errors import Malformed, Unavailable
from domain.text.messages import Either, _
from domain.text.wording import Wording

CHECKSUMS = "checksums.json"
FILES = ("model.bin", "config.json", "vocabulary.json", "tokenizer.json", "preprocessor_config.json")
"""Without the last two, faster-whisper would go to the network, or guess."""


class Weights(NamedTuple):
    """As their makers publish them."""

    revision: str
    size: int
    sha256: str


class Model(NamedTuple):
    name: str
    makers_name: str
    size: int
    """Bytes, once installed."""
    memory: int
    """Bytes, at work."""
    pace: float
    """Seconds of work for a second of speech, on two cores."""
    weights: Weights

    @property
    def title(self) -> str:
        return f"Whisper {self.makers_name}"

    @property
    def repository(self) -> str:
        return f"openai/whisper-{self.makers_name}"

    @property
    def minutes_an_hour(self) -> int:
        return round(60 * self.pace)

    def expected_seconds(self, length_ms: int) -> float:
        return 5 + self.pace * length_ms / 1000


_MB = 10**6
_BEST_FIRST = (
    Model(
        "turbo",
        "large-v3-turbo",
        size=825 * _MB,
        memory=2000 * _MB,
        pace=0.52,
        weights=Weights(
            "41f01f3fe87f28c78e2fbf8b568835947dd65ed9",
            1_617_824_864,
            "542566a422ae4f3fd23f1ba11add198fca01bbf82e66e6a2857b3f608b1eb9d1",
        ),
    ),
    Model(
        "small",
        "small",
        size=252 * _MB,
        memory=1200 * _MB,
        pace=0.17,
        weights=Weights(
            "973afd24965f72e36ca33b3055d56a652f456b4d",
            966_995_080,
            "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
        ),
    ),
    Model(
        "base",
        "base",
        size=80 * _MB,
        memory=700 * _MB,
        pace=0.07,
        weights=Weights(
            "e37978b90ca9030d5170a5c07aadb050351a65bb",
            290_403_936,
            "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
        ),
    ),
    Model(
        "tiny",
        "tiny",
        size=44 * _MB,
        memory=500 * _MB,
        pace=0.04,
        weights=Weights(
            "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
            151_061_672,
            "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
        ),
    ),
)
MODELS = {model.name: model for model in _BEST_FIRST}
DEFAULT = MODELS["turbo"]


def find(name: str) -> Model | None:
    """By Custode's name for it, or by one of its makers'."""
    sought = name.strip().lower()
    return next((each for each in _BEST_FIRST if sought in (each.name, each.makers_name, each.repository)), None)


def named(name: str) -> Model:
    if (model := find(name)) is None:
        raise Malformed(_("There is no speech model “{name}”. Choose {names}.", name=name, names=Either(MODELS)))
    return model


def is_installed(folder: Path, model: Model) -> bool:
    try:
        return all((folder / model.name / each).is_file() for each in FILES)
    except OSError:
        return False


def installed(folder: Path) -> list[Model]:
    """The best first."""
    return [model for model in _BEST_FIRST if is_installed(folder, model)]


def choose(folder: Path, name: str | None = None) -> Model:
    """That one, or else the best that is installed."""
    wanted = None if name is None else named(name)
    require_recogniser()
    if found := [each for each in installed(folder) if wanted in (None, each)]:
        return found[0]
    raise Unavailable(
        _("The speech model {model} is not installed.", model=wanted.title)
        if wanted
        else _("No speech model is installed."),
        advice=f"Get it with: custode speech install {(wanted or DEFAULT).name}",
    )


def why_missing() -> Wording | None:
    """Why this computer cannot recognise speech, whatever models it has."""
    if all(find_spec(each) for each in ("faster_whisper", "ctranslate2", "onnxruntime")):
        return None
    system = sys.platform, platform.machine()
    if system == ("darwin", "x86_64"):
        return _(
            "On a Mac with an Intel processor, speech recognition is built only for Python 3.11 and 3.12. "
            "Install Custode again with one of those."
        )
    if system == ("win32", "ARM64"):
        return _(
            "On Windows for ARM, speech recognition is built only for Python 3.12 and later. "
            "Install Custode again with one of those."
        )
    return _("The library that recognises speech, faster-whisper, is missing. Install Custode again.")


def require_recogniser() -> None:
    if reason := why_missing():
        raise Unavailable(reason)
