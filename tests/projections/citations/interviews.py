"""A public interview, its edits, and what is cited of it."""

from archive.closed_values import record
from archive.recordings.commands import Recordings
from archive.recordings.cues import CueWriter
from archive.state.items import find_recording
from domain.media.cues import edit_between
from domain.media.transcripts import SpokenCue, Transcript
from domain.privacy.levels import OPERATOR
from projections.register.excerpts import Excerpts, Selection
from tests.archive.recordings.described import interview, narrator
from tests.association import PUBLIC

SAID = (("Ugo", "Che cosa si faceva?"), ("Rosa", "Si andava al mulino di notte,"), ("Rosa", "con la lanterna accesa."))


def spoken(second, speaker, text, **more):
    return SpokenCue(round(second * 1000), round(second * 1000) + more.pop("length", 1000), text, speaker, **more)


def words(lines):
    return [each.text if isinstance(each.text, str) else None for each in lines]


class Interview:
    def __init__(self, ours, said=SAID, level="public", **more):
        self.ours = ours
        self.people = {name: narrator(ours, name, named=True) for name in ("Rosa", "Ugo")}
        about = {"title": "Il mulino", "date": "1998-03-12", "place": "Borgo Inventato", "maker": self.people["Ugo"]}
        self.id = interview(ours, speakers=list(self.people.values()), level=level, **about)
        self.replace(*said, **more)

    @property
    def recording(self):
        return find_recording(self.ours.archive.log, self.id).recording

    def passage(self, place):
        return self.recording.passage_id(self.recording.cues[place])

    def replace(self, *said, **more):
        cues = [each if isinstance(each, SpokenCue) else spoken(at, *each, **more) for at, each in enumerate(said)]
        named = {cue.speaker: self.people[cue.speaker] for cue in cues if cue.speaker}
        Recordings(self.ours.archive, OPERATOR).set_transcript(self.id, Transcript(cues), named)

    def correct(self, place, text):
        Recordings(self.ours.archive, OPERATOR).correct_cue(self.id, place + 1, text)

    def edit(self, start, end, *new):
        """The cues between two places give way to these, of which the first keeps the first's key."""
        archive = self.ours.archive
        deposit, (recording, head) = archive.deposit(OPERATOR), find_recording(archive.log, self.id)
        writer, keys = CueWriter(deposit, recording), [recording.cues[start].key, recording.next_key]
        put = [writer.write(key, cue, self.people.get(cue.speaker)) for key, cue in zip(keys, new, strict=False)]
        edit = edit_between(recording.cues, [*recording.cues[:start], *put, *recording.cues[end:]])
        record(commit := archive.commit(OPERATOR, deposit), deposit.gate, head, recording, [edit])
        archive.log.store(commit)

    def excerpts(self, viewer=PUBLIC):
        return Excerpts(self.ours.custode.projector, viewer, self.id, "https://a.example")

    def cite(self, *selection, viewer=PUBLIC):
        return self.excerpts(viewer).of(Selection(*selection)).code

    def read(self, code, viewer=PUBLIC):
        return self.excerpts(viewer).read(code)
