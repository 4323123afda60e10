"""Reading recordings. One is heard by its speakers' consent for voice, and its transcript read by that for words."""

from collections.abc import Iterable

from pydantic import Field

from archive.archive import Archive
from archive.state.items import find_recording, no_recording
from domain import streams
from domain.input_types import Shown
from domain.media.description_fields import TEXTS
from domain.media.recordings import Recording, RecordingAttached
from domain.media.stretches import Stretch, within
from domain.media.types import MediaType, Sort, sort_of
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import Level, Viewer
from domain.values import Id, words_in
from projections.views.chapters import ChapterView, chapter_views
from projections.views.clips import heard_clips
from projections.views.media_files import CopyView, copy_view
from projections.views.portraits import Byline, bylines


class RecordingLine(View):
    id: Id
    media_type: MediaType
    sort: Sort
    seconds: float | None
    """`null` for a photograph or a document."""
    audible: bool
    """False if the viewer may read some of its description or transcript, but not have its file."""
    name: str | None
    """What to call it: its title or, for members, its file's name."""
    title: Shown | None
    date: Shown | None
    place: Shown | None
    language: Shown | None
    text: Shown | None
    maker: str | None
    """The interviewer or photographer."""
    file_name: str | None
    """`null` for anybody outside the association."""
    withheld: list[tuple[float, float]]
    """The seconds between which the viewer gets silence, because they are closed or erased."""


class Playable(RecordingLine):
    browser_copy: CopyView | None = Field(exclude=True, repr=False)
    """For pages. It changes with no event, so the API gives it by a route of its own."""


class Attachment(Playable):
    move: int | None
    stretch: tuple[float, float] | None
    """The seconds between which a telling is heard in it."""
    clip: Id | None
    """For a viewer who may not hear the whole: the clip of that stretch, if they may hear it."""


class CueView(View):
    id: Id
    key: int
    """Its identity in the recording, by which an excerpt names it."""
    number: int
    start: float
    end: float
    speaker: str | None
    text: Shown
    translation: Shown | None
    checked: bool
    """False for a machine's words that no person has checked."""
    timed: bool
    """False for text that came with no times. It spans the whole recording."""


class RecordingView(Playable):
    size: int
    version: int | None
    """Send it as `seen` with a correction. `null` for anybody outside the association."""
    level: Level
    speakers: list[str]
    bylines: list[Byline]
    """The same people, with their pages."""
    game: Id | None
    entry: Id | None
    cues: list[CueView]
    transcript_version: int
    """How many times its cues have changed."""
    chapters: list[ChapterView]
    """Its index, in order of time."""
    document_text: Shown | None


def _seconds(milliseconds: int | None) -> float | None:
    return None if milliseconds is None else milliseconds / 1000


def withheld_in(recording: Recording, gate: Gate, part: Stretch | None = None) -> list[tuple[float, float]]:
    silent = within([*recording.silenced_for(gate.viewer), *recording.stretches.cut], part or recording.whole)
    return [(start / 1000, end / 1000) for start, end in silent]


def is_visible(recording: Recording, gate: Gate) -> bool:
    if gate.read(recording.file):
        return True
    gate.fetch(texts := [*recording.said, *(cue.text for cue in recording.cues)])
    return any(map(gate.read, texts))


def has_open_wordings(archive: Archive, viewer: Viewer, typed: str) -> bool:
    """Whether this viewer could hide something that its transcript used to say."""
    if not viewer.may("archivist"):
        return False
    gate = archive.gate(viewer)
    gate.fetch(earlier := find_recording(archive.log, typed).recording.superseded)
    return any(kept.closed_to != "archivists" for kept in filter(None, map(gate.read, earlier)))


def recording_line(recording: Recording, gate: Gate) -> RecordingLine:
    description = recording.description
    gate.fetch(words_in((recording.file, description, recording.file_name)))
    texts = {name: gate.optional(getattr(description, name)) for name in TEXTS}
    file_name = kept.value if recording.file_name and (kept := gate.read(recording.file_name)) else None
    return RecordingLine(
        id=recording.id,
        media_type=recording.media_type,
        sort=sort_of(recording.media_type),
        seconds=_seconds(recording.added.duration_ms),
        audible=gate.read(recording.file) is not None,
        name=title if isinstance(title := texts["title"], str) else file_name,
        maker=gate.call(description.maker) if description.maker else None,
        file_name=file_name,
        withheld=withheld_in(recording, gate) if gate.read(recording.file) else [],
        **texts,
    )


def playable(archive: Archive, gate: Gate, recording: Recording) -> Playable:
    return Playable(**dict(recording_line(recording, gate)), browser_copy=copy_view(archive, gate, recording))


def attachments(archive: Archive, gate: Gate, attached: Iterable[RecordingAttached]) -> list[Attachment]:
    """Those that the viewer may see. A later stretch for one telling and recording replaces the earlier."""
    shown, named = {}, [(each, find_recording(archive.log, each.recording).recording) for each in attached]
    gate.fetch(words_in([(one.file, one.description, one.file_name) for _each, one in named]))
    for each, recording in named:
        clips = heard_clips(gate, recording) if each.stretch_ms and not gate.read(recording.file) else []
        clip = next((one.clip.id for one in clips if one.clip.stretch_ms == each.stretch_ms), None)
        if clip or is_visible(recording, gate):
            line = playable(archive, gate, recording)
            withheld = withheld_in(recording, gate, each.stretch_ms) if clip or line.audible else []
            shown[recording.id, each.move] = Attachment(
                **dict(line.model_copy(update={"withheld": withheld})),
                move=each.move,
                stretch=(each.stretch_ms[0] / 1000, each.stretch_ms[1] / 1000) if each.stretch_ms else None,
                clip=clip,
            )
    return list(shown.values())


def recording_view(archive: Archive, viewer: Viewer, typed: str) -> RecordingView:
    (recording, head), gate = find_recording(archive.log, typed), archive.gate(viewer)
    if not is_visible(recording, gate):
        raise no_recording(typed)
    added = recording.added
    gate.fetch(words_in([(cue.text, cue.translation) for cue in recording.cues]))
    gate.introduce(recording.speakers)
    cues = [
        CueView(
            id=recording.passage_id(cue),
            key=cue.key,
            number=index + 1,
            start=cue.start_ms / 1000,
            end=cue.end_ms / 1000,
            speaker=gate.call(cue.speaker) if cue.speaker else None,
            text=gate.text(cue.text),
            translation=gate.optional(cue.translation),
            checked=cue.checked,
            timed=cue.timed,
        )
        for index, cue in enumerate(recording.cues)
    ]
    return RecordingView(
        **dict(playable(archive, gate, recording)),
        size=recording.size,
        version=head.position if viewer.may("member") else None,
        level=recording.level,
        speakers=list(dict.fromkeys(map(gate.call, recording.speakers))),
        bylines=bylines(gate, recording.speakers),
        game=added.game if added.game and gate.opens(streams.game(added.game)) else None,
        entry=recording.entry if recording.entry and gate.finds_entry(recording.entry) else None,
        cues=cues,
        transcript_version=recording.transcript_version,
        chapters=chapter_views(recording, gate),
        document_text=gate.optional(recording.document_text),
    )
