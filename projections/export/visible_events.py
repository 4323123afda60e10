"""The log itself, as far as a viewer may see it: stored events untouched, with the vault values that they disclose."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from archive.archive import Archive
from archive.state.items import find_recording
from archive.storage.envelope import Recorded
from domain import streams
from domain.media.cues import values_of
from domain.media.descriptions import RecordingDetached
from domain.media.recordings import Recording, RecordingAttached
from domain.play.history import Play
from domain.play.lens import Lens
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.privacy.vault_values import Kept
from domain.register.entries import EntryAbsorbed, EntryMerged
from domain.register.heritage import TellingCorrected
from domain.values import Id, Words, words_in
from projections.engine.projector import Projector
from projections.indexes.visible_items import visible_among
from projections.views.clips import heard_clips
from projections.views.recordings import is_visible

Reader = Callable[[Words], Kept | None]


class Disclosed(NamedTuple):
    recorded: Recorded
    values: list[Kept]

    @classmethod
    def by(cls, read: Reader, recorded: Recorded) -> "Disclosed":
        return cls(recorded, [kept for words in dict.fromkeys(words_in(recorded.event)) if (kept := read(words))])


def disclose(projector: Projector, viewer: Viewer, game: str | None = None) -> Iterator[Disclosed]:
    """One game's stream, or the whole log. Below `archivists`, that is the visible games, entries and recordings."""
    archive = projector.archive
    if game is None:
        return (each for batch in archive.log.everything() for each in _disclose(projector, viewer, batch))
    play = archive.plays.visible(game, viewer).play
    return _disclose(projector, viewer, archive.log.stream(streams.game(play.evening.id)))


def game_reader(play: Play, gate: Gate) -> Reader:
    """Words that an archivist has corrected, perhaps for somebody's sake, stay with the archivists."""
    corrections = [event for event in play.curation if isinstance(event, TellingCorrected)]
    latest = {event.move: event.text for event in corrections}
    outdated = {*play.superseded, *(event.text for event in corrections)} - set(latest.values())
    read = Lens(play, gate).read
    return read if gate.viewer.sees("archivists") else lambda words: None if words in outdated else read(words)


def recording_reader(recording: Recording, gate: Gate) -> Reader:
    """Below archivists, only what it says now. A replaced cue may have been given to the wrong speaker, and so to the
    wrong consent; a description may have been corrected for somebody's sake."""
    if gate.viewer.sees("archivists"):
        return gate.read
    named = recording.file_name if gate.viewer.sees("members") else None
    now = {recording.file, *values_of(recording.cues), *recording.said, *words_in(named)}
    now.update(each.clip.voice for each in heard_clips(gate, recording))
    return lambda words: gate.read(words) if words in now else None


def is_exported(recording: Recording, gate: Gate) -> bool:
    return is_visible(recording, gate) or bool(heard_clips(gate, recording))


def people_of(recording: Recording, gate: Gate) -> list[Id]:
    """All whom an export names with it."""
    in_clips = (person for each in heard_clips(gate, recording) for person in each.clip.speakers)
    named = (*(cue.speaker for cue in recording.cues), *in_clips, recording.description.maker)
    return [*recording.speakers, *filter(None, named)]


def is_discreet(archive: Archive, gate: Gate, recorded: Recorded) -> bool:
    """False for an event of an entry's stream that would tell of a duplicate or of a closed recording."""
    if gate.viewer.sees("archivists") or streams.kind_of(recorded.stream) != "entry":
        return True
    if isinstance(event := recorded.event, RecordingAttached | RecordingDetached):
        return is_visible(find_recording(archive.log, event.recording).recording, gate)
    return not isinstance(event, EntryMerged | EntryAbsorbed)


def _disclose(projector: Projector, viewer: Viewer, batch: Sequence[Recorded]) -> Iterator[Disclosed]:
    archive, names = projector.archive, {each.stream for each in batch}
    gate = archive.gate(viewer)
    entries = _visible_entries(projector, gate, names)
    readers = {stream: _reader(archive, gate, stream, entries) for stream in names}
    gate.fetch(words for each in batch if readers[each.stream] for words in words_in(each.event))
    for recorded in batch:
        if (read := readers[recorded.stream]) and is_discreet(archive, gate, recorded):
            yield Disclosed.by(read, recorded)


def _visible_entries(projector: Projector, gate: Gate, names: Collection[str]) -> set[Id]:
    entries = [streams.id_of(each) for each in names if streams.kind_of(each) == "entry"]
    if gate.viewer.sees("archivists") or not entries:
        return set()
    return visible_among(projector, gate, entries)


def _reader(archive: Archive, gate: Gate, stream: str, entries: Collection[Id]) -> Reader | None:
    kind, identifier = streams.kind_of(stream), streams.id_of(stream)
    if kind == "game" and not gate.viewer.operator:
        stored = archive.plays.find(identifier)
        return game_reader(stored.play, gate) if stored and gate.viewer.sees(stored.play.level) else None
    if gate.viewer.sees("archivists") or identifier in entries:
        return gate.read
    if kind == "recording" and is_exported(recording := find_recording(archive.log, identifier).recording, gate):
        return recording_reader(recording, gate)
    return None
