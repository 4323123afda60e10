"""What waits in the inbox."""

import re
from collections.abc import Collection
from datetime import date

from archive.archive import Archive
from archive.recordings.inbox import own_date, unsorted
from archive.recordings.twins import twins_of
from archive.state.items import find_entry, find_recording
from domain.input_types import Shown
from domain.media.recordings import Recording
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import Level, Viewer
from domain.text.names import fold
from domain.values import Id, words_in
from projections.engine.paging import Page
from projections.views.media_files import CopyView
from projections.views.recordings import Playable, playable, recording_line


class Named(View):
    id: Id
    name: Shown | None


class UnsortedFile(Playable):
    size: int
    level: Level
    speakers: list[str]
    entry: Named | None
    twins: list[Named]
    """Some of the other recordings that have the very same file."""
    preview: CopyView | None


class Inbox(View):
    total: int
    items: list[UnsortedFile]


class OwnDates(View):
    dates: dict[Id, date]
    """From the files' tags. One that has none is left out."""


def inbox(archive: Archive, viewer: Viewer, page: Page) -> Inbox:
    """In the order of the files' names, in which 9 comes before 10."""
    gate = archive.gate(viewer)
    recordings = [each.recording for each in unsorted(archive, gate).values()]
    gate.fetch(words_in([(each.file_name, each.description) for each in recordings]))
    shown = page.cut(sorted(recordings, key=lambda each: (_in_order(each, gate), each.id)))
    gate.introduce(person for each in shown for person in each.speakers)
    entries = {each: _entry(archive, gate, each) for each in {each.entry for each in shown} if each}
    return Inbox(total=len(recordings), items=[_file(archive, gate, each, entries) for each in shown])


def _in_order(recording: Recording, gate: Gate) -> str:
    kept = gate.read(recording.file_name) if recording.file_name else None
    return re.sub(r"\d+", lambda number: number[0].zfill(20), fold(kept.value)) if kept else ""


def _entry(archive: Archive, gate: Gate, entry: Id) -> Named | None:
    if not gate.finds_entry(entry):
        return None
    return Named(id=entry, name=gate.text(find_entry(archive.log, entry).entry.description.title))


def _file(archive: Archive, gate: Gate, recording: Recording, entries: dict[Id, Named | None]) -> UnsortedFile:
    kept = gate.read(recording.file)
    twins = twins_of(archive, gate, recording.id, kept.value) if kept else []
    lines = (recording_line(find_recording(archive.log, each).recording, gate) for each in twins[:3])
    shown = playable(archive, gate, recording)
    return UnsortedFile(
        **dict(shown),
        size=recording.size,
        level=recording.level,
        speakers=list(dict.fromkeys(map(gate.call, recording.speakers))),
        entry=entries.get(recording.entry or ""),
        twins=[Named(id=each.id, name=each.name) for each in lines],
        preview=shown.browser_copy,
    )


def own_dates(archive: Archive, viewer: Viewer, among: Collection[Id]) -> OwnDates:
    gate = archive.gate(viewer)
    found = {each: own_date(archive, gate, stored.recording) for each, stored in unsorted(archive, gate, among).items()}
    return OwnDates(dates={each: day for each, day in found.items() if day})
