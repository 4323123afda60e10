"""An association's recordings, photographs and documents, with all that keeps an original from going out."""

import csv
import io
import random

import av
import pytest

from api.settings import Settings
from api.wiring import Custode
from archive.people.commands import People
from archive.recordings.changes import change
from archive.recordings.stretches import close_stretch, confirm_clip
from domain.media.description_fields import RecordingChanges, RecordingFields
from domain.media.stretches import CutConfirmed
from domain.privacy.levels import OPERATOR
from projections.erasure import Erasure
from tests.association import Association, ocanto_record, tells
from tests.curator import TOLD, cues, point, sound
from tests.exports import export, unzipped
from tests.jobs import run_jobs, without_children
from tests.media import make_media, make_pdf, make_tagged_photograph

INTERVIEW = {
    "title": "La filanda",
    "date": "12/03/1987",
    "place": "Valdoro",
    "language": "solandro",
    "text": "Sul lavoro <b>delle</b> donne",
}


class Collection:
    """Anna allows everything; Pia, who interviews, all but her name; Bruno has given no consent."""

    def __init__(self, ours):
        self.ours = ours
        self.game = ours.add(ocanto_record(*tells("Detta"), played_on="2025-03-01", place="Città"), level="public")
        self.anna, self.pia = ours.person("Anna"), People(ours.archive, OPERATOR).add("Pia")
        ours.consent("Anna", "public", named=True)
        ours.consent("Pia", "public")
        self.mill = ours.enter("Il mulino", level="public", period="anni '50", place="Roggia", text="testodellavoce")
        self.originals = {}

        first = INTERVIEW | {"title": "titolovecchio", "maker": self.pia}
        self.interview = self.add(sound(), cues("seta", "parolachiusa", "bozzoli"), "nomeriservato.wav", **first)
        self.change(self.interview, title=INTERVIEW["title"])
        close_stretch(ours.archive, OPERATOR, self.interview, (1000, 2000), "members")
        located = make_tagged_photograph(located=True)
        self.photograph = self.add(located, None, "nomeriservato.jpg", entry=self.mill, maker=self.anna)
        self.document = self.add(make_pdf("Prima pagina", "", "Terza pagina"), title="Lo statuto", date="1912")
        self.song = self.add(make_media("mp3", 1), cues("ruota"), entry=self.mill, language="ladino")
        self.tape = self.add(make_media("flac", 4), game=self.game, speakers=[])
        point(ours, self.game, self.tape, 1, 3)
        self.clip = confirm_clip(ours.archive, OPERATOR, self.tape, self.game, TOLD, None, [self.anna]).id

    def add(self, media, transcript=None, file_name=None, *, game=None, entry=None, speakers=None, **description):
        with without_children():
            added = self.ours.attach(
                media,
                transcript,
                game=game,
                entry=entry,
                level="public",
                speakers=[self.anna] if speakers is None else speakers,
                description=RecordingFields(**description),
                file_name=file_name,
            )
        self.originals[added] = media
        return added

    def change(self, recording, **changes):
        change(self.ours.archive, OPERATOR, recording, RecordingChanges(**changes))

    def cut(self, recording, stretch):
        Erasure(
            self.ours.custode.projector, OPERATOR, recording, cut=CutConfirmed(stretch_ms=stretch, settles=None)
        ).carry_out()
        assert not run_jobs(self.ours.archive).get("failed")

    def export(self, format, level="public", language="en", **scope):
        with without_children():
            return export(self.ours, format, level, language, **scope)

    def bytes(self, format, level="public", language="en", **scope):
        return b"".join(self.export(format, level, language, **scope).stream())

    def table(self, name, level="public", **scope):
        """Its rows by their ids."""
        saved = unzipped(self.bytes("csv", level, **scope))[f"{name}.csv"].decode("utf-8-sig")
        return {row["id"]: row for row in csv.DictReader(io.StringIO(saved), delimiter=";")}


@pytest.fixture(scope="session")
def collection(tmp_path_factory):
    """Shared, so no test may change it."""
    settings = Settings(data=tmp_path_factory.mktemp("collection"), media=None, database_url=None)
    with Custode(settings, chance=random.Random(7)) as custode:
        yield Collection(Association(custode))


def sounding(saved):
    """For each whole second, whether anything is heard in its middle."""
    with av.open(io.BytesIO(saved)) as container:
        resampler = av.AudioResampler("s16", "mono", 8000)
        frames = [each for frame in container.decode(audio=0) for each in resampler.resample(frame)]
    samples = [sample for frame in frames for sample in frame.to_ndarray()[0].tolist()]
    return [max(map(abs, samples[at + 800 : at + 7200])) > 50 for at in range(0, len(samples) - 7200, 8000)]
