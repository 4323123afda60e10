"""What an archivist does to an archive, and what each viewer then gets of it."""

import io
import json
import zipfile
from contextlib import suppress

from archive.recordings.commands import Recordings
from archive.register import tellings
from archive.register.entries import Entries
from archive.state.items import find_recording
from domain.errors import NotFound
from domain.privacy.levels import OPERATOR
from domain.register.entries import EntryChanges
from exchange.transcripts import read_transcript
from projections.engine.paging import Page
from projections.register.oai_entries import Harvest, offers
from projections.views.consent_gaps import consent_gaps
from projections.views.recordings import recording_view
from tests.association import ARCHIVIST, MEMBER, PUBLIC, RESEARCHER, ocanto_record, tells
from tests.jobs import media_file
from tests.media import make_media

VIEWERS = (PUBLIC, RESEARCHER, MEMBER, ARCHIVIST)
TOLD = 2
"""The move in which Anna tells, in an `evening`."""


def cues(*texts):
    """A second each."""
    return "WEBVTT\n\n" + "".join(f"00:0{at}.000 --> 00:0{at + 1}.000\n{text}\n\n" for at, text in enumerate(texts))


def sound():
    return make_media("wav", seconds=4)


def evening(ours, text, *moves):
    """A public game, whose two players allow everything."""
    game = ours.add(ocanto_record(*tells(text), *moves), level="public")
    for name in ("Anna", "Bruno"):
        ours.consent(name, "public")
    return game


def correct(ours, entry, viewer=OPERATOR, **changes):
    entries = Entries(ours.archive, viewer)
    entries.correct(entry, EntryChanges.model_validate(changes))
    return [each.en for each in entries.warnings]


def reword(ours, game, text):
    return tellings.reword(ours.archive, OPERATOR, game, TOLD, text)


def promote(ours, game, title="Una voce"):
    return tellings.promote(ours.archive, OPERATOR, game, TOLD, title)


def point(ours, game, recording, start, end):
    Recordings(ours.archive, OPERATOR).point(game, TOLD, recording, start * 1000, end * 1000)


def transcribe(ours, recording, *texts):
    return Recordings(ours.archive, OPERATOR).set_transcript(recording, read_transcript(cues(*texts).encode()))


def speakers(ours, recording):
    return recording_view(ours.archive, OPERATOR, recording).speakers


def gaps(ours):
    return {(each.reason, each.id) for each in consent_gaps(ours.custode.projector, OPERATOR, Page()).items}


def hearer(ours, recording):
    """The most open level that gets the file; None if it is gone."""
    for viewer in VIEWERS:
        with suppress(NotFound):
            media_file(ours.archive, viewer, recording)
            return viewer.level
    return None


def silenced(ours, recording, viewer=PUBLIC):
    """The seconds of it that this viewer may not hear."""
    stretches = find_recording(ours.archive.log, recording).recording.silenced_for(viewer)
    return [(start / 1000, end / 1000) for start, end in stretches]


def entry_reader(ours, entry):
    """The most open level that gets it by its address, which a duplicate keeps."""
    for viewer in VIEWERS:
        with suppress(NotFound):
            ours.item(entry, viewer)
            return viewer.level
    return None


def everything(ours, viewer):
    found = [ours.events(None, viewer), hits := ours.search("", viewer)]
    for hit in hits:
        for version in (None, *range(1, (ours.item(hit["id"], viewer).version or 0) + 1)):
            with suppress(NotFound):
                found.append(ours.item(hit["id"], viewer, version).model_dump(mode="json"))
    found += [(ours.steps(each["id"], viewer), ours.record(each["id"], viewer)) for each in ours.games(viewer)]
    with zipfile.ZipFile(io.BytesIO(ours.export("bag", None, viewer))) as bag:
        found += [bag.read(name).decode(errors="replace") for name in bag.namelist()]
    return json.dumps(found, ensure_ascii=False) + str(offers(ours.custode.projector, Harvest(), 100))


def reader(ours, word):
    """The most open level that can come by this word in any way; None if it is gone."""
    return next((viewer.level for viewer in VIEWERS if word in everything(ours, viewer)), None)


def finder(ours, word):
    return next((viewer.level for viewer in VIEWERS if ours.results(f'"{word}"', viewer).total), None)
