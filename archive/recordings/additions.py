"""Adding a recording, a photograph or a document."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from archive.archive import Archive, retried
from archive.db.interface import Session
from archive.erasure.commands import placing
from archive.people.name_resolver import Cast
from archive.recordings.cues import answer_to_names, doubt_in, transcribe, with_voices
from archive.recordings.descriptions import described, guard_maker, keep_text
from archive.recordings.documents import text_layer
from archive.recordings.doubts import KEPT_WITHIN
from archive.recordings.outcome import Added
from archive.recordings.places import ALONE, Target, place_for
from archive.recordings.twins import twin_warning, twins_of
from archive.register import file_speakers
from archive.storage.envelope import Head
from archive.storage.erasure_guard import ErasureGuard
from archive.storage.media_files import Staged
from archive.storage.tiff_pages import page_warnings
from domain import streams
from domain.errors import Conflict, Malformed
from domain.events import Event
from domain.media.cues import SpeakersDoubted
from domain.media.description_fields import RecordingFields, bare_file_name
from domain.media.descriptions import DocumentRead, FileNamed, RecordingDescribed
from domain.media.recordings import RecordingAdded, RecordingAttached, recording_from
from domain.media.transcripts import Transcript
from domain.privacy.closing import closed_level
from domain.privacy.levels import DEFAULT_LEVEL, Level, Viewer, strictest
from domain.text.messages import _
from domain.values import Id


@dataclass(frozen=True, kw_only=True)
class Addition:
    """All that is said of a file when it is added."""

    id: Id
    target: Target
    speakers: Sequence[str]
    level: Level | None
    transcript: Transcript | None
    people: Mapping[str, str] | None
    description: RecordingFields
    file_name: str | None


def add(archive: Archive, viewer: Viewer, source: Path, asked: Addition) -> Added:
    viewer.require_to_add(asked.level or DEFAULT_LEVEL)
    # Copying a long file in takes minutes, and an erasure in those must win too.
    deposit = archive.deposit(viewer)
    place_for(archive, deposit.gate, asked.target)
    with archive.media.stage(source) as staged, placing(archive, staged.copy) as place_file:
        if staged.probed.duration_ms is None and asked.transcript:
            raise Malformed(_("A photograph or a document has no transcript."))
        if staged.probed.duration_ms is None and asked.target.game:
            raise Malformed(_("A photograph or a document belongs to an entry or stands alone. An evening takes none."))
        text, unread = text_layer(staged)
        unshown = page_warnings(staged.copy.path, staged.probed.media_type)
        added = _store(archive, viewer, asked, staged, text, deposit.guard, place_file)
    # Looked for afterwards, so that of two who add it at once, at least one is told.
    twins = twins_of(archive, archive.gate(viewer), added.id, staged.copy.digest)
    warnings = [*added.warnings, *unread, *unshown, *(twin_warning(archive, viewer, each) for each in twins[:1])]
    return added._replace(twins=twins, warnings=warnings)


def already_added(archive: Archive, viewer: Viewer, identifier: Id, target: Target) -> Added | None:
    """The answer again, for the one who added this recording and never heard it."""
    history = archive.log.stream(streams.recording(identifier))
    if not history or history[0].stamp.recorded_by != viewer.recorder:
        return None
    recording = recording_from(identifier, (each.event for each in history))
    added, place = recording.added, place_for(archive, archive.gate(viewer), target)
    if (added.game, added.move, added.entry) != (place.game, target.move, place.entry):
        raise Conflict(_("That upload has already become a recording of something else. Upload the file again."))
    return Added(identifier, 0, {}, (), added.named_speakers, recording.description.maker)


@retried
def _store(
    archive: Archive,
    viewer: Viewer,
    asked: Addition,
    staged: Staged,
    text: str | None,
    guard: ErasureGuard,
    place_file: Callable[[Session], None],
) -> Added:
    if earlier := already_added(archive, viewer, asked.id, asked.target):
        return earlier
    deposit, transcript, move = archive.deposit(viewer), asked.transcript, asked.target.move
    deposit.guard, place = guard, place_for(archive, deposit.gate, asked.target)
    cast = Cast(archive, deposit, asked.people)
    given = cast.all(asked.speakers)
    # Its named speakers, or its entry's keepers, are the ones whom the transcript's names mean.
    answer_to_names(cast, deposit.gate, given or (place.speakers if place.entry else ()))
    voices, doubts = with_voices(given or place.speakers, transcript, cast), list(cast.doubts)
    stream, unknown = streams.recording(asked.id), [SpeakersDoubted(cues=None)] * bool(doubts)
    doubt = unknown[0] if unknown else doubt_in(transcript, cast)
    closed_to = closed_level(place.closures, doubted=doubt)
    added = RecordingAdded(
        file=deposit.keep(staged.copy.digest, "file", stream, None, voices, closed_to),
        media_type=staged.probed.media_type,
        size=staged.copy.size,
        duration_ms=staged.probed.duration_ms,
        speakers=voices,
        named_speakers=given,
        level=asked.level or strictest(DEFAULT_LEVEL, place.level),
        game=place.game,
        move=move,
        entry=place.entry,
    )
    events: list[Event] = [added, *place.closures, *unknown]
    recording, commit = recording_from(asked.id, events), archive.commit(viewer, deposit)
    description, about = described(deposit, cast, in_doubt := recording.but(doubt=doubt), asked.description)
    if description != recording.description:
        events.append(RecordingDescribed(description=description))
        guard_maker(commit, deposit, description)
    if name := bare_file_name(asked.file_name):
        events.append(FileNamed(name=keep_text(deposit, recording, name, "members")))
    if text is not None:
        events.append(DocumentRead(text=keep_text(deposit, in_doubt, text) if text else None))
    commit.alongside.append(place_file)
    cast.add_to(commit)
    head = commit.add(Head(stream), events)
    if place is not ALONE:
        commit.add(place.head, [RecordingAttached(recording=asked.id, move=move)])
    warnings = transcribe(commit, head, recording, transcript, cast, deposit) if transcript else []
    opened = [(recording, recording.level)] if closed_to == "public" else []
    warnings += viewer.heed([*doubts, *file_speakers.uncovered(opened), *about])
    warnings += [KEPT_WITHIN] * bool(unknown and not transcript)
    commit.expect(*place.relied_on)
    archive.log.store(commit)
    cues = len(transcript.cues) if transcript else 0
    return Added(asked.id, cues, cast.newcomers, warnings, given, description.maker)
