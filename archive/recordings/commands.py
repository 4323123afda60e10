"""The commands that add recordings and photographs, and give recordings their transcripts."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from archive.archive import Archive, persistently
from archive.db.interface import Session
from archive.erasure.commands import unless_used
from archive.people.commands import any_erased, refuse_erased
from archive.people.name_resolver import Cast
from archive.recordings.cues import answer_to_names, doubt_in, transcribe, with_voices
from archive.recordings.doubts import KEPT_WITHIN, StoredLabels, record_doubt
from archive.recordings.places import Target as Target
from archive.recordings.places import entry_place, find_place, tellers_in
from archive.recordings.pointing import check_stretch, take_stretch
from archive.register import file_speakers
from archive.state.items import find_entry, find_recording, no_recording
from archive.storage.envelope import Head
from archive.storage.media_files import Staged
from domain import streams
from domain.errors import Conflict, Malformed, NotFound
from domain.input_types import Shown
from domain.media.recordings import (
    CueCorrected,
    DoubtSettled,
    Recording,
    RecordingAdded,
    RecordingAttached,
    SpeakersDoubted,
    recording_from,
)
from domain.media.transcripts import Transcript
from domain.play.clerk import Deposit
from domain.privacy.closing import closed_level
from domain.privacy.levels import DEFAULT_LEVEL, Level, Viewer, strictest
from domain.text.messages import _, ngettext
from domain.text.names import fold
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import WITHHELD, Id

_TELLER_LEFT_OUT = _(
    "A telling is heard in this recording, but one who told it is not among these speakers, "
    "so their consent does not cover it."
)


class Added(NamedTuple):
    id: Id
    cues: int
    newcomers: Mapping[Id, str]
    warnings: Sequence[Wording]
    named: Sequence[Id] = ()
    """The speakers that were given."""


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
        deposit = self._archive.deposit(self._viewer)
        find_place(self._archive, deposit.gate, target)
        # Copying a long file in takes minutes, and an erasure in those must win too.
        guard, identifier = deposit.guard, identifier or self._archive.new_id()

        def attempt(staged: Staged, keep: Callable[[Session], None]) -> Added:
            if earlier := self.already_added(identifier, target):
                return earlier
            deposit = self._archive.deposit(self._viewer)
            deposit.guard, place = guard, find_place(self._archive, deposit.gate, target)
            if staged.probed.duration_ms is None and (transcript or place.entry is None):
                raise Malformed(_("A photograph belongs to an entry, and has no transcript."))
            cast = Cast(self._archive, deposit, people)
            given = cast.all(speakers)
            # Its named speakers, or its entry's keepers, are the ones whom the transcript's names mean.
            answer_to_names(cast, deposit.gate, given or (place.speakers if place.entry else ()))
            voices = with_voices(given or place.speakers, transcript, cast)
            stream, unknown = streams.recording(identifier), [SpeakersDoubted(cues=None)] * bool(cast.doubts)
            closed_to = closed_level(place.closures, doubted=unknown or doubt_in(transcript, cast))
            added = RecordingAdded(
                file=deposit.keep(staged.copy.digest, "file", stream, None, voices, closed_to),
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
            recording = recording_from(identifier, [added, *place.closures, *unknown])
            commit = self._archive.commit(self._viewer, deposit)
            commit.alongside += [lambda session: self._keep_file(session, staged), keep]
            cast.add_to(commit)
            head = commit.add(Head(stream), [added, *place.closures, *unknown])
            commit.add(place.head, [RecordingAttached(recording=identifier, move=target.move)])
            warnings = transcribe(commit, head, recording, transcript, cast, deposit) if transcript else []
            opened = [(recording, recording.level)] if closed_to == "public" else []
            warnings += self._viewer.heed([*cast.doubts, *file_speakers.uncovered(opened)])
            warnings += [KEPT_WITHIN] * bool(unknown and not transcript)
            commit.expect(*place.relied_on)
            self._archive.log.store(commit)
            return Added(identifier, len(transcript.cues) if transcript else 0, cast.newcomers, warnings, given)

        with self._archive.media.stage(source) as staged, unless_used(self._archive, staged.copy.digest) as keep:
            return persistently(lambda: attempt(staged, keep))

    def already_added(self, identifier: Id, target: Target) -> Added | None:
        """The answer again, for the one who added this recording and never heard it."""
        history = self._archive.log.stream(streams.recording(identifier))
        if not history or history[0].stamp.recorded_by != self._viewer.recorder:
            return None
        added, place = history[0].event, find_place(self._archive, self._archive.gate(self._viewer), target)
        assert isinstance(added, RecordingAdded)
        if (added.game, added.move, added.entry) != (place.game, target.move, place.entry):
            raise Conflict(_("That upload has already become a recording of something else. Upload the file again."))
        return Added(identifier, 0, {}, (), added.named_speakers)

    def set_transcript(self, typed: str, transcript: Transcript, people: Mapping[str, str] | None = None) -> Added:
        """A member may give a recording its first transcript; replacing one is for archivists."""

        def attempt() -> Added:
            deposit, (recording, head) = self._archive.deposit(self._viewer), find_recording(self._archive.log, typed)
            self._check_heard(recording, deposit, typed)
            if recording.cues:
                self._viewer.require("archivist")
            cast = Cast(self._archive, deposit, people)
            # Where two of its speakers have one name, it means the one who has been called so here.
            called = (*recording.added.named_speakers, *(cue.speaker for cue in recording.cues if cue.speaker))
            answer_to_names(cast, deposit.gate, [each for each in recording.speakers if each in called])
            answer_to_names(cast, deposit.gate, recording.speakers)
            recording = recording.but(speakers=with_voices(recording.speakers, transcript, cast))
            commit = self._archive.commit(self._viewer, deposit)
            commit.give([recording.file], recording.speakers)
            cast.add_to(commit)
            warnings = transcribe(commit, head, recording, transcript, cast, deposit)
            self._archive.log.store(commit)
            return Added(recording.id, len(transcript.cues), cast.newcomers, warnings)

        return persistently(attempt)

    def correct_cue(self, typed: str, number: int, text: Shown) -> None:
        self._viewer.require("archivist")

        def attempt() -> None:
            deposit, (recording, head) = self._archive.deposit(self._viewer), find_recording(self._archive.log, typed)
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
            speakers = [cue.speaker] if cue.speaker else recording.speakers
            refuse_erased(deposit.gate, speakers)
            closed_to = recording.cue_level(cue.but(text=WITHHELD), doubted=cue.text in recording.doubted)
            words = deposit.keep(text, "words", head.stream, None, speakers, closed_to)
            commit = self._archive.commit(self._viewer, deposit)
            commit.add(head, [CueCorrected(index=number - 1, cue=cue.but(text=words))])
            self._archive.log.store(commit)

        persistently(attempt)

    def set_speakers(self, typed: str, speakers: Sequence[str] | None) -> Added:
        """An empty list says that nobody is in it. With None, it follows its entry's keepers again."""
        self._viewer.require("archivist")

        def attempt() -> Added:
            deposit, stored = self._archive.deposit(self._viewer), find_recording(self._archive.log, typed)
            recording, cast, gate = stored.recording, Cast(self._archive, deposit), deposit.gate
            gate.fetch(cue.text for cue in recording.cues)
            commit, given = self._archive.commit(self._viewer, deposit), cast.all(speakers or ())
            cast.add_to(commit)
            named = dict.fromkeys(cue.speaker for cue in recording.cues if cue.speaker and gate.unjudged(cue.text))
            voices = [each for each in named if (person := gate.person(each)) and person.id not in given]
            tellers = [each for each in tellers_in(self._archive, recording.id) if not any_erased(gate, [each])]
            if speakers is not None:
                after = file_speakers.set_speakers(commit, stored, [*given, *voices], None)
            elif recording.entry:
                place = entry_place(self._archive, find_entry(self._archive.log, recording.entry))
                commit.expect(place.head, *place.relied_on)
                voices += tellers
                inherited = tuple(each for each in place.speakers if each not in voices)
                after = file_speakers.set_speakers(commit, stored, [*place.speakers, *voices], inherited)
            else:
                raise Conflict(_("This recording belongs to no entry, so it has no keepers to follow."))
            opened = [(after.but(said_to_hold_nobody=False), after.level)] if recording.speakers else []
            if cast.doubts:
                record_doubt(commit, gate, stored.head, after, SpeakersDoubted(cues=None))
            doubts = [*cast.doubts, KEPT_WITHIN] if cast.doubts else file_speakers.uncovered(opened)
            if file_speakers.left_out(gate, tellers, after.speakers):
                doubts.append(_TELLER_LEFT_OUT)
            warnings = self._viewer.heed(doubts)
            if voices and speakers is not None:
                warnings.append(_("Those whom its transcript names stay among its speakers."))
            if commit.events:
                self._archive.log.store(commit)
            return Added(recording.id, len(recording.cues), cast.newcomers, warnings, given)

        return persistently(attempt)

    def settle_doubt(self, typed: str, labels: Mapping[str, str | None]) -> Added:
        """Says who each label among the transcript's words is, by id or by name; None, that it is nobody."""
        self._viewer.require("archivist")

        def attempt() -> Added:
            deposit, (recording, head) = self._archive.deposit(self._viewer), find_recording(self._archive.log, typed)
            stored, cast = StoredLabels(deposit.gate, recording), Cast(self._archive, deposit)
            if recording.doubt is None:
                raise Conflict(_("Nothing is in doubt about who speaks in this recording."))
            if set(map(fold, labels)) != set(map(fold, found := stored.lines())):
                raise Conflict(
                    _(
                        "Say what each of the transcript's labels is, and no others: {labels}.",
                        labels=list(map(quoted, found)),
                    )
                )
            people = {label: person for label, who in labels.items() if who for person in cast.all([who])}
            if cast.doubts:
                raise Malformed(cast.doubts[0])
            commit, transcript = self._archive.commit(self._viewer, deposit), Transcript(stored.read_with(people))
            if people:
                for person in {cue.speaker for cue in transcript.cues if cue.speaker}:
                    cast.answers_to(person, person)
                commit.add(head, [DoubtSettled()])
                recording = recording.but(speakers=with_voices(recording.speakers, transcript, cast), doubt=None)
                commit.give([recording.file], recording.speakers)
                cast.add_to(commit)
                warnings = transcribe(commit, head, recording, transcript, cast, deposit)
            else:
                record_doubt(commit, deposit.gate, head, recording, None)
                warnings = self._viewer.heed(file_speakers.uncovered([(recording, recording.level)]))
            self._archive.log.store(commit)
            return Added(recording.id, len(transcript.cues), cast.newcomers, warnings)

        return persistently(attempt)

    def point(self, game: str, move: int, typed: str, start_ms: int, end_ms: int) -> None:
        """Say in which stretch of a longer recording a telling is heard. Its tellers become speakers of that."""

        def attempt() -> None:
            deposit = self._archive.deposit(self._viewer)
            place, stored = (
                find_place(self._archive, deposit.gate, Target(game, move)),
                find_recording(self._archive.log, typed),
            )
            self._check_heard(recording := stored.recording, deposit, typed)
            check_stretch(recording, (start_ms, end_ms))
            commit = self._archive.commit(self._viewer, deposit)
            commit.expect(stored.head)
            stored = stored._replace(recording=file_speakers.add_speakers(commit, stored, place.speakers))
            play = self._archive.plays.visible(game, self._viewer).play
            take_stretch(commit, deposit.gate, stored, play, move, (start_ms, end_ms))
            commit.add(
                place.head, [RecordingAttached(recording=recording.id, move=move, stretch_ms=(start_ms, end_ms))]
            )
            self._archive.log.store(commit)

        persistently(attempt)

    def _check_heard(self, recording: Recording, deposit: Deposit, typed: str) -> None:
        if deposit.gate.read(recording.file) is None:
            if self._viewer.sees("archivists"):
                raise Conflict(
                    _("That recording's file is erased. Only what is left of its cues can still be corrected.")
                )
            raise no_recording(typed)
        if recording.added.duration_ms is None:
            raise Conflict(_("That is a photograph."))

    def _keep_file(self, session: Session, staged: Staged) -> None:
        session.lock("media")
        self._archive.media.place(staged.copy.path, staged.copy.digest)
