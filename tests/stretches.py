"""An evening's recording with a telling in it, and listening to what each viewer is served."""

import io
from functools import cache

import av
import numpy as np
from fastapi.testclient import TestClient

from archive.narrators.stories import Story, close_story, reopen_story
from archive.recordings.stretches import close_stretch, confirm_clip
from archive.state.items import find_recording
from domain.media.stretches import CutConfirmed
from domain.privacy.levels import OPERATOR, Viewer
from projections.erasure import Erasure
from tests.application import application
from tests.curator import TOLD, cues, evening, point, sound
from tests.jobs import run_jobs

SAID = ("prima", "<v Anna>lievito", "madre", "<v Bruno>dopo")
"""For a rule that brings no SQL of its own."""


def heard(saved):
    """A mark for each second: `#` if its middle is loud, and `.` if it is quite silent."""
    with av.open(io.BytesIO(saved)) as container:
        frames = list(container.decode(audio=0))
    samples, rate = np.abs(np.concatenate([each.to_ndarray()[0] for each in frames])), frames[0].sample_rate
    seconds = (samples[int((at + 0.1) * rate) : int((at + 0.9) * rate)] for at in range(round(len(samples) / rate)))
    return "".join("." if each.max() == 0 else "#" if each.max() > samples.max() / 2 else "?" for each in seconds)


def make_subtitled():
    """Four seconds of sound in Matroska, with a track of subtitles."""
    saved, srt = io.BytesIO(), b"1\n00:00:00,000 --> 00:00:01,000\nlievito\n"
    with (
        av.open(io.BytesIO(sound())) as voice,
        av.open(io.BytesIO(srt), format="srt") as lines,
        av.open(saved, "w", format="matroska", container_options={"fflags": "+bitexact"}) as container,
    ):
        tracks = {each: container.add_stream_from_template(each.streams[0]) for each in (voice, lines)}
        for source, track in tracks.items():
            for packet in filter(lambda packet: packet.size, source.demux()):
                packet.stream = track
                container.mux(packet)
    return saved.getvalue()


def ms(start, end):
    return round(start * 1000), round(end * 1000)


class Tape:
    """Four public seconds of a public game, in the second and third of which Anna tells."""

    def __init__(self, ours, media=None):
        self.ours, self.archive, self.game = ours, ours.archive, evening(ours, "Il pane")
        self.anna, self.bruno = ours.person("Anna"), ours.person("Bruno")
        self.telling = ours.search(kind="telling")[0]["id"]
        people = {"Anna": self.anna, "Bruno": self.bruno}
        self.id = ours.attach(media or sound(), cues(*SAID), game=self.game, level="public", people=people)
        self.url = f"/api/v1/recordings/{self.id}"
        self.point(1, 3)
        self._headers = cache(lambda role: ours.bearer(role) if role else {})

    @property
    def recording(self):
        return find_recording(self.archive.log, self.id).recording

    def point(self, start, end):
        point(self.ours, self.game, self.id, start, end)

    def close(self, start, end, level):
        close_stretch(self.archive, OPERATOR, self.id, ms(start, end), level)

    def close_story(self):
        close_story(self.archive, Viewer("public", narrator=self.anna), self.anna, self._story)

    def reopen_story(self):
        reopen_story(self.archive, OPERATOR, self.anna, self._story)

    @property
    def _story(self):
        return Story("telling", self.telling, self.game)

    def erase_telling(self):
        self.ours.erasure(self.telling, person=False).carry_out()

    def cut(self, start, end, settles=None):
        cut = CutConfirmed(stretch_ms=ms(start, end), settles=settles and ms(*settles))
        return Erasure(self.ours.custode.projector, OPERATOR, self.id, cut=cut)

    def clip(self, *speakers):
        """Gives its address below the recording's."""
        return f"clips/{confirm_clip(self.archive, OPERATOR, self.id, self.game, TOLD, None, speakers).id}"

    def ask(self, method, address, role="archivist", **options):
        address = address if address.startswith("/") else f"{self.url}/{address}"
        return TestClient(application(self.ours.custode)).request(
            method, address, headers=self._headers(role), **options
        )

    def hears(self, role=None, what="media"):
        """None if there is nothing for them. A copy that is not ready is made first."""
        if (response := self.ask("GET", what, role)).status_code == 503:
            assert "failed" not in run_jobs(self.archive)
            response = self.ask("GET", what, role)
        assert response.status_code in (200, 404), response.text
        return heard(response.content) if response.status_code == 200 else None

    def reads(self, role=None):
        shown = self.ask("GET", self.url, role).json()["cues"]
        return [each["text"] if isinstance(each["text"], str) else None for each in shown]
