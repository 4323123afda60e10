"""The commands that give a recording its transcript, and correct it."""

from collections.abc import Mapping

from archive.archive import Archive, retried
from archive.closed_values import record
from archive.people.commands import refuse_erased
from archive.people.name_resolver import Cast
from archive.recordings.cues import answer_to_names, transcribe, with_voices
from archive.recordings.doubts import StoredLabels, record_doubt
from archive.recordings.outcome import Added
from archive.recordings.timing import timed_by_the_draft
from archive.register import file_speakers
from archive.state.items import find_recording, no_recording
from domain.errors import Conflict, Malformed, NotFound
from domain.input_types import Shown
from domain.media.cues import CueCorrected, DoubtSettled
from domain.media.drafts import is_machines
from domain.media.recordings import Recording
from domain.media.transcripts import Transcript
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.text.messages import _, ngettext
from domain.text.names import fold
from domain.text.phrases import quoted
from domain.values import WITHHELD


@retried
def set_transcript(
    archive: Archive, viewer: Viewer, typed: str, transcript: Transcript, people: Mapping[str, str] | None
) -> Added:
    """A member may give a recording its first transcript, also in place of a draft; the rest is for archivists."""
    deposit, (recording, head) = archive.deposit(viewer), find_recording(archive.log, typed)
    check_heard(deposit.gate, recording, typed)
    if recording.drafts_released or not all(map(is_machines, recording.cues)):
        viewer.require("archivist")
    transcript = timed_by_the_draft(deposit.gate, recording, transcript)
    cast = Cast(archive, deposit, people)
    # Where two of its speakers have one name, it means the one who has been called so here.
    called = (*recording.added.named_speakers, *(cue.speaker for cue in recording.cues if cue.speaker))
    answer_to_names(cast, deposit.gate, [each for each in recording.speakers if each in called])
    answer_to_names(cast, deposit.gate, recording.speakers)
    recording = recording.but(speakers=with_voices(recording.speakers, transcript, cast))
    commit = archive.commit(viewer, deposit)
    commit.give([recording.file, *recording.about], recording.speakers)
    cast.add_to(commit)
    warnings = transcribe(commit, head, recording, transcript, cast, deposit)
    archive.log.store(commit)
    return Added(recording.id, len(transcript.cues), cast.newcomers, warnings)


@retried
def correct_cue(archive: Archive, viewer: Viewer, typed: str, number: int, text: Shown) -> None:
    viewer.require("archivist")
    deposit, (recording, head) = archive.deposit(viewer), find_recording(archive.log, typed)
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
    corrected = cue.but(text=WITHHELD, timing=None, state="checked")
    closed_to = recording.cue_level(corrected, doubted=cue.text in recording.doubted)
    words = deposit.keep(text, "words", head.stream, None, speakers, closed_to)
    commit = archive.commit(viewer, deposit)
    record(commit, deposit.gate, head, recording, [CueCorrected(index=number - 1, cue=corrected.but(text=words))])
    archive.log.store(commit)


@retried
def settle_doubt(archive: Archive, viewer: Viewer, typed: str, labels: Mapping[str, str | None]) -> Added:
    """Says who each label among the transcript's words is, by id or by name; None, that it is nobody."""
    viewer.require("archivist")
    deposit, (recording, head) = archive.deposit(viewer), find_recording(archive.log, typed)
    stored, cast = StoredLabels(deposit.gate, recording), Cast(archive, deposit)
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
    commit, transcript = archive.commit(viewer, deposit), Transcript(stored.read_with(people))
    if people:
        for person in {cue.speaker for cue in transcript.cues if cue.speaker}:
            cast.answers_to(person, person)
        commit.add(head, [DoubtSettled()])
        recording = recording.but(speakers=with_voices(recording.speakers, transcript, cast), doubt=None)
        commit.give([recording.file, *recording.about], recording.speakers)
        cast.add_to(commit)
        warnings = transcribe(commit, head, recording, transcript, cast, deposit)
    else:
        record_doubt(commit, deposit.gate, head, recording, None)
        warnings = viewer.heed(file_speakers.uncovered([(recording, recording.level)]))
    archive.log.store(commit)
    return Added(recording.id, len(transcript.cues), cast.newcomers, warnings)


def check_heard(gate: Gate, recording: Recording, typed: str) -> None:
    if gate.read(recording.file) is None:
        if gate.viewer.sees("archivists"):
            raise Conflict(_("That recording's file is erased. Only what is left of its cues can still be corrected."))
        raise no_recording(typed)
    if recording.added.duration_ms is None:
        raise Conflict(_("That is a photograph or a document, and has no sound."))
