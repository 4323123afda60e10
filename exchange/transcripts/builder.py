"""A transcript while it is read, and the rules that hold for every format."""

import re
from collections import Counter, defaultdict, deque

from domain import limits
from domain.errors import Malformed, TooLarge, Unfit
from domain.input_types import clean_name
from domain.media.chapter_fields import ChapterFields
from domain.media.transcripts import UNTIMED, SpokenCue, Transcript, in_order_of_time
from domain.text.messages import Message, _, capitalised
from domain.text.names import is_placeholder
from domain.text.wording import Wording

READS = _("Custode reads DOCX, ODT, RTF and plain text, CSV, WebVTT, SRT, ELAN and OHMS.")
_PLACES_NAMED = 10
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]+")


def line_at(number: int) -> Wording:
    return _("line {number}", number=number)


def at(place: Wording, fault: Message) -> Message:
    """For a sentence that begins with `{place}`."""
    return fault.filled(place=capitalised(place))


def check_count(place: Wording, cues: int) -> None:
    if cues > limits.CUES:
        raise TooLarge(
            at(place, _("{place}: the transcript has more than {most:,} cues, which is the limit.", most=limits.CUES))
        )


def too_long(place: Wording, text: str) -> TooLarge:
    count, most = len(text), limits.TEXT_CHARACTERS
    why = _("{place}: the cue has {count:,} characters; the limit is {most:,}.", count=count, most=most)
    return TooLarge(at(place, why))


def speaker_named(place: Wording, name: str) -> str:
    try:
        return clean_name(name)
    except Unfit as error:
        raise Malformed(at(place, _("{place}: the speaker's name {cause}.", cause=error.wording))) from None


class Draft:
    """Warnings give places and never words: they may be shown where a speaker's consent does not reach."""

    def __init__(self) -> None:
        self._cues: list[SpokenCue] = []
        self._warnings: dict[str, tuple[Wording, list[Wording], int]] = {}
        self.remarks: list[Wording] = []
        """Warnings about the whole file."""
        self.chapters: list[ChapterFields] = []

    def warn_once(self, place: Wording, what: Wording) -> None:
        if what.en not in self._warnings:
            self.warn(place, what)

    def warn(self, place: Wording, what: Wording) -> None:
        what, places, count = self._warnings.get(what.en, (what, [], 0))
        if count < _PLACES_NAMED:
            places.append(place)
        self._warnings[what.en] = what, places, count + 1

    def add(self, place: Wording, cue: SpokenCue) -> None:
        if cue.end_ms < cue.start_ms:
            end, start = f"{cue.end_ms / 1000:.3f}", f"{cue.start_ms / 1000:.3f}"
            raise Malformed(
                at(place, _("{place}: the cue ends at {end} s, before its start at {start} s.", end=end, start=start))
            )
        text, controls = _CONTROLS.subn(" ", cue.text)
        if controls:
            self.warn(place, _("A control character was replaced by a space"))
        text = "\n".join(filter(None, map(str.strip, text.split("\n"))))
        translation = cue.translation and _CONTROLS.sub(" ", cue.translation)
        if len(longest := max(text, translation or "", key=len)) > limits.TEXT_CHARACTERS:
            raise too_long(place, longest)
        if not text.strip("\u200b\u200e\u200f\u2060\ufeff \n"):
            self.warn(place, _("An empty cue was left out"))
            return
        check_count(place, len(self._cues) + 1)
        if cue.speaker and is_placeholder(cue.speaker):
            self.warn(place, _("A speaker is given as unknown, and no person is made of that"))
        self._cues.append(cue._replace(text=text, translation=translation))

    def translate(self, other: "Draft") -> bool:
        """Each of the other's cues translates the one with just its times and speaker. False if any found none."""
        places = defaultdict[tuple[int, int, str | None], deque[int]](deque)
        for place, cue in enumerate(self._cues):
            places[cue.start_ms, cue.end_ms, cue.speaker].append(place)
        theirs = Counter((each.start_ms, each.end_ms, each.speaker) for each in other._cues)
        paired = {key for key, count in theirs.items() if count == len(places[key])}
        for each in other._cues:
            if (key := (each.start_ms, each.end_ms, each.speaker)) in paired:
                place = places[key].popleft()
                self._cues[place] = self._cues[place]._replace(translation=each.text)
        return paired == theirs.keys()

    def finished(self) -> Transcript:
        if not (self._cues or self.chapters):
            raise Malformed(_("The file has no cue with words in it.").then(READS))
        warnings = [*self.remarks, *[UNTIMED] * any(not cue.timed for cue in self._cues)]
        for what, places, count in self._warnings.values():
            more = count - len(places)
            rest = [_("{count:,} more", count=more)] * bool(more)
            warnings.append(_("{warning}: {places}.", warning=what, places=[*places, *rest]))
        return Transcript(tuple(in_order_of_time(self._cues)), tuple(warnings), tuple(self.chapters))
