"""Giving the voice of an undone move to the move that is made in its place.

The undone move keeps its recording, for archivists alone, and the new move gets one of its own with the same file.
"""

from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID, uuid5

from archive.archive import Archive
from archive.recordings.commands import Recordings
from archive.recordings.places import Target, find_place
from archive.recordings.seat_recordings import SeatRecording
from domain import streams
from domain.errors import Conflict, Forbidden, Malformed
from domain.events import Event
from domain.media.cues import TranscriptDrafted
from domain.media.descriptions import FileNamed
from domain.media.drafts import DRAFT_EVENTS
from domain.media.recordings import RecordingAdded, RecordingAttached
from domain.play.history import Play
from domain.privacy.gate import Gate
from domain.privacy.levels import DEFAULT_LEVEL, Viewer, strictest
from domain.register.entries import EntryOpened
from domain.text.messages import _
from domain.values import Id

_AS_IT_CAME = (RecordingAdded, FileNamed, TranscriptDrafted, *DRAFT_EVENTS, EntryOpened, RecordingAttached)
"""Any other event may have closed or erased something, which a new recording would open again."""


class _Voice(NamedTuple):
    id: Id
    added: RecordingAdded
    digest: str | None
    """None once it is erased."""
    is_as_it_came: bool

    def may_repeat(self, other: "_Voice") -> bool:
        """An erased file is known only by its length."""
        return self.digest == other.digest if self.digest else self.added.duration_ms == other.added.duration_ms


def carry(archive: Archive, viewer: Viewer, game: str, undone: int, move: int) -> None:
    """A file that the move already has is not added again."""
    if not viewer.sits_in(game):
        viewer.require("member")
    viewer = viewer.at_table(game)
    play, gate = archive.plays.visible(game, viewer).play, archive.gate(viewer)
    if not 0 < undone <= play.move or play.counts(undone):
        raise Conflict(_("Only the recording of an undone move can go to another move."))
    if not 0 < move <= play.move or play.steps[move].teller is None:
        raise Malformed(_("Move {move} has nothing told that a recording could go with.", move=move))
    if viewer.seat and {play.steps[each].teller for each in (undone, move)} != {viewer.seat[1]}:
        raise Forbidden(_("A seat records only what its own player has told."))
    registered = play.steps[move].registration
    target = Target(entry=registered.entry) if registered else Target(play.evening.id, move)
    tellers = find_place(archive, gate, target).speakers
    # The voice may have been carried before, and closed or erased there.
    since = [each for number in range(undone, play.move + 1) for each in _voices(archive, gate, play, number)]
    curated = [each for each in since if not each.is_as_it_came]
    voices = {
        each.digest: each
        for each in _voices(archive, gate, play, undone)
        if each.digest
        and not any(other.may_repeat(each) for other in curated)
        and viewer.sees(each.added.level)
        and not (viewer.seat and set(each.added.speakers) - set(tellers))
    }
    if not voices:
        raise Conflict(
            _("That move has no recording that can go to another. An archivist can still find what was recorded.")
        )
    there = {each.digest for each in _voices(archive, gate, play, move)}
    for digest, voice in voices.items():
        if digest in there:
            continue
        file, level = archive.media.path(digest), strictest(voice.added.level, DEFAULT_LEVEL)
        if viewer.seat:
            SeatRecording(archive, viewer, game, move).keep(file)
            continue
        # Whoever was said to be in it may well be, so their consent goes on covering it.
        others = [each for each in voice.added.speakers if each not in tellers]
        Recordings(archive, viewer).add(
            file,
            target,
            speakers=[*tellers, *others] if others else (),
            level=None if level == DEFAULT_LEVEL else level,
            identifier=str(uuid5(UUID(voice.id), f"carried to move {move}")),
        )


def _voices(archive: Archive, gate: Gate, play: Play, move: int) -> Iterator[_Voice]:
    """The move's own recordings, or those of the entry that it registered."""

    def history(stream: str) -> list[Event]:
        return [each.event for each in archive.log.stream(stream)]

    registered = play.steps[move].registration
    of_entry = history(streams.entry(registered.entry)) if registered else []
    of_move = [each for each in play.curation if isinstance(each, RecordingAttached) and each.move == move]
    for attached in (*of_entry, *of_move):
        if isinstance(attached, RecordingAttached) and not attached.stretch_ms:
            added, *since = history(streams.recording(attached.recording))
            assert isinstance(added, RecordingAdded)
            if added.duration_ms is not None:
                digest = file.value if (file := gate.unjudged(added.file)) else None
                is_as_it_came = bool(digest) and all(isinstance(each, _AS_IT_CAME) for each in (*of_entry, *since))
                yield _Voice(attached.recording, added, digest, is_as_it_came)
