"""Giving times to a transcript that came with none."""

from domain.media import word_times
from domain.media.alignment import heard_in, timed_by
from domain.media.recordings import Recording
from domain.media.transcripts import UNTIMED, SpokenCue, Transcript
from domain.privacy.gate import Gate
from domain.text.messages import _

_BY_THE_DRAFT = _("The text had no times, and was timed by the words of the draft.")


def timed_by_the_draft(gate: Gate, recording: Recording, transcript: Transcript) -> Transcript:
    """By the words of the transcript that it replaces, if those have times and are the same.

    Where a part is closed or erased, times open the rest of the text, which is for an archivist to do.
    """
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
