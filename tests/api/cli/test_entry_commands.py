from pathlib import Path

import pytest

from api.settings import Settings
from tests.association import EXAMPLES
from tests.command import Command
from tests.media import make_media

SAMPLES = Path(__file__).parents[4] / "shared" / "samples"
needs_samples = pytest.mark.skipif(
    not SAMPLES.is_dir(), reason="other people's sample files are not beside the project"
)


@pytest.fixture
def local(tmp_path):
    return Command(Settings(data=tmp_path / "data"))


@needs_samples
def test_real_spreadsheets_import_once_and_are_searched(custode):
    people, inns = (
        SAMPLES / "registers" / f"trentino_{name}.csv" for name in ("personaggi_storici", "osterie_tipiche")
    )

    lines = custode.lines("import", people, inns, inns)

    assert [(line["added"], line.get("duplicate")) for line in lines] == [(463, None), (48, None), (0, True)]
    assert custode.json("search", "faggio", "--where", "place=andalo")["items"][0]["title"] == "AL FAGGIO"


@needs_samples
def test_a_real_transcript_is_attached_and_its_passages_are_found(local, tmp_path):
    (tmp_path / "audio").write_bytes(make_media("mp3"))
    entry = local.json("entry", "add", "Una scadenza")["id"]
    transcript = SAMPLES / "transcripts" / "ableplayer_deadline_captions_it.vtt"

    added = local.json("recording", "add", tmp_path / "audio", "--entry", entry, "--transcript", transcript)

    (hit,) = local.json("search", "concludermi")["items"]
    assert (added["cues"], hit["second"], hit["speakers"]) == (18, 14.14, ["Progetto"])
    assert (
        "Progetto: Pensi di concludermi?"
        in local.run("recording", "show", added["id"], "--out", tmp_path / "copy").stdout
    )
    assert (tmp_path / "copy").read_bytes() == (tmp_path / "audio").read_bytes()


def test_a_dry_run_previews_the_mapping_and_a_refusal_names_the_row(local, tmp_path):
    (good := tmp_path / "schede.csv").write_text("Cosa;Dove;Note\nIl forno;Città;vecchio\n", "cp1252")
    (bad := tmp_path / "rotte").write_text("titolo;luogo\nUno;Qui\n;Là\n", "utf-8")

    preview = local.run("import", good, "--dry-run", "--map", "title=Cosa", "--map", "place=dove").stdout
    (refused,) = local.lines("import", bad, status=1)

    assert ("would add 1 entry" in preview, "← Dove, as in “Città”" in preview, "← Note" in preview) == (True,) * 3
    assert "ow 3" in refused["error"]
    assert local.json("search")["total"] == 0
    assert "FIELD=COLUMN" in local.run("import", good, "--map", "title", status=2).stderr


def test_an_import_is_withdrawn_in_one_step(local, tmp_path):
    (sheet := tmp_path / "schede.csv").write_text("titolo\nUno\nDue\n")
    batch = local.json("import", sheet)["batch"]

    assert "2 entries, withdrawn  schede.csv" in local.run("imports", "--withdraw", batch).stdout
    assert (local.json("search")["total"], local.json("import", sheet)["added"]) == (0, 2)


def test_an_archivist_keeps_the_catalogue(local):
    entry = local.json(
        "entry", "add", "Un picciriddu beddu", "--set", "tags=a; b", "--extra", "Scheda=4", "--keeper", "Rosa"
    )["id"]
    twin = local.json("entry", "add", "Doppione")["id"]
    game = local.json("import", EXAMPLES / "ocanto-first.json")["id"]

    local.run("alias", "beddu", "bello")
    shown = local.run("entry", "correct", entry, "--set", "period=fine Ottocento", "--set", "tags=").stdout
    local.run("entry", "merge", entry, twin)
    local.run("telling", "words", game, 6, "Si diceva sbrisolino.")
    promoted = local.json("telling", "promote", game, 6, "Lo sbrisolino")

    assert ("years: 1870–1899" in shown, "Scheda: 4" in shown, "tags" in shown) == (True, True, False)
    assert "Un picciriddu *beddu*" in local.run("search", "bello", "-hxyz", "--counts").stdout
    assert "so this is a search for picciriddu" in local.run("search", "picirriddu").stdout
    assert promoted["text"] == "Si diceva sbrisolino."
    assert "no option or filter --limti" in local.run("search", "--limti", "3", status=2).stderr


def test_the_catalogue_is_kept_over_http(client):
    report = client.post(
        "/api/v1/imports", params={"map": "text=Nota"}, content="titolo;Nota\nUno;beddu\nDue;x\n"
    ).json()
    second, first = (f"/api/v1/register/{hit['id']}" for hit in client.get("/api/v1/register").json()["items"])

    client.post("/api/v1/aliases", json={"words": ["beddu", "bello"]})
    corrected = client.patch(first, json={"period": "1920-25"}).json()
    client.put(f"{second}/withdrawal")

    found = client.get("/api/v1/register", params={"q": "bello", "decade": 1920, "counts": True}).json()
    assert (report["added"], corrected["years"], found["facets"]["decade"][0]["count"]) == (2, [1920, 1925], 1)
    assert client.delete(f"{second}/withdrawal").status_code == 204
    assert client.post(f"{first}/merge", json={"entries": [second[-36:]]}).status_code == 204
    client.put(f"/api/v1/imports/{report['batch']}/withdrawal")
    assert client.get("/api/v1/register").json()["total"] == 0
