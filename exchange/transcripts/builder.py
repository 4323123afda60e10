"""A transcript while it is read, and the rules that hold for every format."""

import re

from domain import limits
from domain.errors import Malformed, TooLarge, Unfit
from domain.input_types import clean_name
from domain.media.transcripts import SpokenCue, Transcript
from domain.text.phrases import dotted, listed
from domain.text.wording import Wording

_PLACES_NAMED = 10
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]+")


def line_at(number: int) -> Wording:
    return Wording(f"riga {number}", f"line {number}")


def at(place: Wording, it: str, en: str) -> Wording:
    return Wording(f"{place.it[0].upper()}{place.it[1:]}: {it}.", f"{place.en[0].upper()}{place.en[1:]}: {en}.")


def check_count(place: Wording, cues: int) -> None:
    if cues > limits.CUES:
        raise TooLarge(
            at(
                place,
                f"la trascrizione supera il limite di {dotted(limits.CUES)} brani",
                f"the transcript has more than {limits.CUES:,} cues, which is the limit",
            )
        )


def speaker_named(place: Wording, name: str) -> str:
    try:
        return clean_name(name)
    except Unfit as error:
        raise Malformed(at(place, f"il nome di chi parla {error.wording.it}", f"the speaker's name {error}")) from None


class Draft:
    """Warnings give places and never words: they may be shown where a speaker's consent does not reach."""

    def __init__(self) -> None:
        self._cues: list[SpokenCue] = []
        self._warnings: dict[Wording, tuple[list[Wording], int]] = {}

    def warn(self, place: Wording, what: Wording) -> None:
        places, count = self._warnings.get(what, ([], 0))
        if count < _PLACES_NAMED:
            places.append(place)
        self._warnings[what] = places, count + 1

    def add(self, place: Wording, cue: SpokenCue) -> None:
        if cue.end_ms < cue.start_ms:
            times = f"at {cue.end_ms / 1000:.3f} s, before its start at {cue.start_ms / 1000:.3f} s"
            raise Malformed(at(place, "il brano finisce prima di cominciare", f"the cue ends {times}"))
        text, controls = _CONTROLS.subn(" ", cue.text)
        if controls:
            self.warn(
                place,
                Wording(
                    "Un carattere di controllo è stato sostituito da uno spazio",
                    "A control character was replaced by a space",
                ),
            )
        text = "\n".join(filter(None, map(str.strip, text.split("\n"))))
        if len(text) > limits.TEXT_CHARACTERS:
            raise TooLarge(
                at(
                    place,
                    f"il brano ha {dotted(len(text))} caratteri, e il limite è {dotted(limits.TEXT_CHARACTERS)}",
                    f"the cue has {len(text):,} characters; the limit is {limits.TEXT_CHARACTERS:,}",
                )
            )
        if not text.strip("\u200b\u200e\u200f\u2060\ufeff \n"):
            self.warn(place, Wording("Un brano vuoto è stato lasciato fuori", "An empty cue was left out"))
            return
        check_count(place, len(self._cues) + 1)
        self._cues.append(cue._replace(text=text))

    def finished(self) -> Transcript:
        if not self._cues:
            raise Malformed(
                Wording(
                    "Nel file non c’è nessun brano con delle parole. Custode legge ELAN (.eaf), WebVTT e SRT, "
                    "dove un brano è una riga come 00:01:02.500 --> 00:01:05.000 con sotto le sue parole.",
                    "The file has no cue with words in it. Custode reads ELAN (.eaf), WebVTT and SRT, "
                    "where a cue is a line such as 00:01:02.500 --> 00:01:05.000 with its words below.",
                )
            )
        warnings = []
        for what, (places, count) in self._warnings.items():
            more = count - len(places)
            it, en = zip(*places, *[Wording(f"altrove ({dotted(more)})", f"{more:,} more")] * bool(more), strict=True)
            warnings.append(Wording(f"{what.it}: {listed(it, 'e')}.", f"{what.en}: {listed(en)}."))
        return Transcript(tuple(sorted(self._cues, key=lambda cue: cue.start_ms)), tuple(warnings))
