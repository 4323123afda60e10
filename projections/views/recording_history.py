"""Who changed what of a recording, and when."""

from collections.abc import Iterator, Sequence
from typing import Literal

from archive.accounts.roles import read_accounts
from archive.archive import Archive
from archive.state.items import find_recording, no_recording
from archive.storage.envelope import Recorded
from domain import streams
from domain.input_types import Shown, known_id
from domain.media.cues import CueCorrected, TranscriptEdited
from domain.media.description_fields import TEXTS
from domain.media.descriptions import RecordingDescribed, RecordingMoved
from domain.media.recordings import Recording, SpeakersSet, recording_from
from domain.play.views import View
from domain.privacy.closing import WordsClosed
from domain.privacy.gate import Gate
from domain.privacy.levels import Level, LevelSet, Viewer
from domain.values import Id, Words
from projections.views.recordings import is_visible


class Reworded(View):
    field: str
    text: Shown | None
    """As it read from then on. `null` if it was emptied."""
    reference: Words | None
    """For archivists, to erase that text alone."""


class Revision(View):
    """What one command changed. Anybody but an archivist is told only of its description and its level."""

    at: str
    by: str | None
    """An account's id, or `operator`."""
    username: str | None
    added: bool
    fields: list[Reworded]
    speakers: list[str] | None
    """Here and below, `null` if that did not change."""
    place: Literal["entry", "alone"] | None
    entry: Id | None
    level: Level | None


class History(View):
    total: int
    items: list[Revision]
    """The oldest first."""


def recording_history(archive: Archive, viewer: Viewer, typed: str) -> list[Revision]:
    identifier, gate = known_id(typed) or "", archive.gate(viewer)
    states = list(_states(identifier, archive.log.stream(streams.recording(identifier))))
    if not states or not is_visible(now := find_recording(archive.log, typed).recording, gate):
        raise no_recording(typed)
    gate.fetch(now.about)
    curates, revisions, before = viewer.sees("archivists"), [], None
    usernames = {each.id: each.username for each in read_accounts(archive)} if curates else {}
    for recorded, after in states:
        moved = curates and after.entry != (before and before.entry)
        recast = curates and set(after.speakers) != set(before.speakers if before else ())
        revision = Revision(
            at=recorded.stamp.recorded_at,
            by=recorded.stamp.recorded_by if curates else None,
            username=usernames.get(recorded.stamp.recorded_by),
            added=before is None,
            fields=list(_reworded(gate, before, after)),
            speakers=list(dict.fromkeys(map(gate.call, after.speakers))) if recast else None,
            place=("entry" if after.entry else "alone") if moved else None,
            entry=after.entry if moved else None,
            level=after.level if before is None or before.level != after.level else None,
        )
        if revision.fields or revision.level or moved or recast:
            revisions.append(revision)
        before = after
    return revisions


def _states(identifier: Id, history: Sequence[Recorded]) -> Iterator[tuple[Recorded, Recording]]:
    """As it was after each command, leaving out the corrections of its cues, of which there may be thousands.

    Two commands may share a stamp, but one makes no kind of change twice.
    """
    if not history:
        return
    first, recording, made = history[0], recording_from(identifier, [history[0].event]), set[type]()
    for recorded in (each for each in history[1:] if not each.is_of((CueCorrected, TranscriptEdited, WordsClosed))):
        if recorded.stamp != first.stamp or recorded.kind in made:
            yield first, recording
            first, made = recorded, set()
        recording = recording.after(recorded.event)
        made |= {recorded.kind} & {RecordingDescribed, SpeakersSet, RecordingMoved, LevelSet}
    yield first, recording


def _reworded(gate: Gate, before: Recording | None, after: Recording) -> Iterator[Reworded]:
    curates = gate.viewer.sees("archivists")
    for field in TEXTS:
        if (words := getattr(after.description, field)) != (before and getattr(before.description, field)):
            reference = words if curates and words and gate.read(words) else None
            yield Reworded(field=field, text=gate.optional(words), reference=reference)
    if curates and (maker := after.description.maker) != (before and before.description.maker):
        yield Reworded(field="maker", text=gate.call(maker) if maker else None, reference=None)
    for field in ("file_name", "document_text") if curates else ():
        if (words := getattr(after, field)) != (before and getattr(before, field)) and (kept := gate.read(words)):
            yield Reworded(field=field, text=kept.value[:300], reference=words)
