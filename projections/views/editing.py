"""A transcript as its editor needs it: all of it, or what has changed since a version."""

from archive.archive import Archive
from archive.recordings.editing.saving import Saved
from archive.recordings.editing.versions import lost_words_since, read_version, version_of
from archive.recordings.transcribers import check_may_edit
from archive.state.items import find_recording
from domain import streams
from domain.media import word_times
from domain.media.cues import Cue, CueState, values_of
from domain.media.recordings import Recording
from domain.media.stretches import within
from domain.media.transcript_changes import revisions
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import RANK, Viewer
from domain.values import Id, Words


class Speaker(View):
    id: Id
    name: str


class Revised(View):
    key: int
    rev: int
    """It changes whenever the cue does. Send it with a change."""


class EditedCue(Revised):
    after: int | None
    """The key of the cue before it."""
    start_ms: int
    end_ms: int
    timed: bool
    speaker: Id | None
    state: CueState
    text: str | None
    """`null` if it is withheld or erased. Such a cue cannot be changed."""
    translation: str | None
    words: list[tuple[int, int, int, int, int]]
    """From and to which code point of the text, from and to which millisecond, and the confidence from 0 to 100."""


class Editing(View):
    version: str
    """Send it as `since`, and with a save."""
    whole: bool
    """Whether `cues` has them all, and not only those that changed."""
    forget: bool
    """Some of its words were erased meanwhile: drop whatever could bring them back."""
    duration_ms: int
    speakers: list[Speaker]
    silenced: list[tuple[int, int]]
    open: bool
    """Whether its words can be read outside the association, so that a correction may want to hide the old ones."""
    cues: list[EditedCue]
    removed: list[Revised]


class SavedEdits(Editing):
    keys: dict[str, int]
    """Of the new cues, by their refs."""
    revs: dict[int, int]
    """By key, the revision at which this save left each cue that it names."""
    warnings: list[str]


def editing_view(archive: Archive, viewer: Viewer, typed: str, since: str | None = None) -> Editing:
    place, gate = archive.log.end(), archive.gate(viewer)
    check_may_edit(gate, recording := find_recording(archive.log, typed).recording, typed)
    return _editing(archive, gate, recording, place, since)


def saved_view(archive: Archive, viewer: Viewer, typed: str, since: str, saved: Saved) -> SavedEdits:
    """Also for somebody whom their own save has shut out, by naming a speaker whose voice is closed."""
    place, gate = archive.log.end(), archive.gate(viewer)
    now = _editing(archive, gate, find_recording(archive.log, typed).recording, place, since)
    warnings = [viewer.hears(each) for each in saved.warnings]
    return SavedEdits(**dict(now), keys=saved.keys, revs=saved.revisions, warnings=warnings)


def is_open(gate: Gate, recording: Recording) -> bool:
    stream, outside = streams.recording(recording.id), RANK["researchers"]
    if RANK[gate.holdings.levels([stream])[stream]] > outside:
        return False
    people = filter(None, map(gate.person, recording.speakers))
    return not recording.speakers or any(RANK[each.terms.words_level(gate.today)] <= outside for each in people)


def _editing(archive: Archive, gate: Gate, recording: Recording, place: int, since: str | None) -> Editing:
    now, seen = version_of(gate, recording, place), None if since is None else read_version(since)
    forget = seen is not None and lost_words_since(archive.log, recording, seen)
    whole = seen is None or forget or seen.sight != now.sight or seen.transcript > now.transcript
    revs = revisions(recording.changes, seen.transcript if seen and not whole else 0)
    keys = [None, *(cue.key for cue in recording.cues)] if revs else []
    shown = [(before, cue) for before, cue in zip(keys, recording.cues, strict=False) if cue.key in revs]
    gate.fetch(values_of([cue for _before, cue in shown]))
    gate.introduce(recording.speakers)
    people = dict.fromkeys(person.id for each in recording.speakers if (person := gate.person(each)))
    return Editing(
        version=str(now),
        whole=whole,
        forget=forget,
        duration_ms=recording.whole[1],
        speakers=[Speaker(id=each, name=gate.call(each)) for each in people],
        silenced=list(within([*recording.silenced_for(gate.viewer), *recording.stretches.cut], recording.whole)),
        open=is_open(gate, recording),
        cues=[_cue(gate, cue, before, revs[cue.key]) for before, cue in shown],
        removed=[] if whole else [Revised(key=key, rev=revs[key]) for key in sorted(revs.keys() - set(keys))],
    )


def _cue(gate: Gate, cue: Cue, before: int | None, rev: int) -> EditedCue:
    def value(words: Words | None) -> str | None:
        return kept.value if words and gate.read(cue.text) and (kept := gate.read(words)) else None

    return EditedCue(
        key=cue.key,
        rev=rev,
        after=before,
        start_ms=cue.start_ms,
        end_ms=cue.end_ms,
        timed=cue.timed,
        speaker=person.id if cue.speaker and (person := gate.person(cue.speaker)) else None,
        state=cue.state,
        text=value(cue.text),
        translation=value(cue.translation),
        words=[*word_times.read(value(cue.timing) or "")],
    )
