"""An archivist's commands for part of a recording: closing it, and letting a telling be heard by itself."""

from collections.abc import Sequence
from typing import NamedTuple

from archive.archive import Archive, retried
from archive.closed_values import record
from archive.people.commands import any_erased
from archive.people.name_resolver import Cast
from archive.recordings.pointing import is_erased
from archive.recordings.twins import with_same_file
from archive.register import file_speakers
from archive.register.tellings import told_in
from archive.state.items import find_recording
from archive.state.stretches import find_sound
from domain.errors import Conflict, Malformed, NotFound, Stale
from domain.input_types import known_id
from domain.media.recordings import Recording
from domain.media.stretches import Clip, ClipWithdrawn, Stretch, StretchClosed
from domain.media.value_levels import clip_level
from domain.play import tellings
from domain.play.history import Play
from domain.privacy.gate import Gate
from domain.privacy.levels import Level, Viewer
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import WITHHELD, Id


class Confirmed(NamedTuple):
    id: Id
    warnings: list[Wording]


@retried
def close_stretch(archive: Archive, viewer: Viewer, typed: str, stretch: Stretch, level: Level) -> list[Id]:
    """The same times again get the new level, and `public` opens them. No other closure is touched.

    Gives the other recordings that have the same file, in which the stretch stays as it was.
    """
    viewer.require("archivist")
    gate = archive.gate(viewer)
    recording, head = find_recording(archive.log, typed)
    now = {each.stretch_ms: each.level for each in recording.stretches.closed}
    if stretch not in now:
        # What is left of an erased file's transcript can still be opened again.
        recording, head = find_sound(archive.log, gate, typed, stretch)
        if level == "public":
            raise NotFound(_("No archivist has closed a stretch with just these times, so nothing was opened."))
    if now.get(stretch) != level:
        commit = archive.commit(viewer)
        record(commit, gate, head, recording, [StretchClosed(stretch_ms=stretch, level=level)])
        archive.log.store(commit)
    return with_same_file(archive, gate, [gate.read(recording.file)])


def likely_speakers(gate: Gate, recording: Recording, play: Play, move: int, stretch: Stretch) -> list[Id]:
    """Its tellers, and those to whom the transcript gives a line in it."""
    lines = (cue.speaker for cue in recording.cues if cue.speaker and cue.overlaps(stretch))
    people = (gate.person(each) for each in (*told_in(play, move).speakers, *lines))
    return list(dict.fromkeys(person.id for person in people if person and not person.erased))


@retried
def confirm_clip(
    archive: Archive, viewer: Viewer, typed: str, game: str, move: int, heard: Stretch | None, speakers: Sequence[str]
) -> Confirmed:
    """`heard` is the stretch that the page played. Whoever is in the clip becomes a speaker of the recording too."""
    viewer.require("archivist")
    deposit, (play, game_head) = archive.deposit(viewer), archive.plays.visible(game, viewer)
    gate, cast = deposit.gate, Cast(archive, deposit)
    stored, tellers = find_sound(archive.log, gate, typed), told_in(play, move).speakers
    pointed = tellings.pointed(play).get((stored.recording.id, move))
    if pointed is None:
        raise Conflict(_("That telling points to no stretch of this recording."))
    if heard not in (None, pointed):
        raise Stale(_("The telling's stretch has other times now. Nothing was confirmed: listen to it again."))
    if is_erased(gate, play, move) or any_erased(gate, tellers):
        raise Conflict(_("This telling was erased, so it cannot be heard as a clip."))
    people = cast.all(speakers)
    if cast.doubts or not people:
        raise Malformed(_("Name everybody who is heard in it. If you do not know a voice, it cannot be a clip."))
    absent = file_speakers.left_out(gate, likely_speakers(gate, stored.recording, play, move, pointed), people)
    left_out = _("Somebody who told this, or has a line in it, is left out, so their consent does not cover the clip.")
    warnings = viewer.heed([left_out] * bool(absent))

    commit = archive.commit(viewer, deposit)
    commit.expect(game_head)
    cast.add_to(commit)
    recording = file_speakers.add_speakers(commit, stored, people)
    clip = Clip(
        id=archive.new_id(), game=play.evening.id, move=move, stretch_ms=pointed, speakers=people, voice=WITHHELD
    )
    times = "-".join(map(str, pointed))
    voice = deposit.keep(times, "clip", stored.head.stream, None, people, clip_level(recording, clip))
    commit.add(stored.head, [clip.but(voice=voice)])
    archive.log.store(commit)
    return Confirmed(clip.id, warnings)


@retried
def withdraw_clip(archive: Archive, viewer: Viewer, typed: str, clip: str) -> None:
    viewer.require("archivist")
    recording, head = find_recording(archive.log, typed)
    found = next((each for each in recording.stretches.clips if each.id == known_id(clip)), None)
    if found is None:
        raise no_clip()
    archive.append(viewer, head, ClipWithdrawn(clip=found.id))


def no_clip() -> NotFound:
    return NotFound(_("This recording has no such clip."))
