"""A recording that is being transcribed, and the pages on which people do it."""

from uuid import uuid4

import pytest

from archive.accounts.roles import insert_account
from archive.closed_values import record
from archive.recordings.cues import CueWriter
from archive.recordings.editing.saving import save_edits
from archive.state.items import find_recording
from domain.media.cues import TranscriptDrafted
from domain.media.saves import CuesClash, Save
from domain.media.transcripts import SpokenCue
from domain.media.word_times import TimedWord
from domain.privacy.levels import OPERATOR, ROLE_LEVELS, Viewer
from projections.views.editing import editing_view

SENT = ("key", "rev", "start_ms", "end_ms", "speaker", "text", "translation")


class Page:
    """It knows the transcript as it was at its last look or save."""

    def __init__(self, archive, recording, viewer=OPERATOR):
        self.archive, self.id, self.viewer = archive, recording, viewer
        self.look()

    def look(self):
        self.shown = editing_view(self.archive, self.viewer, self.id)
        return self

    def news(self):
        return editing_view(self.archive, self.viewer, self.id, self.shown.version)

    def each(self, field):
        return [getattr(cue, field) for cue in self.shown.cues]

    def change(self, place, sources=(), **changes):
        cue = self.shown.cues[place]
        times = {} if cue.timed else {"start_ms": None, "end_ms": None}
        return cue.model_dump(include=SENT) | times | {"from": self._keys(sources)} | changes

    def new(self, text, start, end, sources=(), **more):
        return {"ref": text[:60], "text": text, "start_ms": start, "end_ms": end, "from": self._keys(sources)} | more

    def body(self, *cues, removed=(), **more):
        gone = [self.shown.cues[place].model_dump(include={"key", "rev"}) for place in removed]
        return {"id": str(uuid4()), "version": self.shown.version, "cues": list(cues), "removed": gone} | more

    def send(self, body):
        saved = save_edits(self.archive, self.viewer, self.id, Save.model_validate(body))
        self.look()
        return saved

    def save(self, *cues, **more):
        return self.send(self.body(*cues, **more))

    def clashes(self, *cues, **more):
        end = self.archive.log.end()
        with pytest.raises(CuesClash) as refused:
            self.save(*cues, **more)
        assert self.archive.log.end() == end
        return [(each.ref or each.key, each.reason) for each in refused.value.clashes]

    def join(self, place, **changes):
        first, second = self.shown.cues[place : place + 2]
        whole = {"text": f"{first.text} {second.text}", "end_ms": second.end_ms}
        return self.save(self.change(place, [place + 1], **whole | changes), removed=[place + 1])

    def _keys(self, places):
        return [self.shown.cues[place].key for place in places]


def draft(archive, recording, *texts, since=0):
    """A second each, after the other cues. Each word takes 100 ms, and the machine is 40% sure of it."""
    deposit, (stored, head) = archive.deposit(OPERATOR), find_recording(archive.log, recording)
    writer, put = CueWriter(deposit, stored), []
    for number, text in enumerate(texts):
        start, at, words = (since + number) * 1000, 0, []
        for place, word in enumerate(text.split()):
            words.append(TimedWord(at, at + len(word), start + place * 100, start + place * 100 + 100, 40))
            at += len(word) + 1
        spoken = SpokenCue(start, start + 1000, text, words=words, state="drafted")
        put.append(writer.write(stored.next_key + number, spoken, None))
    places = tuple(range(len(stored.cues), len(stored.cues) + len(put)))
    event = TranscriptDrafted(put=tuple(put), places=places, removed=(), model="tiny", language="it")
    record(commit := archive.commit(OPERATOR, deposit), deposit.gate, head, stored, [event])
    archive.log.store(commit)


def member(archive, username="marta", role="member"):
    with archive.database.writing() as session:
        insert_account(session, account := str(uuid4()), username, role, None)
    return Viewer(ROLE_LEVELS[role], account=account)
