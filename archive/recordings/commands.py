"""What can be done with a recording, a photograph or a document."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from archive.archive import Archive, persistently
from archive.recordings import additions, transcripts
from archive.recordings.changes import change
from archive.recordings.outcome import Added as Added
from archive.recordings.places import Target as Target
from archive.recordings.places import find_place
from archive.recordings.pointing import take_stretch
from archive.register import file_speakers
from archive.state.items import find_recording
from archive.state.stretches import check_stretch
from domain.input_types import Shown
from domain.media.description_fields import RecordingChanges, RecordingFields
from domain.media.recordings import RecordingAttached
from domain.media.transcripts import Transcript
from domain.privacy.levels import Level, Viewer
from domain.values import Id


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
        description: RecordingFields | None = None,
        file_name: str | None = None,
    ) -> Added:
        """With no `speakers`, they are the game's players, the telling's speakers or the entry's keepers.

        With an `identifier`, a second call adds nothing.
        """
        asked = additions.Addition(
            id=identifier or self._archive.new_id(),
            target=target,
            speakers=speakers,
            level=level,
            transcript=transcript,
            people=people,
            description=description or RecordingFields(),
            file_name=file_name,
        )
        return additions.add(self._archive, self._viewer, source, asked)

    def change(self, typed: str, changes: RecordingChanges) -> Added:
        return change(self._archive, self._viewer, typed, changes)

    def set_speakers(self, typed: str, speakers: Sequence[str] | None) -> Added:
        """An empty list says that nobody is in it. With None, it follows its entry's keepers again."""
        self._viewer.require("archivist")
        asked = {"keepers": True} if speakers is None else {"speakers": list(speakers)}
        return self.change(typed, RecordingChanges.model_construct(None, **asked))

    def set_transcript(
        self, typed: str, transcript: Transcript, people: Mapping[str, str] | None = None, *, hide_earlier: bool = False
    ) -> Added:
        return transcripts.set_transcript(
            self._archive, self._viewer, typed, transcript, people, hide_earlier=hide_earlier
        )

    def correct_cue(
        self, typed: str, number: int, text: Shown, *, hide_earlier: bool = False, was: Shown | None = None
    ) -> None:
        transcripts.correct_cue(self._archive, self._viewer, typed, number, text, hide_earlier=hide_earlier, was=was)

    def settle_doubt(self, typed: str, labels: Mapping[str, str | None]) -> Added:
        return transcripts.settle_doubt(self._archive, self._viewer, typed, labels)

    def point(self, game: str, move: int, typed: str, start_ms: int, end_ms: int) -> None:
        """Say in which stretch of a longer recording a telling is heard. Its tellers become speakers of that."""

        def attempt() -> None:
            deposit = self._archive.deposit(self._viewer)
            place, stored = (
                find_place(self._archive, deposit.gate, Target(game, move)),
                find_recording(self._archive.log, typed),
            )
            transcripts.check_heard(deposit.gate, recording := stored.recording, typed)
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
