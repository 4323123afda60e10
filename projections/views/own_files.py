"""What a narrator may hear and see of their own recordings, and the recordings for which they are credited.

A narrator hears or sees a file if nobody else is in it. Of a shared recording, or one with a doubt about who speaks,
they read the lines that are marked as theirs, and hear the confirmed clips that hold nobody else.

A stretch that they closed themselves is heard. One that an archivist closed is silent, even in their own interview:
somebody else may be heard in it, the archive does not record why, and a card can be lost or lent. A line that a
later transcript puts in an erased stretch stays out until an archivist corrects it.

A credit as interviewer or photographer gives no file and no words, and a title only if it is public or they are in
the file.
"""

from collections.abc import Iterable, Iterator
from datetime import date
from math import ceil, floor

from archive.archive import Archive
from archive.copies.recipes import recipe_for
from archive.state.items import find_recording, no_recording
from archive.time_zone import local_day
from domain import streams
from domain.input_types import known_id
from domain.media.copies import Part
from domain.media.recordings import Recording, recording_from
from domain.media.stretches import Stretch
from domain.media.types import MediaType, Sort, sort_of
from domain.play.views import View
from domain.privacy.levels import Level, Viewer, strictest
from domain.privacy.people import Person
from domain.privacy.vault_values import Kept
from domain.text.messages import _
from domain.values import Id, Words
from projections.views.citations import minute
from projections.views.clips import heard_clips
from projections.views.media_files import MediaFile, copy_file, file_for
from projections.views.own_gate import OwnGate, own_gate
from projections.views.recording_list import credited_to

CALLED = {
    "audio": _("A recording"),
    "video": _("A recording"),
    "photograph": _("A photograph"),
    "document": _("A document"),
}
ROLES = {
    "audio": _("You did the interview."),
    "video": _("You did the interview."),
    "photograph": _("You took it."),
    "document": _("You collected it."),
}
_Seconds = tuple[float, float]


class OwnFile(View):
    media_type: MediaType
    sort: Sort
    seen_by: Level
    theirs_alone: bool
    """Only then can they have it."""
    is_ready: bool
    """Whether their copy is."""
    silenced: list[_Seconds]
    """Where it is silent for them."""


class OwnClip(View):
    id: Id
    sort: Sort
    stretch: _Seconds
    seen_by: Level
    is_ready: bool
    silenced: list[_Seconds]
    """In the recording's times."""


class Credit(View):
    """They made it, as an interviewer or a photographer. That gives them nothing of what others said in it."""

    id: Id
    sort: Sort
    day: date
    """When it came into the archive."""
    title: str | None
    """If it is their own, or anybody may read it."""


def between(stretches: Iterable[_Seconds]) -> str:
    """As a narrator reads them: to the second, and never as less than they are."""
    return ", ".join(f"{minute(floor(start) * 1000)}–{minute(ceil(end) * 1000)}" for start, end in stretches)


def _seconds(stretches: Iterable[Stretch]) -> list[_Seconds]:
    return [(start / 1000, end / 1000) for start, end in stretches]


def _file_of_theirs(recording: Recording, gate: OwnGate) -> Kept | None:
    voices = {*recording.speakers, *(cue.speaker for cue in recording.cues if cue.speaker)}
    voices.update(person for clip in recording.stretches.clips for person in clip.speakers)
    return gate.read(recording.file) if voices <= gate.ids and recording.doubt is None else None


def own_file(
    archive: Archive, viewer: Viewer, person: Person, typed: str, part: Part | None = None, clip: str = ""
) -> MediaFile:
    """With no part named, the original if they may have all of it. A link is no membership, so not with a location."""
    recording, gate = find_recording(archive.log, typed).recording, own_gate(archive, viewer, person)
    kept, stretch = None if clip else _file_of_theirs(recording, gate), None
    for heard in heard_clips(gate, recording, gate.ids) if clip else ():
        if heard.clip.id == known_id(clip):
            kept, stretch = heard.original, heard.clip.stretch_ms
    if kept is None:
        raise no_recording(typed)
    return file_for(archive, gate.viewer, recording, part, clip=stretch, kept=kept, narrator=gate.ids)


def file_view(archive: Archive, recording: Recording, gate: OwnGate) -> OwnFile | None:
    """None if they are not in it."""
    if (kept := gate.unjudged(recording.file)) is None or gate.ids.isdisjoint(kept.speakers):
        return None
    alone = _file_of_theirs(recording, gate) is not None
    recipe = recipe_for(recording, kept.value, gate.viewer, None, gate.ids)
    return OwnFile(
        media_type=recording.media_type,
        sort=sort_of(recording.media_type),
        seen_by=gate.reach(kept),
        theirs_alone=alone,
        is_ready=alone and copy_file(archive, recording, recipe).is_ready,
        silenced=_seconds(recipe.silenced if alone else ()),
    )


def clip_views(archive: Archive, recording: Recording, gate: OwnGate) -> Iterator[OwnClip]:
    """Those that hold nobody else, of a recording that they cannot have whole."""
    heard = () if _file_of_theirs(recording, gate) else heard_clips(gate, recording, gate.ids)
    for clip, voice, original, silenced in sorted(heard, key=lambda each: each.clip.stretch_ms):
        recipe = recipe_for(recording, original.value, gate.viewer, clip.stretch_ms, gate.ids)
        yield OwnClip(
            id=clip.id,
            sort=sort_of(recording.media_type),
            stretch=_seconds([clip.stretch_ms])[0],
            seen_by=strictest(gate.reach(voice), gate.holdings.levels([game := streams.game(clip.game)])[game]),
            is_ready=copy_file(archive, recording, recipe).is_ready,
            silenced=_seconds(silenced),
        )


def own_credits(archive: Archive, viewer: Viewer, person: Person) -> dict[Words, Credit]:
    """By the value whose erasure each would go with."""
    gate, log, found = own_gate(archive, viewer, person), archive.log, {}
    anybody = archive.gate(gate.viewer)
    for stream, history in log.streams(credited_to(log, gate.ids)).items():
        recording = recording_from(streams.id_of(stream), (each.event for each in history))
        if recording.description.maker in gate.ids and gate.unjudged(recording.file):
            words = recording.description.title
            title = (gate.read(words) or anybody.read(words)) if words else None
            day = local_day(history[0].stamp.recorded_at)
            credit = Credit(
                id=recording.id, sort=sort_of(recording.media_type), day=day, title=title.value if title else None
            )
            found[title.words if title else recording.file] = credit
    return dict(sorted(found.items(), key=lambda each: (each[1].day, each[1].id)))
