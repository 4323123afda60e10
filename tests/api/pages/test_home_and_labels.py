"""The home page with its logo, and QR labels: by way of the API and the command line."""

import io
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import segno
from PIL import Image, PngImagePlugin

from api.pages.labels import trouble_with
from archive.integrity.verify import verify
from archive.recordings.logo import set_logo
from domain.privacy.levels import OPERATOR
from projections.logo import erase_logos
from projections.register.home import logo_file
from tests.api.planted_scene import uploaded
from tests.archive.recordings.described import change
from tests.exchange.backups.test_zip_backup import back_up, restore_into
from tests.jobs import run_jobs, without_children
from tests.media import make_exif, make_media, make_tagged_photograph
from tests.projections.collections.shelf import collect

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


def put_logo(client, content):
    with without_children():
        return client.put("/api/v1/home/logo", json={"upload": uploaded(client, content)})


def test_the_home_page_shows_what_was_chosen_to_those_who_may_see_it(ours, browser, client):
    entry, visitor = ours.enter("Il forno", level="public"), browser()
    first, latest = (ours.attach(make_media("png", pitch=n), entry=entry, level="public") for n in (100, 200))
    voice = ours.attach(make_media("ogg", 0.2), entry=entry, level="public", speakers=["Rosa"])
    ours.consent("Rosa", "public")
    change(ours, latest, title="La pala")
    ids = [collect(ours, entry, title=title, level=level) for title, level in (("A", "public"), ("B", "members"))]
    ids.append(collect(ours, entry, title="C", level="public"))
    chosen = {
        "name": "Val <b>",
        "introduction": "Entrate.",
        "collections": ids,
        "photographs": [latest],
        "voice": voice,
    }

    def seen(by):
        home = by.get("/api/v1/home").json()
        titles = [[each["title"] for each in home[part]] for part in ("collections", "photographs")]
        return *titles, home["voice"] and home["voice"]["sound"]["id"]

    assert browser(headers=ours.bearer("member")).patch("/api/v1/home", json=chosen).status_code == 403
    assert client.patch("/api/v1/home", json=chosen).status_code == 200
    stored = ours.archive.log.size()
    for wrong in ({"voice": first}, {"photographs": [voice]}, {"collections": [entry]}, {"name": None}):
        assert client.patch("/api/v1/home", json={"introduction": "No."} | wrong).status_code in (404, 422), wrong
    assert (client.patch("/api/v1/home", json=chosen).status_code, ours.archive.log.size()) == (200, stored)

    assert (seen(client), seen(visitor)) == ((["A", "B", "C"], ["La pala"], voice), (["A", "C"], ["La pala"], voice))
    run_jobs(ours.archive)
    page = visitor.get("/").text
    assert [each for each in ("Val &lt;b&gt;", "Entrate.", f"{latest}/copy", f"{voice}/copy") if each not in page] == []
    ours.set_level(latest, "members")
    ours.consent("Rosa", "public", voice="members")
    page = visitor.get("/").text
    assert (seen(visitor), latest in page, voice in page) == ((["A", "C"], ["Il forno"], None), False, False)
    cleared = client.patch("/api/v1/home", json=dict.fromkeys(("introduction", "collections", "voice"))).json()
    assert (cleared["name"], cleared["introduction"], seen(client)[0]) == ("Val <b>", None, ["C", "B", "A"])


def test_a_logo_is_only_its_pixels_and_joins_verification_and_backups(ours, browser, client, open_archive, tmp_path):
    tags, saved, visitor = PngImagePlugin.PngInfo(), io.BytesIO(), browser()
    tags.add_text("Comment", "segreto")
    Image.new("RGBA", (1024, 64), (9, 90, 9, 128)).save(saved, "PNG", pnginfo=tags, exif=make_exif(located=True))
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'

    assert (visitor.get("/logo.png").status_code, "/logo.png" in visitor.get("/").text) == (404, False)
    assert [put_logo(client, each).status_code for each in (drawing, make_media("ogg", 0.2))] == [422, 422]
    assert put_logo(client, make_tagged_photograph(located=True, orientation=6)).status_code == 204
    assert Image.open(io.BytesIO(visitor.get("/logo.png").content)).size == (48, 64)
    back_up(ours, older := tmp_path / "older.zip")
    assert [put_logo(client, saved.getvalue() + b"segreto").status_code for _ in range(2)] == [204, 204]

    served = visitor.get("/logo.png")
    logo = Image.open(io.BytesIO(served.content))
    assert (served.headers["content-type"], b"segreto" in served.content) == ("image/png", False)
    assert (logo.size, logo.getpixel((9, 9))[3], logo.info, len(ours.archive.media.stored())) == ((512, 32), 128, {}, 1)
    back_up(ours, path := tmp_path / "backup.zip")
    restore_into(restored := open_archive(), path)
    assert (logo_file(restored.archive).read_bytes(), verify(restored.archive).faults) == (served.content, [])
    logo_file(restored.archive).write_bytes(b"spoilt")
    assert len(verify(restored.archive).faults) == 1
    restore_into(earlier := open_archive(), older)
    assert earlier.archive.media.stored() == set()

    assert client.delete("/api/v1/home/logo").status_code == 204
    assert (visitor.get("/logo.png").status_code, ours.archive.media.stored()) == (404, set())
    assert verify(ours.archive).faults == []


def test_of_two_logos_at_once_one_stays(ours, tmp_path):
    def put(pitch):
        (file := tmp_path / str(pitch)).write_bytes(make_media("png", pitch=pitch))
        erase_logos(ours.custode.projector, OPERATOR, set_logo(ours.archive, OPERATOR, file))

    with without_children(), ThreadPoolExecutor() as threads:
        list(threads.map(put, (100, 200)))

    assert (ours.archive.media.stored(), verify(ours.archive).faults) == ({logo_file(ours.archive).name}, [])


def test_labels_hold_only_what_the_public_may_see_whoever_prints_them(ours, browser, client):
    entry = ours.enter("Il <forno>", level="public", text="Di tutti.", nature="invented")
    closed = [ours.enter("vocedeisoci"), ours.enter("senzaconsenso", level="public", keepers=["Rosa"])]
    own, open_ = (collect(ours, *closed, entry, title=f"raccolta{each}", level=each) for each in ("members", "public"))

    def links(identifier):
        page = client.get(f"/labels/{identifier}").text
        assert [each for each in ("vocedeisoci", "senzaconsenso", "raccoltamembers") if each in page] == []
        found = re.findall(r'class="address">(.*?)<', page)
        assert all(segno.make_qr(each, error="m").svg_inline(omitsize=True, light="white") in page for each in found)
        return found, 'id="unreachable"' in page

    assert links(entry) == links(own) == ([f"http://testserver/register/{entry}"], True)
    assert [links(each) for each in closed] == [([], False)] * 2
    assert [browser().get(f"/labels/{each}").status_code for each in (entry, own, *closed)] == [200, 404, 404, 404]
    page = client.get(f"/labels/{own}?lang=en").text
    assert [each for each in ("Il &lt;forno&gt;", "Fiction", "2 entries are not open") if each not in page] == []
    site = "https://example.org/memoria/"
    browser(headers=ours.bearer("admin")).put("/api/v1/identity", json={"name": "Valle", "site_address": site})
    assert links(open_) == ([f"{site}collections/{open_}/", f"{site}register/{entry}/"], False)


@pytest.mark.usefixtures("new_settings")
def test_an_address_that_a_visitor_cannot_reach_is_told():
    here = ("localhost:8000", "127.0.0.1", "[::1]:8000", "0.0.0.0", "a.localhost")
    near = ("192.168.1.5:8000", "10.0.0.2", "172.16.0.9", "100.64.0.1", "[fe80::1]", "sala", "custode.local")

    assert [each for each in here if "this computer" not in trouble_with(f"http://{each}").en] == []
    assert [each for each in near if "own network" not in trouble_with(f"http://{each}").en] == []
    assert [trouble_with(f"https://{each}/") for each in ("example.org", "local.example.org")] == [None, None]


def test_the_command_line_arranges_the_home_page_and_writes_labels(ours, custode, tmp_path):
    entry, out = ours.enter("Il forno", level="public"), tmp_path / "labels.html"
    chosen = collect(ours, entry, level="public")
    (logo := tmp_path / "logo.png").write_bytes(make_media("png"))

    home = custode.json("home", "--name", "Valle", "--collection", chosen, "--voice", "", "--logo", logo)
    assert (home["name"], home["has_logo"], [each["id"] for each in home["collections"]]) == ("Valle", True, [chosen])
    assert "--url" in custode.run("labels", entry, "--out", out, "--url", "ftp://x", status=1).stderr
    done = custode.run("labels", chosen, "--out", out, "--url", "http://localhost:8000", "--lang", "it")

    assert ("2 labels" in done.stdout, "this computer alone" in done.stderr) == (True, True)
    page = out.read_text("utf-8")
    assert [
        each for each in (f"localhost:8000/register/{entry}", "data:image/png", "Inquadra") if each not in page
    ] == []
