"""A transcript while it is read, and the rules that hold for every format."""

import re

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.notation import clean_name
from domain.phrases import listed
from domain.transcripts import SpokenCue, Transcript

_PLACES_NAMED = 10
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]+")


def at(place: str, cause: str) -> str:
    return f"{place[0].upper()}{place[1:]}: {cause}."


def check_count(place: str, cues: int) -> None:
    if cues > limits.CUES:
        raise TooLarge(at(place, f"the transcript has more than {limits.CUES:,} cues, which is the limit"))


def speaker_named(place: str, name: str) -> str:
    try:
        return clean_name(name)
    except ValueError as error:
        raise Malformed(at(place, f"the speaker's name {error}")) from None


class Draft:
    """Warnings give places and never words: they may be shown where a speaker's consent does not reach."""

    def __init__(self) -> None:
        self._cues: list[SpokenCue] = []
        self._warnings: dict[str, tuple[list[str], int]] = {}

    def warn(self, place: str, what: str) -> None:
        places, count = self._warnings.get(what, ([], 0))
        if count < _PLACES_NAMED:
            places.append(place)
        self._warnings[what] = places, count + 1

    def add(self, place: str, cue: SpokenCue) -> None:
        if cue.end_ms < cue.start_ms:
            times = f"at {cue.end_ms / 1000:.3f} s, before its start at {cue.start_ms / 1000:.3f} s"
            raise Malformed(at(place, f"the cue ends {times}"))
        text, controls = _CONTROLS.subn(" ", cue.text)
        if controls:
            self.warn(place, "A control character was replaced by a space")
        text = "\n".join(filter(None, map(str.strip, text.split("\n"))))
        if len(text) > limits.TEXT_CHARACTERS:
            raise TooLarge(at(place, f"the cue has {len(text):,} characters; the limit is {limits.TEXT_CHARACTERS:,}"))
        if not text.strip("\u200b\u200e\u200f\u2060\ufeff \n"):
            self.warn(place, "An empty cue was left out")
            return
        check_count(place, len(self._cues) + 1)
        self._cues.append(cue._replace(text=text))

    def finished(self) -> Transcript:
        if not self._cues:
            raise Malformed(
                "The file has no cue with words in it. Custode reads ELAN (.eaf), WebVTT and SRT, "
                "where a cue is a line such as 00:01:02.500 --> 00:01:05.000 with its words below."
            )
        warnings = []
        for what, (places, count) in self._warnings.items():
            more = [f"{count - len(places):,} more"] if count > len(places) else []
            warnings.append(f"{what}: {listed(places + more)}.")
        return Transcript(tuple(sorted(self._cues, key=lambda cue: cue.start_ms)), tuple(warnings))
