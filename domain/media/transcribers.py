"""The members to whom a recording is given to transcribe."""

from domain.events import Event
from domain.values import Id


class TranscriberAssigned(Event):
    """By an archivist, or by beginning a transcript where there was none."""

    stored_as = "recording.transcriber_assigned"
    account: Id


class TranscriberDismissed(Event):
    stored_as = "recording.transcriber_dismissed"
    account: Id


TRANSCRIBER_EVENTS = (TranscriberAssigned, TranscriberDismissed)
