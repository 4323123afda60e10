"""The first start on a data folder of release 0.1.0."""

import os
import re
import shutil
from pathlib import Path

import httpx2

from api.pages import upgrade_notice
from api.settings import Settings
from archive.storage import log
from projections.engine.batches import Batches
from tests.processes import Server, until

RELEASED = Path(__file__).parents[2] / "formats" / "1" / "data"


def stand_still_midway():
    upgrade_notice.PATIENCE_SECONDS, log.BATCH, apply = 0, 20, Batches.apply

    def held(self, generation, after, batch):
        until(lambda: not after or Path(os.environ["CUSTODE_DATA"], "go on").exists())
        apply(self, generation, after, batch)

    Batches.apply = held


def test_an_upgrade_says_how_far_it_is_and_then_serves(tmp_path):
    settings = Settings(data=shutil.copytree(RELEASED, tmp_path / "data"))
    with Server(settings, tmp_path, "--no-jobs", prepare=stand_still_midway) as server:
        address = until(lambda: re.search(r"(http://\S+)/ shows how far", server.log))[1]
        with httpx2.Client(base_url=address, trust_env=False, verify=False, timeout=60) as client:
            percent = until(lambda: re.search(r"([1-9]\d?)% is done", client.get("/healthz").json()["detail"]))[1]
            page = client.get("/register?q=segreto", headers={"Accept": "text/html"})
            move = client.post("/api/v1/games", json={"game": "ocanto"})

            assert (page.status_code, page.headers["server"][:7]) == (503, "Custode")
            assert f'value="{percent}"' in page.text
            assert "Custode sta preparando l’archivio" in page.text
            assert (move.status_code, move.headers["retry-after"], move.json()["code"]) == (503, "2", "unavailable")

            (settings.data / "go on").touch()
            assert server.address == address
            assert client.get("/healthz").json() == {"status": "ok"}
            assert "segreto" not in server.log
