"""Lists of recordings, photographs and documents."""

from collections.abc import Collection, Iterable

from pydantic import Field

from archive.archive import Archive
from archive.state.items import find_entry, find_recording
from archive.storage.log import Log
from domain import streams
from domain.media.descriptions import RecordingDescribed
from domain.media.recordings import Recording
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.values import Id
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.indexes.register_files import FILE_KINDS, FileKind
from projections.indexes.visible_items import Selection
from projections.views.recordings import Playable, RecordingLine, is_visible, playable, recording_line


class ListedFile(Playable):
    within: str | None = Field(exclude=True)
    """For pages, if it has no name: the title of its entry or its evening."""


class RecordingList(View):
    total: int
    items: list[ListedFile]
    """The latest first."""


def list_recordings(
    projector: Projector, viewer: Viewer, page: Page, kind: FileKind | None = None, *, alone: bool = False
) -> RecordingList:
    """With `alone`, only those that belong to no entry and no evening."""
    archive, kinds = projector.archive, [kind] if kind else FILE_KINDS
    gate = archive.gate(viewer)
    selection = Selection.visible(gate).where(f"v.kind IN ({','.join('?' * len(kinds))})", *kinds)
    if alone:
        selection = selection.where("i.parent IS NULL AND i.game IS NULL")
    select = f"{selection.select('i.id, MIN(v.key) AS place')} GROUP BY i.id"
    with projector.reading() as tables:
        total, rows = page.of(tables, select, selection.parameters, "place DESC")
    found = (find_recording(archive.log, identifier).recording for identifier, _place in rows)
    return RecordingList(total=total, items=[_listed(archive, gate, each) for each in found if is_visible(each, gate)])


def _listed(archive: Archive, gate: Gate, recording: Recording) -> ListedFile:
    line, (entry, game) = playable(archive, gate, recording), (recording.entry, recording.added.game)
    title = None
    if entry and not line.name:
        title = find_entry(archive.log, entry).entry.description.title
    elif game and not line.name and (stored := archive.plays.find(game)):
        title = stored.play.evening.title
    return ListedFile(**dict(line), within=kept.value if title and (kept := gate.read(title)) else None)


def credited_to(log: Log, people: Collection[Id]) -> list[str]:
    """The streams of the recordings whose interviewer or photographer is now one of these, whoever is looking."""
    makers = {
        each.stream: each.event.description.maker
        for each in log.of_kinds([RecordingDescribed], 0, log.end())
        if isinstance(each.event, RecordingDescribed)
    }
    return [stream for stream, maker in makers.items() if maker in people]


def made_by(archive: Archive, viewer: Viewer, person: Id) -> list[RecordingLine]:
    """Those of which they are the interviewer or photographer, under any of their ids."""
    log, gate = archive.log, archive.gate(viewer)
    ids: Collection[Id] = found.ids if (found := gate.person(person)) else ()
    theirs = (find_recording(log, streams.id_of(stream)).recording for stream in credited_to(log, ids))
    return [recording_line(each, gate) for each in theirs if is_visible(each, gate)]


def lines_of(archive: Archive, viewer: Viewer, recordings: Iterable[Id | None]) -> dict[Id, RecordingLine]:
    """For an archivist's lists, which have only their ids."""
    viewer.require_to_see("archivist")
    gate = archive.gate(viewer)
    return {each: recording_line(find_recording(archive.log, each).recording, gate) for each in set(recordings) if each}
