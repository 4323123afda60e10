"""Each kind of copy, from the real route to a visitor's browser."""

from pathlib import Path
from queue import SimpleQueue

import pytest
from fastapi.concurrency import run_in_threadpool
from starlette.applications import Starlette
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route

from tests.application import application
from tests.archive.transcoding.samples import LOUD, film, record, samples_of, saved, sound
from tests.association import ocanto_record
from tests.browser import firefox, site
from tests.jobs import run_jobs
from tests.media import make_pdf, make_tagged_photograph

SEEKS = [2.45, 0.55, 1.55]


class Player:
    """A page beside the application, since a copy is served to no other origin."""

    def __init__(self, ours, folder):
        self._ours, self._folder = ours, folder
        self.results = SimpleQueue()

        def recording(tag, *made, toned=True):
            return {"id": self._add(record(folder, *made).read_bytes()), "tag": tag, "seeks": SEEKS, "toned": toned}

        self.listed = {
            "dictaphone": recording("audio", "wav", sound("adpcm_ima_wav", 8000)),
            "lossless": recording("audio", "ipod", sound("alac", 96_000, "stereo")),
            "portrait": recording("video", "mov", film(turn=(-90, False)), sound("aac", 16_000)),
            "mute": recording("video", "matroska", film("ffv1", [0, 0.5, 1.5, 2.4, 2.9]), toned=False),
            "tiff": {"id": self._add(make_tagged_photograph("tiff", orientation=6)), "tag": "img"},
            "heic": {"id": self._add(make_tagged_photograph("heic", orientation=6)), "tag": "img"},
            "pdf": {"id": self._add(make_pdf("Il forno")), "tag": "img", "part": "small"},
        }
        self.listed["poster"] = {"id": self.listed["portrait"]["id"], "tag": "img", "part": "medium"}
        assert run_jobs(ours.archive) == {"done": 7}

    def _add(self, content):
        return self._ours.attach(content, speakers=[self._ours.person("Anna")], level="public")

    def beside(self, custode):
        page = '<!doctype html><body><script type="module" src="/playing/script"></script>'
        return Starlette(
            routes=[
                Route("/playing", HTMLResponse(page)),
                Route("/playing/script", FileResponse(Path(__file__).with_name("playing.js"))),
                Route("/playing/list", JSONResponse(self.listed)),
                Route("/playing/take", self._take, methods=["POST"]),
                Route("/playing/results", self._report, methods=["POST"]),
                Mount("", application(custode)),
            ]
        )

    async def _take(self, request):
        content = await request.body()
        identifier = await run_in_threadpool(self._add, content)
        await run_in_threadpool(run_jobs, self._ours.archive)
        rate, samples = samples_of(saved(self._folder, content))
        return JSONResponse({"id": identifier, "seconds": samples.shape[1] / rate})

    async def _report(self, request):
        self.results.put(await request.json())
        return Response()


@pytest.fixture
def player(ours, tmp_path, monkeypatch):
    ours.add(ocanto_record())
    ours.consent("Anna", "public")
    player = Player(ours, tmp_path)
    monkeypatch.setattr(site, "application", player.beside)
    with site.serving(ours.custode) as address:
        player.address = f"{address}/playing"
        yield player


def assert_all_played(results):
    assert "error" not in results, results
    for name in ("dictaphone", "lossless", "portrait", "mute"):
        seen = results[name]
        assert seen["duration"] == seen["seekable"] == pytest.approx(3, abs=0.07), name
        assert seen["landed"] == pytest.approx(SEEKS, abs=0.001), name
        assert seen["played"] == pytest.approx([seen["duration"] - 0.3, seen["duration"]], abs=0.03), name
    for name in ("dictaphone", "lossless", "portrait"):
        assert results[name]["loud"] == pytest.approx(LOUD, abs=0.005), name
    for name in ("portrait", "mute"):
        assert [(grey - 40) / 60 for grey in results[name]["greys"]] == pytest.approx([2.4, 0.5, 1.5], abs=0.06), name
    assert [results[name]["size"] for name in ("portrait", "poster", "tiff", "heic")] == [[48, 64]] * 4
    assert results["pdf"] == {"size": [283, 400], "grey": 255}
    take = results["take"]
    # A busy machine leaves gaps in a take, which the copy fills.
    assert take["seekable"] == take["duration"] >= take["recorded"] - 0.03 > 0.5
    assert take["landed"] == pytest.approx([0.5, 0.2], abs=0.001)


def test_chromium_plays_and_seeks_each_kind_of_copy(chromium, player):
    with chromium.new_context(permissions=["microphone"]) as context:
        page = context.new_page()
        with page.expect_response("**/playing/results", timeout=120_000):
            page.goto(player.address)

    assert_all_played(player.results.get_nowait())


@pytest.mark.skipif(firefox.firefox_path() is None, reason="Firefox is not installed")
def test_firefox_plays_and_seeks_each_kind_of_copy(player, tmp_path):
    with firefox.showing(player.address, tmp_path / "profile"):
        results = player.results.get(timeout=120)

    assert_all_played(results)
