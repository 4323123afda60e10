"""An invented lullaby for the demo: an entry with a tune, its transcript, a picture and a correction."""

import math
import tempfile
import wave
from array import array
from pathlib import Path

from api.demo.files import add_picture
from archive.archive import Archive
from archive.recordings.commands import Recordings, Target
from archive.register.entries import Entries
from domain.privacy.levels import OPERATOR
from domain.register.entries import EntryChanges, EntryForm
from domain.values import Id
from exchange.transcripts import read_transcript

RATE, NOTE_SECONDS = 8000, 0.5
VERSES = {
    "Dormi, dormi, sotto il ponte": (7, 4, 7, 4, 5, 4, 2, 2),
    "passa l’acqua piano piano,": (5, 2, 5, 2, 4, 2, 0, 0),
    "viene il sonno giù dal monte": (7, 4, 7, 9, 12, 9, 7, 7),
    "con la luna nella mano.": (5, 4, 2, 5, 4, 2, 0, 0),
}
"""Each with its notes, in semitones above middle C."""


def add_lullaby(archive: Archive, keeper: Id) -> None:
    fields = {
        "title": "La ninna nanna del ponte",
        "text": "\n".join(VERSES),
        "category": "canto",
        "language": "italiano",
        "place": "Ponte Storto",
        "tags": ["acqua", "notte", "bambini"],
        "period": "anni '40",
        "nature": "invented",
        "domains": ["oral_traditions"],
        "extra": {"Nota": "Parole, melodia e immagine sono inventate per la dimostrazione, e nessuno le canta."},
    }
    entries, recordings = Entries(archive, OPERATOR), Recordings(archive, OPERATOR)
    entry = entries.add(EntryForm.model_validate(fields | {"keepers": [keeper], "level": "public"}))
    entries.correct(
        entry, EntryChanges.model_validate({"period": "anni '50", "occasion": "la sera, accanto alla culla"})
    )
    cues = (f"00:{4 * line:02}.000 --> 00:{4 * line + 4:02}.000\n{verse}" for line, verse in enumerate(VERSES))
    transcript = read_transcript("\n\n".join(["WEBVTT", *cues]).encode())
    with tempfile.TemporaryDirectory() as folder:
        _write_tune(tune := Path(folder, "tune"))
        recordings.add(tune, Target(entry=entry), level="public", transcript=transcript)
    add_picture(archive, "ponte", entry, "Il ponte sotto la luna")


def _write_tune(path: Path) -> None:
    """As a music box would play it."""
    samples = array("h")
    for note in (note for notes in VERSES.values() for note in notes):
        step = math.tau * 523.25 * 2 ** (note / 12) / RATE
        ticks = range(int(RATE * NOTE_SECONDS))
        samples.extend(int(9000 * min(tick / 40, math.exp(-8 * tick / RATE)) * math.sin(step * tick)) for tick in ticks)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, len(samples), "NONE", ""))
        file.writeframes(samples.tobytes())
