"""The inbox: files that are safe in the archive, and that nobody has yet said to be sorted.

It is a list of things to do, in a plain table. All that is said of a file is in that file's own stream.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import date

from archive.archive import Archive
from archive.recordings.outcome import Added
from archive.recordings.places import Target
from archive.recordings.uploads import Upload, keep_upload
from archive.state.items import StoredRecording, find_recording, no_recording
from archive.storage.media_tags import read_tags
from domain import streams
from domain.errors import Malformed, NotFound
from domain.media.recordings import Recording, recording_from
from domain.privacy.gate import Gate
from domain.privacy.levels import DEFAULT_LEVEL, Level, Viewer
from domain.values import Id


def take_in(archive: Archive, viewer: Viewer, upload: Id, file_name: str | None, level: Level | None) -> Added:
    """A finished upload becomes a file that stands alone, within the association. A repeat adds nothing."""
    viewer.require_to_add(level or DEFAULT_LEVEL)
    # Listed first, so that no crash leaves a stored file that no list shows. A row without a file shows nothing.
    if is_new := not archive.log.last(streams.recording(upload)):
        with suppress(NotFound):
            Upload(archive, viewer, upload).whole()
            _list(archive, viewer, upload)
    try:
        added = keep_upload(archive, viewer, upload, Target(), (), level, file_name=file_name)
    except Malformed:
        if is_new:
            take_out(archive, [upload])
        raise
    if not is_new and not archive.gate(viewer).unjudged(find_recording(archive.log, upload).recording.file):
        raise no_recording(upload)
    return added


def _list(archive: Archive, viewer: Viewer, recording: Id) -> None:
    with archive.database.writing() as session:
        session.run("INSERT INTO inbox VALUES (?, ?) ON CONFLICT DO NOTHING", (recording, viewer.recorder))


def take_out(archive: Archive, recordings: Collection[Id]) -> None:
    with archive.database.writing() as session:
        session.run_many("DELETE FROM inbox WHERE recording = ?", [[each] for each in recordings])


def unsorted(archive: Archive, gate: Gate, among: Collection[Id] | None = None) -> dict[Id, StoredRecording]:
    """A member's own, or for an archivist everybody's; of those, the ones whose files the gate gives."""
    viewer = gate.viewer
    viewer.require_to_see("member")
    rows = archive.database.query("SELECT recording, added_by FROM inbox")
    listed = {each for each, added_by in rows if added_by == viewer.recorder or viewer.may("archivist")}
    wanted, found = listed if among is None else listed.intersection(among), {}
    for stream, history in archive.log.streams([streams.recording(each) for each in wanted]).items():
        recording = recording_from(streams.id_of(stream), (each.event for each in history))
        found[recording.id] = StoredRecording(recording, history[-1].head)
    gate.fetch(each.recording.file for each in found.values())
    return {each: stored for each, stored in found.items() if gate.read(stored.recording.file)}


def own_date(archive: Archive, gate: Gate, recording: Recording) -> date | None:
    """The day that the file's tags give. A camera's clock may be wrong, and a scan has the day of scanning."""
    kept = gate.read(recording.file)
    return read_tags(archive.media.path(kept.value), recording.media_type).date if kept else None
