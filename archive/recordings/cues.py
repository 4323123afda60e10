"""A transcript's cues on their way in: whose they are, and how far they may go."""

from collections import defaultdict
from collections.abc import Sequence

from archive.closed_values import record
from archive.people.commands import any_erased
from archive.people.name_resolver import Cast
from archive.recordings.doubts import KEPT_WITHIN, doubt_about
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain.events import Event
from domain.media.recordings import (
    Cue,
    CuesHeldBack,
    DoubtSettled,
    Recording,
    SpeakersDoubted,
    TranscriptSet,
)
from domain.media.transcripts import Transcript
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


def doubt_in(transcript: Transcript | None, cast: Cast) -> SpeakersDoubted | None:
    cues = transcript.cues if transcript else ()
    return doubt_about(
        [cue._replace(doubtful=True) if cue.speaker and not cast.named(cue.speaker) else cue for cue in cues]
    )


def transcribe(
    commit: Commit, head: Head, recording: Recording, transcript: Transcript, cast: Cast, deposit: Deposit
) -> list[Wording]:
    cues, held, closed = [], list[Words](), 0
    deposit.gate.meet(recording.speakers)
    lasting = recording.doubt if recording.doubt and recording.doubt.cues is None else None
    doubt = lasting or doubt_in(transcript, cast)
    doubted = set(doubt.cues or ()) if doubt else ()
    for index, spoken in enumerate(transcript.cues):
        speaker = cast.named(spoken.speaker) if spoken.speaker else None
        cue = Cue(start_ms=spoken.start_ms, end_ms=spoken.end_ms, text=WITHHELD, speaker=speaker)
        speakers = [speaker] if speaker else recording.speakers
        if spoken.text:
            level = recording.cue_level(cue, doubted=index in doubted or bool(lasting and not speaker))
            erased = any_erased(deposit.gate, speakers)
            if erased or any(map(cue.overlaps, recording.erased_stretches)):
                level = "archivists"
            closed += level == "archivists"
            cue = cue.but(text=deposit.keep(spoken.text, "words", head.stream, None, speakers, level))
            held += [cue.text] * erased
        cues.append(cue)
    place = recording.added.but(entry=recording.entry).model_dump(include={"game", "move", "entry"})
    events: list[Event] = [TranscriptSet(cues=tuple(cues), speakers=recording.speakers, level=recording.level, **place)]
    events += [CuesHeldBack(words=tuple(held))] if held else []
    events += [doubt or DoubtSettled()] if doubt != recording.doubt else []
    record(commit, deposit.gate, head, recording, events)
    warnings = [*transcript.warnings, *[KEPT_WITHIN] * bool(doubt)]
    if late := sum(cue.start_ms > (recording.added.duration_ms or 0) for cue in cues):
        warnings.append(_("{late} of the cues start after the recording's end. They are kept.", late=late))
    if closed:
        warnings.append(
            ngettext(
                "{n} cue lies where something was erased or closed, so it is for archivists alone.",
                "{n} cues lie where something was erased or closed, so they are for archivists alone.",
                closed,
            )
        )
    return warnings
