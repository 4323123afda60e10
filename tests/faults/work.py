"""Pieces of work that a kill can interrupt. Each can be sent again, and can say how much of it the archive holds."""

import signal
import subprocess
from hashlib import sha256

import httpx2

from archive.register import sheet_imports
from archive.storage import log
from projections.engine.paging import Page
from tests.association import ARCHIVIST, ocanto_record, registers
from tests.jobs import media_file
from tests.media import make_media
from tests.processes import Process, until


class Work:
    whole = 1
    """What `stored` gives once it is done. Before, it gives 0; anything else is partial or doubled."""
    entries = 0
    """How many entries the Register has gained once it is done."""

    def __init__(self, ours, number):
        self.word = f"parola{number}x"

    def stored(self, ours):
        return ours.results(self.word, page=Page(0), kind="entry").total

    def interrupt(self):
        """Kills what it has started itself."""


class Move(Work):
    entries = 1

    def __init__(self, ours, number):
        super().__init__(ours, number)
        self.game = ours.add(ocanto_record(), new_table=True)

    def send(self, client):
        move, key = registers(self.word, text="lungo " * 500), {"Idempotency-Key": self.word}
        answer = client.post(f"/api/v1/games/{self.game}/moves", json=move, headers=key)
        # Clearing an interrupted import is an erasure, after which a key only says which move it made.
        assert answer.status_code == 201 or "made move 1" in answer.text, answer.text

    def stored(self, ours):
        moves = ours.state(self.game)["move"]
        assert super().stored(ours) == moves
        return moves


class RecordImport(Work):
    whole = entries = 20

    def send(self, client):
        record = ocanto_record(*(registers(f"{self.word} {each}") for each in range(self.whole)), title=self.word)
        client.post("/api/v1/games", json=record).raise_for_status()


class SheetImport(Work):
    whole = entries = 50

    def send(self, client):
        rows = "".join(f"{self.word} {each};Custode {each % 2}\n" for each in range(self.whole))
        client.post("/api/v1/imports", content=f"titolo;custode\n{rows}").raise_for_status()


class Upload(Work):
    def __init__(self, ours, number):
        super().__init__(ours, number)
        self.game = ours.add(ocanto_record(), new_table=True)
        self.sound, self.upload, self.arrived = make_media("wav", seconds=3, pitch=100 + number), None, 0

    def send(self, client):
        if not self.upload:
            self.upload = client.post("/api/v1/uploads", json={"size": len(self.sound)}).json()["id"]
        elif self.arrived < len(self.sound):
            offset = client.get(f"/api/v1/uploads/{self.upload}").json()["offset"]
            assert offset >= self.arrived
            self.arrived = offset
        while piece := self.sound[self.arrived : self.arrived + 150_000]:
            at = {"Upload-Offset": str(self.arrived)}
            self.arrived = client.patch(f"/api/v1/uploads/{self.upload}", content=piece, headers=at).json()["offset"]
        client.post("/api/v1/recordings", json={"upload": self.upload, "game": self.game}).raise_for_status()

    def stored(self, ours):
        added = [line["event"]["data"]["recording"] for line in ours.events(self.game) if "attached" in line["type"]]
        assert all(media_file(ours.archive, ARCHIVIST, each).path.read_bytes() == self.sound for each in added)
        assert ours.archive.media.path(sha256(self.sound).hexdigest()).exists() == bool(added)
        return len(added)


class NotScrubbed(Exception):
    pass


class Erasure(Work):
    """Of a person with a name, an entry and a recording."""

    whole = 3

    def __init__(self, ours, number):
        super().__init__(ours, number)
        players, sound = [{"name": self.word}, {"name": "Bruno"}], make_media("wav", seconds=0.1, pitch=100 + number)
        game = ours.add(ocanto_record(players=players), new_table=True)
        ours.move(game, registers(self.word, self.word))
        self.person, self.file = ours.person(self.word), ours.archive.media.path(sha256(sound).hexdigest())
        ours.attach(sound, game=game, speakers=[self.person])

    def send(self, client):
        answer = client.post(f"/api/v1/people/{self.person}/erasure")
        if answer.status_code != 404 and not answer.raise_for_status().json()["scrubbed"]:
            raise NotScrubbed

    def stored(self, ours):
        gone = [self.word not in ours.people(), not super().stored(ours), not self.file.exists()]
        if all(gone) and ours.archive.database.name == "sqlite":
            # By another process: closing a file of the database here would drop this one's locks on it.
            assert subprocess.run(["grep", "-rqF", self.word, ours.custode.settings.data]).returncode == 1
        return sum(gone)


class Rebuild(Work):
    """It adds nothing. What counts is that all else is still found."""

    whole = 0

    def __init__(self, ours, number):
        super().__init__(ours, number)
        self.settings, self.process = ours.custode.settings, None

    def send(self, client):
        self.process = Process(self.settings, self.settings.data.parent, "rebuild", prepare=in_small_batches)
        if (status := self.process.wait()) == -9:
            raise httpx2.ReadError("killed")
        assert status == 0, self.process.log

    def interrupt(self):
        until(lambda: self.process).signal(signal.SIGKILL)


def in_small_batches():
    """So that small pieces of work still take several transactions."""
    sheet_imports.ROWS_AT_A_TIME, log.BATCH = 10, 50
