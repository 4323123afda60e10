"""Finding the recording in which a command names a stretch."""

from archive.state.items import StoredRecording, find_recording
from archive.storage.log import Log
from domain.errors import Conflict, Malformed
from domain.media.recordings import Recording
from domain.media.stretches import Stretch
from domain.privacy.gate import Gate
from domain.text.messages import _


def find_sound(log: Log, gate: Gate, typed: str, stretch: Stretch | None = None) -> StoredRecording:
    """For an archivist: a recording that still has its file, and these times."""
    stored = find_recording(log, typed)
    if gate.unjudged(stored.recording.file) is None:
        raise Conflict(_("That recording's file is erased. Only what is left of its cues can still be corrected."))
    if stored.recording.added.duration_ms is None:
        raise Conflict(_("Only audio and video have stretches."))
    if stretch:
        check_stretch(stored.recording, stretch)
    return stored


def check_stretch(recording: Recording, stretch: Stretch) -> None:
    (start, end), length = stretch, recording.whole[1]
    if not 0 <= start < end <= length:
        raise Malformed(
            _(
                "A stretch must start before it ends, within the recording's {seconds} seconds.",
                seconds=format(length / 1000, "g"),
                whole_seconds=round(length / 1000),
            )
        )
