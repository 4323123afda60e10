import io
import shutil

import av
import numpy
from PIL import Image

from archive.jobs.ledger import Ledger
from archive.recordings.stretches import close_stretch
from domain.privacy.levels import OPERATOR
from tests.jobs import run_jobs, working
from tests.media import make_media, make_tagged_photograph
from tests.postgres import on_sqlite
from tests.processes import until

SONG = make_media("wav", seconds=3)


def public(ours, content):
    recording = ours.attach(content, entry=ours.enter("Canto", level="public"), level="public", speakers=["Rosa"])
    ours.consent(ours.people()["Rosa"][-1], "public")
    return recording


def seconds_that_sound(content):
    """Each but for its edges, which a lossy copy blurs."""
    with av.open(io.BytesIO(content)) as container:
        rate = container.streams.audio[0].rate
        samples = numpy.concatenate([frame.to_ndarray()[0] for frame in container.decode(audio=0)])
    middles = (samples[int((second + 0.1) * rate) : int((second + 0.9) * rate)] for second in range(3))
    return [bool(abs(each).max() > 0.001) for each in middles]


def test_a_closed_stretch_is_silent_on_both_routes_and_the_original_is_never_given_instead(ours, browser, client):
    recording, visitor = public(ours, SONG), browser()
    address = f"/api/v1/recordings/{recording}"
    run_jobs(ours.archive)
    before = visitor.get(f"{address}/copy")
    assert (visitor.get(f"{address}/media").content, seconds_that_sound(before.content)) == (SONG, [True] * 3)

    close_stretch(ours.archive, OPERATOR, recording, (1000, 2000), "members")

    for route in ("media", "copy", "copy?part=waveform"):
        early = visitor.get(f"{address}/{route}", headers={"Range": "bytes=0-"})
        assert (early.status_code, early.json()["code"], early.headers["retry-after"]) == (503, "not-ready", "2")
    assert run_jobs(ours.archive) == {"done": 1}
    for route in ("media", "copy"):
        heard = visitor.get(f"{address}/{route}")
        assert seconds_that_sound(heard.content) == [True, False, True]
        assert (heard.headers["custode-file"], heard.headers["cache-control"]) == ("copy", "no-store")
        assert heard.headers["content-disposition"] == f'inline; filename="{recording}.copy.m4a"'
    original = client.get(f"{address}/media")
    assert (original.content, original.headers["custode-file"]) == (SONG, "original")

    def resumed(validator):
        answer = visitor.get(f"{address}/copy", headers={"Range": "bytes=100-", "If-Range": validator})
        return answer.status_code, answer.content

    assert resumed(heard.headers["etag"]) == (206, heard.content[100:])
    assert resumed(before.headers["etag"]) == resumed(heard.headers["last-modified"]) == (200, heard.content)
    ours.consent("Rosa", "members")
    assert visitor.get(f"{address}/copy").status_code == 404


@on_sqlite
def test_an_original_with_a_location_is_for_members_also_on_the_command_line(ours, browser, custode, tmp_path):
    located = make_tagged_photograph(located=True)
    address = f"/api/v1/recordings/{(recording := public(ours, located))}"

    said = custode.run("recording", "show", recording, "--as", "researchers", "--out", tmp_path / "out").stderr

    copy = browser().get(f"{address}/media").content
    assert (dict(Image.open(io.BytesIO(copy)).getexif()), (tmp_path / "out").read_bytes()) == ({}, copy)
    assert "is a copy (image/jpeg)" in said
    assert browser(headers=ours.bearer("member")).get(f"{address}/media").content == located
    parts = [browser().get(f"{address}/copy?part={part}").status_code for part in ("small", "waveform", "../x")]
    assert parts == [200, 404, 422]


@on_sqlite
def test_a_request_waits_for_a_worker_to_make_a_deleted_copy_again(ours, client):
    address = f"/api/v1/recordings/{public(ours, make_media('png'))}/copy"
    run_jobs(ours.archive)

    with working(ours.archive):
        until(Ledger(ours.archive.database).workers)
        shutil.rmtree(ours.archive.media.copies)

        assert Image.open(io.BytesIO(client.get(address).content)).size == (64, 48)


@on_sqlite
def test_a_pdf_is_a_download_in_a_sandbox(ours, client):
    address = f"/api/v1/recordings/{public(ours, make_media('pdf'))}"
    run_jobs(ours.archive)

    for headers in (client.get(f"{address}/{route}").headers for route in ("media", "copy")):
        assert headers["content-disposition"].startswith("attachment")
        assert {"sandbox", "default-src 'none'"} <= set(headers["content-security-policy"].split("; "))


def test_a_damaged_file_fails_alone_and_once_until_an_archivist_retries(ours, client, browser):
    damaged = public(ours, picture := make_media("png"))
    (path,) = map(ours.archive.media.path, ours.archive.media.stored())
    path.write_bytes(picture[:40])
    public(ours, make_media("jpeg"))
    assert client.get("/api/v1/jobs").json()["waiting"] == 2

    assert (run_jobs(ours.archive), run_jobs(ours.archive)) == ({"done": 1, "failed": 1}, {})

    (job,) = client.get("/api/v1/jobs").json()["items"]
    assert (job["recording"], job["state"], "damaged" in job["cause"]) == (damaged, "failed", True)
    assert client.get(f"/api/v1/recordings/{damaged}/copy").json()["code"] == "copy-failed"
    assert browser(headers=ours.bearer("member")).get("/api/v1/jobs").status_code == 404
    path.write_bytes(picture)
    retries = [client.post(f"/api/v1/jobs/{each}/retries").status_code for each in (job["id"], job["id"], "%00")]
    assert (retries, run_jobs(ours.archive)) == ([204, 404, 404], {"done": 1})
