"""Giving times to a text that came with none: as it comes in, by the draft that it replaces, or later by listening.

Such a text is as closed as any stretch of its recording, so its times may open the rest of it. That is for an
archivist to do. What an erasure holds back in a stored text stays so, whatever times it gets.
"""

from collections.abc import Sequence

from domain.errors import Conflict
from domain.media import word_times
from domain.media.alignment import Heard, heard_in, timed_by
from domain.media.cues import Cue
from domain.media.recordings import Recording
from domain.media.transcripts import UNTIMED, SpokenCue, Transcript
from domain.play.clerk import Deposit
from domain.privacy.gate import Gate
from domain.text.messages import _

_BY_THE_DRAFT = _("The text had no times, and was timed by the words of the draft.")


def timed_by_the_draft(gate: Gate, recording: Recording, transcript: Transcript) -> Transcript:
    """By the words of the transcript that it replaces, if those have times and are the same."""
    wary = recording.has_closed_parts
    if all(cue.timed for cue in transcript.cues) or (wary and not gate.viewer.may("archivist")):
        return transcript
    gate.fetch(words for cue in recording.cues if cue.timing for words in cue.values)
    draft = (
        SpokenCue(cue.start_ms, cue.end_ms, text.value, words=word_times.read(timing.value))
        for cue in recording.cues
        if cue.timing and (text := gate.read(cue.text)) and (timing := gate.read(cue.timing))
    )
    if (cues := timed_by(transcript.cues, heard_in(draft), recording.whole[1], wary=wary)) is None:
        return transcript
    warnings = [_BY_THE_DRAFT if each == UNTIMED else each for each in transcript.warnings]
    return Transcript(cues, warnings, transcript.chapters)


def timed_by_listening(deposit: Deposit, recording: Recording, heard: Sequence[Heard], *, may_open: bool) -> list[Cue]:
    """Its stored cues, all with times. Nothing of what was heard is kept."""
    if recording.closed_stretches() and not may_open:
        raise Conflict(_("Meanwhile a part of it was closed, so only an archivist can have its text timed."))
    deposit.gate.fetch(cue.text for cue in recording.cues)
    texts = [(cue, deposit.gate.unjudged(cue.text)) for cue in recording.cues]
    typed = [SpokenCue(cue.start_ms, cue.end_ms, text.value if text else "", timed=cue.timed) for cue, text in texts]
    if (found := timed_by(typed, heard, recording.whole[1], wary=recording.has_closed_parts)) is None:
        raise Conflict(_("Too few of the text’s words were heard in the recording. Give it its times in the editor."))
    cues = []
    for (cue, text), now in zip(texts, found, strict=True):
        timed = cue.but(start_ms=now.start_ms, end_ms=now.end_ms, timed=True)
        if text and now.words:
            written = word_times.written(now.words)
            timed = timed.but(timing=deposit.keep(written, "timing", text.owner, None, text.speakers, text.closed_to))
        cues.append(timed)
    return cues
