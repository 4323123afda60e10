"""The commands that add recordings and photographs, and give recordings their transcripts."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from archive.archive import Archive, persistently
from archive.db.interface import Clash, Session
from archive.erasure.commands import unless_used
from archive.people.name_resolver import Cast
from archive.register.tellings import told_in
from archive.state.items import find_entry, find_recording, no_entry, no_recording
from archive.storage import vault
from archive.storage.envelope import Head
from archive.storage.log import Commit
from archive.storage.media_files import Staged
from domain import streams
from domain.errors import Conflict, Malformed, NotFound
from domain.input_types import Shown
from domain.media.recordings import (
    Cue,
    CueCorrected,
    Recording,
    RecordingAdded,
    RecordingAttached,
    TranscriptSet,
    recording_from,
)
from domain.media.transcripts import Transcript
from domain.play.clerk import Deposit
from domain.privacy.levels import DEFAULT_LEVEL, Level, Viewer, strictest
from domain.text.messages import _, ngettext
from domain.text.wording import Wording
from domain.values import Id


class Target(NamedTuple):
    """A game, one telling of a game, or an entry."""

    game: str | None = None
    move: int | None = None
    entry: str | None = None


class Added(NamedTuple):
    id: Id
    cues: int
    newcomers: Mapping[Id, str]
    warnings: Sequence[Wording]
    named: Sequence[Id] = ()
    """The speakers that were given."""


class _Place(NamedTuple):
    head: Head
    level: Level
    speakers: tuple[Id, ...]
    game: Id | None = None
    entry: Id | None = None


class Recordings:
    def __init__(self, archive: Archive, viewer: Viewer) -> None:
        viewer.require("member")
        self._archive = archive
        self._viewer = viewer

    def add(
        self,
        source: Path,
        target: Target,
        *,
        speakers: Sequence[str] = (),
        level: Level | None = None,
        transcript: Transcript | None = None,
        people: Mapping[str, str] | None = None,
        identifier: Id | None = None,
    ) -> Added:
        """With no `speakers`, they are the game's players, the telling's speakers or the entry's keepers.

        With an `identifier`, a second call adds nothing.
        """
        self._viewer.require_to_add(level or DEFAULT_LEVEL)
        self._place(target)
        identifier = identifier or self._archive.new_id()

        def attempt(staged: Staged, keep: Callable[[Session], None]) -> Added:
            if earlier := self.already_added(identifier, target):
                return earlier
            place, deposit = self._place(target), self._archive.deposit(self._viewer)
            if staged.probed.duration_ms is None and (transcript or place.entry is None):
                raise Malformed(_("A photograph belongs to an entry, and has no transcript."))
            cast = Cast(self._archive, deposit, people)
            given = cast.all(speakers)
            # Those who were named as its speakers are the ones whom the transcript's names mean.
            for person in given:
                cast.answers_to(cast.newcomers.get(person) or deposit.gate.call(person), person)
            voices = _with_voices(given or place.speakers, transcript, cast)
            added = RecordingAdded(
                file=deposit.keep(staged.copy.digest, "file", streams.recording(identifier), None, voices),
                media_type=staged.probed.media_type,
                size=staged.copy.size,
                duration_ms=staged.probed.duration_ms,
                speakers=voices,
                named_speakers=given,
                level=level or strictest(DEFAULT_LEVEL, place.level),
                game=place.game,
                move=target.move,
                entry=place.entry,
            )
            recording = recording_from(identifier, [added])
            commit = self._archive.commit(self._viewer, deposit)
            commit.alongside += [lambda session: self._keep_file(session, staged), keep]
            cast.add_to(commit)
            head = commit.add(Head(streams.recording(identifier)), [added])
            commit.add(place.head, [RecordingAttached(recording=identifier, move=target.move)])
            warnings = _transcribe(commit, head, recording, transcript, cast, deposit) if transcript else []
            self._archive.log.store(commit)
            return Added(identifier, len(transcript.cues) if transcript else 0, cast.newcomers, warnings, given)

        with self._archive.media.stage(source) as staged, unless_used(self._archive, staged.copy.digest) as keep:
            return persistently(lambda: attempt(staged, keep))

    def already_added(self, identifier: Id, target: Target) -> Added | None:
        """The answer again, for the one who added this recording and never heard it."""
        history = self._archive.log.stream(streams.recording(identifier))
        if not history or history[0].stamp.recorded_by != self._viewer.recorder:
            return None
        added, place = history[0].event, self._place(target)
        assert isinstance(added, RecordingAdded)
        if (added.game, added.move, added.entry) != (place.game, target.move, place.entry):
            raise Conflict(_("That upload has already become a recording of something else. Upload the file again."))
        return Added(identifier, 0, {}, (), added.named_speakers)

    def set_transcript(self, typed: str, transcript: Transcript, people: Mapping[str, str] | None = None) -> Added:
        """A member may give a recording its first transcript; replacing one is for archivists."""

        def attempt() -> Added:
            (recording, head), deposit = find_recording(self._archive.log, typed), self._archive.deposit(self._viewer)
            self._check_heard(recording, deposit, typed)
            if recording.cues:
                self._viewer.require("archivist")
            cast = Cast(self._archive, deposit, people)
            for person in (*recording.added.named_speakers, *{cue.speaker for cue in recording.cues if cue.speaker}):
                cast.answers_to(deposit.gate.call(person), person)
            recording = recording.but(speakers=_with_voices(recording.speakers, transcript, cast))

            def add_speakers(session: Session) -> None:
                if not vault.set_speakers(session, recording.added.file, recording.speakers):
                    raise Clash

            commit = self._archive.commit(self._viewer, deposit)
            commit.alongside.append(add_speakers)
            cast.add_to(commit)
            warnings = _transcribe(commit, head, recording, transcript, cast, deposit)
            self._archive.log.store(commit)
            return Added(recording.id, len(transcript.cues), cast.newcomers, warnings)

        return persistently(attempt)

    def correct_cue(self, typed: str, number: int, text: Shown) -> None:
        self._viewer.require("archivist")

        def attempt() -> None:
            (recording, head), deposit = find_recording(self._archive.log, typed), self._archive.deposit(self._viewer)
            if not 1 <= number <= len(recording.cues):
                raise NotFound(
                    ngettext(
                        "This recording's transcript has {n} cues, counted from 1.",
                        "This recording's transcript has {n} cues, counted from 1.",
                        len(recording.cues),
                    )
                )
            cue = recording.cues[number - 1]
            if deposit.gate.read(cue.text) is None:
                raise Conflict(_("That cue is erased."))
            words = deposit.keep(text, "words", head.stream, None, [cue.speaker] if cue.speaker else recording.speakers)
            commit = self._archive.commit(self._viewer, deposit)
            commit.add(head, [CueCorrected(index=number - 1, cue=cue.but(text=words))])
            self._archive.log.store(commit)

        persistently(attempt)

    def point(self, game: str, move: int, typed: str, start_ms: int, end_ms: int) -> None:
        """Say in which stretch of a longer recording a telling is heard."""

        def attempt() -> None:
            place, (recording, _head) = self._place(Target(game, move)), find_recording(self._archive.log, typed)
            self._check_heard(recording, self._archive.deposit(self._viewer), typed)
            length = recording.added.duration_ms or 0
            if not 0 <= start_ms < end_ms <= length:
                raise Malformed(
                    _(
                        "A stretch must start before it ends, within the recording's {seconds} seconds.",
                        seconds=format(length / 1000, "g"),
                        whole_seconds=round(length / 1000),
                    )
                )
            commit = self._archive.commit(self._viewer)
            commit.add(
                place.head, [RecordingAttached(recording=recording.id, move=move, stretch_ms=(start_ms, end_ms))]
            )
            self._archive.log.store(commit)

        persistently(attempt)

    def _check_heard(self, recording: Recording, deposit: Deposit, typed: str) -> None:
        if deposit.gate.read(recording.added.file) is None:
            if self._viewer.sees("archivists"):
                raise Conflict(
                    _("That recording's file is erased. Only what is left of its cues can still be corrected.")
                )
            raise no_recording(typed)
        if recording.added.duration_ms is None:
            raise Conflict(_("That is a photograph."))

    def _place(self, target: Target) -> _Place:
        if (target.game is None) == (target.entry is None) or (target.entry and target.move is not None):
            raise Malformed(_("A recording belongs to an entry, to a game, or to one move of a game: name just one."))
        if target.game is None:
            stored = find_entry(self._archive.log, target.entry or "")
            if not self._archive.gate(self._viewer).finds_entry(stored.entry.id):
                raise no_entry(target.entry or "")
            return _Place(stored.head, stored.entry.level, stored.entry.keepers, entry=stored.entry.id)
        play, head = self._archive.plays.visible(target.game, self._viewer)
        speakers = play.evening.people if target.move is None else told_in(play, target.move).speakers
        return _Place(head, play.level, speakers, game=play.evening.id)

    def _keep_file(self, session: Session, staged: Staged) -> None:
        session.lock("media")
        self._archive.media.place(staged.copy.path, staged.copy.digest)


def _with_voices(speakers: Sequence[Id], transcript: Transcript | None, cast: Cast) -> tuple[Id, ...]:
    voices = [cast.named(cue.speaker) for cue in (transcript.cues if transcript else ()) if cue.speaker]
    cast.check_all_used()
    return tuple(dict.fromkeys([*speakers, *voices]))


def _transcribe(
    commit: Commit, head: Head, recording: Recording, transcript: Transcript, cast: Cast, deposit: Deposit
) -> list[Wording]:
    cues = []
    for spoken in transcript.cues:
        speaker = cast.named(spoken.speaker) if spoken.speaker else None
        text = deposit.keep(spoken.text, "words", head.stream, None, [speaker] if speaker else recording.speakers)
        cues.append(Cue(start_ms=spoken.start_ms, end_ms=spoken.end_ms, text=text, speaker=speaker))
    place = recording.added.model_dump(include={"game", "move", "entry"})
    commit.add(head, [TranscriptSet(cues=tuple(cues), speakers=recording.speakers, level=recording.level, **place)])
    late = sum(cue.start_ms > (recording.added.duration_ms or 0) for cue in cues)
    return [
        *transcript.warnings,
        *([_("{late} of the cues start after the recording's end. They are kept.", late=late)] if late else []),
    ]
