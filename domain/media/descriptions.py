"""What is said about a recording, a photograph or a document, and the text that a document holds."""

from domain.events import Event
from domain.values import Id, Value, Words, words_in


class RecordingDescription(Value):
    """Its texts follow the consent of the recording's speakers, as a cue that names nobody does."""

    title: Words | None = None
    date: Words | None = None
    """As it was typed: a day, a year or a period."""
    place: Words | None = None
    language: Words | None = None
    text: Words | None = None
    maker: Id | None = None
    """The interviewer or photographer. A credit: their consent covers the file only if they are a speaker too."""

    def texts(self) -> list[Words]:
        return words_in(self)


class RecordingDescribed(Event):
    """The whole description from now on. The earlier ones are its history."""

    stored_as = "recording.described"
    description: RecordingDescription


class FileNamed(Event):
    """The name that the file came with. It often names a person, so it is closed to `members`."""

    stored_as = "recording.file_named"
    name: Words


class RecordingMoved(Event):
    stored_as = "recording.moved"
    entry: Id | None
    """None if it stands alone from now on."""


class RecordingDetached(Event):
    """Stands in the stream of the entry from which it was moved."""

    stored_as = "recording.detached"
    recording: Id


class DocumentRead(Event):
    stored_as = "recording.document_read"
    text: Words | None
    """Its text layer, with an empty line between pages. None if it has only pictures."""


DESCRIPTION_EVENTS = (RecordingDescribed, FileNamed, RecordingMoved, DocumentRead)
