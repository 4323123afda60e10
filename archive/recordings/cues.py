"""A transcript's cues on their way in: whose they are, and how far they may go."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import count

from archive.closed_values import record
from archive.people.commands import any_erased
from archive.people.name_resolver import Cast
from archive.recordings.chapter_texts import take_index
from archive.recordings.doubts import KEPT_WITHIN, doubt_about
from archive.state.items import StoredRecording
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain import streams
from domain.events import Event
from domain.media import word_times
from domain.media.cues import Cue, CuesHeldBack, DoubtSettled, SpeakersDoubted, TranscriptSet
from domain.media.recordings import Recording
from domain.media.transcripts import SpokenCue, Transcript
from domain.media.value_levels import cue_level
from domain.play.clerk import Deposit
from domain.privacy.gate import Gate
from domain.text.messages import _, ngettext
from domain.text.names import fold
from domain.text.wording import Wording
from domain.values import WITHHELD, Id, Words


def answer_to_names(cast: Cast, gate: Gate, people: Sequence[Id]) -> None:
    """A name that two of them share means neither."""
    bearers = defaultdict[str, set[Id]](set)
    for each in people:
        person = gate.person(each)
        bearers[fold(cast.newcomers.get(each) or gate.call(each))].add(person.id if person else each)
    for name, ids in bearers.items():
        if len(ids) == 1:
            cast.answers_to(name, *ids)


def with_voices(speakers: Sequence[Id], transcript: Transcript | None, cast: Cast) -> tuple[Id, ...]:
    voices = cast.people(cue.speaker for cue in (transcript.cues if transcript else ()) if cue.speaker)
    cast.check_all_used()
    return tuple(dict.fromkeys([*speakers, *voices]))


def doubt_in(transcript: Transcript | None, cast: Cast, first_key: int = 0) -> SpeakersDoubted | None:
    cues = transcript.cues if transcript else ()
    marked = [cue._replace(doubtful=True) if cue.speaker and not cast.named(cue.speaker) else cue for cue in cues]
    return doubt_about(marked, count(first_key))


class CueWriter:
    """Puts the words of new or rewritten cues in the vault, under their speakers and as closed as their times are."""

    def __init__(self, deposit: Deposit, recording: Recording) -> None:
        self._deposit, self._recording = deposit, recording
        self._is_doubted = recording.doubt.covering() if recording.doubt else lambda cue: False
        self._held: list[Words] = []
        self.closed = 0
        """How many are for archivists alone."""
        deposit.gate.meet(recording.speakers)

    def write(
        self, key: int, spoken: SpokenCue, speaker: Id | None, was: Cue | None = None, *, held: bool = False
    ) -> Cue:
        """What is the same as in the cue that it `was` keeps its value, unless it has another speaker."""
        recording = self._recording
        start, end = (spoken.start_ms, spoken.end_ms) if spoken.timed else recording.whole
        cue = Cue(start_ms=start, end_ms=end, text=WITHHELD, speaker=speaker, key=key)
        cue = cue.but(state=spoken.state, timed=spoken.timed)
        if not spoken.text:
            return cue
        speakers = [speaker] if speaker else recording.speakers
        level = cue_level(recording, cue, doubted=self._is_doubted(cue))
        held = held or any_erased(self._deposit.gate, speakers)
        if held or any(map(cue.overlaps, recording.erased_stretches)):
            level = "archivists"
        self.closed += level == "archivists"
        texts = {"text": spoken.text, "translation": spoken.translation, "timing": word_times.written(spoken.words)}
        keep = partial(self._deposit.keep, owner=streams.recording(recording.id), move=None, speakers=speakers)
        for name, text in texts.items():
            earlier = getattr(was, name) if was and was.speaker == speaker else None
            if earlier and (kept := self._deposit.gate.read(earlier)) and kept.value == text:
                cue = cue.but(**{name: earlier})
            elif text:
                cue = cue.but(**{name: keep(text, "timing" if name == "timing" else "words", closed_to=level)})
        self._held += [cue.text] * (held and cue.text not in recording.held_back)
        return cue

    def held_back(self) -> list[Event]:
        """To follow the event that stores the cues."""
        return [CuesHeldBack(words=tuple(self._held))] if self._held else []


def transcribe(
    commit: Commit, head: Head, recording: Recording, transcript: Transcript, cast: Cast, deposit: Deposit
) -> list[Wording]:
    """A file with no cues leaves the transcript as it is, and one with no index the index."""
    warnings = list(transcript.warnings)
    if transcript.cues:
        recording, remarks = _set_cues(commit, head, recording, transcript, cast, deposit)
        warnings += remarks
    if transcript.chapters:
        warnings += take_index(commit, deposit, StoredRecording(recording, head), transcript.chapters)
    return warnings


def _set_cues(
    commit: Commit, head: Head, recording: Recording, transcript: Transcript, cast: Cast, deposit: Deposit
) -> tuple[Recording, list[Wording]]:
    lasting = recording.doubt if recording.doubt and recording.doubt.cues is None else None
    doubt = lasting or doubt_in(transcript, cast, recording.next_key)
    writer = CueWriter(deposit, recording.but(doubt=doubt))
    cues = [
        writer.write(key, spoken, cast.named(spoken.speaker) if spoken.speaker else None)
        for key, spoken in enumerate(transcript.cues, recording.next_key)
    ]
    place = recording.added.but(entry=recording.entry).model_dump(include={"game", "move", "entry"})
    events: list[Event] = [TranscriptSet(cues=tuple(cues), speakers=recording.speakers, level=recording.level, **place)]
    events += writer.held_back()
    events += [doubt or DoubtSettled()] if doubt != recording.doubt else []
    after = record(commit, deposit.gate, head, recording, events)
    warnings: list[Wording] = [KEPT_WITHIN] if doubt else []
    if late := sum(cue.start_ms > (recording.added.duration_ms or 0) for cue in cues):
        warnings.append(_("{late} of the cues start after the recording's end. They are kept.", late=late))
    if writer.closed:
        warnings.append(
            ngettext(
                "{n} cue lies where something was erased or closed, so it is for archivists alone.",
                "{n} cues lie where something was erased or closed, so they are for archivists alone.",
                writer.closed,
            )
        )
    return after, warnings
