"""What an editor's page knows of a transcript, and whether that still holds."""

import re
from hashlib import sha256
from typing import NamedTuple

from archive.storage.log import Log
from domain.errors import Malformed
from domain.media.cues import values_of
from domain.media.recordings import Recording
from domain.privacy.erasure import PersonErased, WordsErased
from domain.privacy.gate import Gate
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.values import words_in


class Version(NamedTuple):
    transcript: int
    place: int
    """The end of the log, taken before anything was read."""
    sight: str
    """It changes with whatever makes cues look different to this viewer without editing them."""

    def __str__(self) -> str:
        return f"{self.transcript}.{self.place}.{self.sight}"


def read_version(typed: str) -> Version:
    if found := re.fullmatch(r"([0-9]{1,15})\.([0-9]{1,15})\.([0-9a-f]{12})", typed):
        return Version(int(found[1]), int(found[2]), found[3])
    raise Malformed(_("{typed} is no version of a transcript. Send the one that you were given.", typed=quoted(typed)))


def version_of(gate: Gate, recording: Recording, place: int) -> Version:
    voices = sorted({*recording.speakers, *(cue.speaker for cue in recording.cues if cue.speaker)})
    gate.meet(voices)
    people = [(each, person) for each in voices if (person := gate.person(each))]
    merged = [(each, person.id) for each, person in people if each != person.id]
    closed = [each for each, person in people if not gate.viewer.sees(person.terms.words)]
    around = recording.closed_stretches(), recording.closures, sorted(recording.held_back)
    # Who the unattributed cues belong to matters only if one of them is closed.
    sight = gate.viewer.level, merged, closed, closed and recording.speakers, around
    return Version(recording.transcript_version, place, sha256(repr(sight).encode()).hexdigest()[:12])


def lost_words_since(log: Log, recording: Recording, seen: Version) -> bool:
    """Whether any wording of its cues was erased. A page that is older may still hold it."""
    erasures = log.of_kinds((PersonErased, WordsErased), seen.place, log.end())
    erased = set(words_in([each.event for each in erasures]))
    return bool(erased) and not erased.isdisjoint(values_of([*recording.cues, *recording.replaced_cues]))
