"""Adding a described file, correcting it, and who then reads what."""

from contextlib import suppress

from archive.people.commands import People
from archive.recordings.commands import Recordings
from domain.errors import NotFound
from domain.media.description_fields import RecordingChanges, RecordingFields
from domain.privacy.levels import OPERATOR
from projections.views.recording_history import recording_history
from projections.views.recordings import recording_view
from tests.curator import VIEWERS, sound


def interview(ours, saved=None, *, entry=None, speakers=(), level="public", file_name=None, **said):
    description = RecordingFields(**said)
    options = {"speakers": speakers, "level": level, "file_name": file_name, "description": description}
    return ours.attach(saved or sound(), entry=entry, **options)


def change(ours, recording, viewer=OPERATOR, **changes):
    changed = Recordings(ours.archive, viewer).change(recording, RecordingChanges.model_validate(changes))
    return [each.en for each in changed.warnings]


def shown(ours, recording, viewer=OPERATOR):
    return recording_view(ours.archive, viewer, recording)


def reader(ours, recording, word):
    """The most open level that comes by this word on its page, in its history or in the events."""
    for viewer in VIEWERS:
        with suppress(NotFound):
            seen = [shown(ours, recording, viewer), recording_history(ours.archive, viewer, recording)]
            if word in str([seen, ours.events(None, viewer)]):
                return viewer.level
    return None


def narrator(ours, name, words="public", **terms):
    person = People(ours.archive, OPERATOR).add(name)
    ours.consent(person, words, **terms)
    return person
