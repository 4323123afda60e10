"""What a recording learns when a telling is pointed to a stretch of it."""

from archive.closed_values import record, withholding
from archive.register.tellings import closures_of, told_in
from archive.state.items import StoredRecording
from archive.storage.log import Commit
from domain.events import Event
from domain.media.recordings import Recording
from domain.media.stretches import ClipWithdrawn, Stretch, StretchErased
from domain.play.history import Play
from domain.privacy.gate import Gate
from domain.values import WITHHELD


def is_erased(gate: Gate, play: Play, move: int) -> bool:
    words = told_in(play, move).telling.text
    return words is not None and words != WITHHELD and gate.unjudged(words) is None


def take_stretch(
    commit: Commit, gate: Gate, stored: StoredRecording, play: Play, move: int, stretch: Stretch
) -> Recording:
    """It is as closed or erased as the telling already is. A clip of other times is confirmed no more."""
    recording = stored.recording
    closures = (each.but(stretch_ms=stretch) for each in closures_of(play, told_in(play, move).id))
    events: list[Event] = [each for each in closures if each not in recording.closures]
    events += withholding(recording, play, move, stretch)
    if is_erased(gate, play, move) and stretch not in recording.erased_stretches:
        events.append(StretchErased(stretch_ms=stretch))
    if (clip := recording.stretches.clip_of(play.evening.id, move)) and clip.stretch_ms != stretch:
        events.append(ClipWithdrawn(clip=clip.id))
    return record(commit, gate, stored.head, recording, events) if events else recording
