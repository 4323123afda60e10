"""The commands that give a recording its transcript, and correct it."""

from collections.abc import Mapping, Sequence
from itertools import count

from archive.archive import Archive, retried
from archive.closed_values import hide, record
from archive.people.commands import refuse_erased
from archive.people.name_resolver import Cast
from archive.recordings.cues import CueWriter, answer_to_names, transcribe, with_voices
from archive.recordings.doubts import StoredLabels
from archive.recordings.outcome import Added
from archive.recordings.timing import timed_by_the_draft
from archive.register import file_speakers
from archive.state.items import StoredRecording, find_recording, no_recording
from domain.errors import Conflict, Malformed, NotFound, Stale
from domain.events import Event
from domain.input_types import Shown
from domain.media import word_times
from domain.media.cues import Cue, CueCorrected, DoubtSettled, edit_between
from domain.media.drafts import is_machines
from domain.media.recordings import Recording
from domain.media.rewording import carried
from domain.media.transcripts import SpokenCue, Transcript
from domain.media.value_levels import cue_level
from domain.play.clerk import Deposit
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.text.messages import _, ngettext
from domain.text.names import fold
from domain.text.phrases import quoted
from domain.values import WITHHELD


@retried
def set_transcript(
    archive: Archive,
    viewer: Viewer,
    typed: str,
    transcript: Transcript,
    people: Mapping[str, str] | None,
    *,
    hide_earlier: bool = False,
) -> Added:
    """A member may give a recording its first transcript, also in place of an untouched draft."""
    deposit, (recording, head) = archive.deposit(viewer), find_recording(archive.log, typed)
    check_heard(deposit.gate, recording, typed)
    if not is_untouched(recording):
        viewer.require("archivist")
    deposit.gate.fetch(cue.text for cue in recording.cues)
    if not all(deposit.gate.read(cue.text) for cue in recording.cues):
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
    if hide_earlier:
        staying = () if transcript.cues else recording.cues
        hide(commit, deposit.gate, head, [*recording.replaced_cues, *recording.cues], but_for=staying)
    if commit.events:
        archive.log.store(commit)
    return Added(recording.id, len(transcript.cues), cast.newcomers, warnings)


@retried
def correct_cue(
    archive: Archive, viewer: Viewer, typed: str, number: int, text: Shown, *, hide_earlier: bool, was: Shown | None
) -> None:
    """`was` is the text that the archivist saw: an editor or a draft may have changed it since, or its number."""
    viewer.require("archivist")
    deposit, (recording, head) = archive.deposit(viewer), find_recording(archive.log, typed)
    stale = Stale(_("Somebody has changed this transcript meanwhile. Nothing was stored: look at it again."))
    if was is not None and number > len(recording.cues):
        raise stale
    if not 1 <= number <= len(recording.cues):
        raise NotFound(
            ngettext(
                "This recording's transcript has {n} cues, counted from 1.",
                "This recording's transcript has {n} cues, counted from 1.",
                len(recording.cues),
            )
        )
    cue = recording.cues[number - 1]
    if (said := deposit.gate.read(cue.text)) is None:
        raise Conflict(_("That cue is erased."))
    if was is not None and str(was).split() != said.value.split():
        raise stale
    speakers = [cue.speaker] if cue.speaker else recording.speakers
    refuse_erased(deposit.gate, speakers)
    corrected = cue.but(text=WITHHELD, timing=None, state="checked")
    if text != said.value and (hide_earlier or cue.text in recording.held_back):
        # It still says what is being taken out.
        corrected = corrected.but(translation=None)
    closed_to = cue_level(recording, corrected, doubted=cue.text in recording.doubted)
    timing = deposit.gate.read(cue.timing) if cue.timing else None
    (times,) = carried([(said.value, word_times.read(timing.value if timing else ""))], [str(text)])
    corrected = corrected.but(text=deposit.keep(text, "words", head.stream, None, speakers, closed_to))
    if times and isinstance(text, str):
        timed = deposit.keep(word_times.written(times), "timing", head.stream, None, speakers, closed_to)
        corrected = corrected.but(timing=timed)
    commit = archive.commit(viewer, deposit)
    after = record(commit, deposit.gate, head, recording, [CueCorrected(index=number - 1, cue=corrected)])
    if hide_earlier:
        hide(commit, deposit.gate, head, after.behind([cue.key]), but_for=after.cues)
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
    commit, parts = archive.commit(viewer, deposit), stored.read_with(people)
    voices = dict.fromkeys(each.speaker for own in parts.values() for each in own if each.speaker)
    if new := file_speakers.left_out(deposit.gate, voices, recording.speakers):
        recording = file_speakers.add_speakers(commit, StoredRecording(recording, head), new)
    cast.add_to(commit)
    events = _attributed(deposit, recording.but(doubt=None), parts) if parts else []
    after = record(commit, deposit.gate, head, recording, [*events, DoubtSettled()])
    warnings = viewer.heed(file_speakers.uncovered([(after, after.level)]))
    archive.log.store(commit)
    return Added(recording.id, len(after.cues), cast.newcomers, warnings)


def _attributed(deposit: Deposit, recording: Recording, parts: Mapping[int, Sequence[SpokenCue]]) -> list[Event]:
    """The first part of each cue keeps its key."""
    writer, keys, cues, origins = CueWriter(deposit, recording), count(recording.next_key), list[Cue](), []
    for number, cue in enumerate(recording.cues, 1):
        if cue.key not in parts:
            cues.append(cue)
            continue
        held, (first, *others) = cue.text in recording.held_back, parts[cue.key]
        if others and deposit.gate.read(cue.translation or WITHHELD):
            raise Conflict(
                _("Cue {n} has several people's words under one translation. Split it in the editor first.", n=number)
            )
        cues.append(writer.write(cue.key, first, first.speaker, held=held))
        for part in others:
            cues.append(writer.write(next(keys), part, part.speaker, held=held))
            origins.append((cues[-1].key, cue.key))
    return [edit_between(recording.cues, cues).but(origins=tuple(origins)), *writer.held_back()]


def is_untouched(recording: Recording) -> bool:
    """Whether it has no transcript, or only a draft that no person has worked on or released."""
    return not recording.drafts_released and all(map(is_machines, recording.cues))


def check_heard(gate: Gate, recording: Recording, typed: str) -> None:
    if gate.read(recording.file) is None:
        if gate.viewer.sees("archivists"):
            raise Conflict(_("That recording's file is erased. Only what is left of its cues can still be corrected."))
        raise no_recording(typed)
    if recording.added.duration_ms is None:
        raise Conflict(_("That is a photograph or a document, and has no sound."))
