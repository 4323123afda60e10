"""Changes a transcript cue by cue, as the editor and the recogniser do."""

from itertools import count

from archive.closed_values import record
from archive.recordings.cues import CueWriter
from archive.state.items import find_recording
from domain.media.cues import TranscriptDrafted, edit_between
from domain.media.transcripts import SpokenCue
from domain.privacy.levels import OPERATOR


def cues_of(archive, identifier):
    return list(find_recording(archive.log, identifier).recording.cues)


def splice(archive, identifier, start, stop, *texts, speaker=None, rewrite=False, **fields):
    """Puts these texts in the place of `cues[start:stop]`. With `rewrite`, they take over those cues' keys."""
    deposit, (recording, head) = archive.deposit(OPERATOR), find_recording(archive.log, identifier)
    writer, cues = CueWriter(deposit, recording), list(recording.cues)
    keys = [cue.key for cue in cues[start:stop]] if rewrite else count(recording.next_key)
    spoken = (SpokenCue(0, 50, text)._replace(**fields) for text in texts)
    cues[start:stop] = [writer.write(key, each, speaker) for key, each in zip(keys, spoken, strict=False)]
    edit = edit_between(recording.cues, cues)
    if fields.get("state") == "drafted":
        edit = TranscriptDrafted(**dict(edit), model="tiny", language="it")
    commit = archive.commit(OPERATOR, deposit)
    record(commit, deposit.gate, head, recording, [edit, *writer.held_back()])
    archive.log.store(commit)
