"""Exports as they are asked for: levels, previews, the ledger and citations. Their SQL runs on both databases."""

import json

import pytest

from archive.integrity import verify
from exchange.backups.zip_backup import write_backup
from exchange.exports.formats import FORMATS
from tests.api.planted_scene import NOTED, PLANTED, READABLY, Scene
from tests.association import MEMBER, PUBLIC, ocanto_record, registers, tells
from tests.exports import all_text, unzipped
from tests.media import make_media
from tests.postgres import on_sqlite

EXPORTS = "/api/v1/exports"
IN_NO_BAG = {"Tutoreminore", "Nomesbagliato", "sinonimo", "nomedelfile", "schedatolta", "cartanostra", "parolachiesta"}
IN_NO_BAG |= {"raccoltaaperta", "raccoltasoci", "raccoltavecchia", "premessasoci", "vitavecchia"}


@on_sqlite
def test_no_format_holds_a_planted_secret_even_unzipped(ours, browser):
    scene = Scene(ours, browser)
    scopes = {"record": {"game": scene.ids["games"][-1]}, "ohms": {"recording": scene.ids["recordings"][0]}}
    for viewer, level in (("public", ""), ("researcher", ""), ("admin", "members"), ("archivist", "")):
        seen, client = {}, scene.clients[viewer]
        for format in FORMATS:
            response = client.get(f"{EXPORTS}/{format}", params={"as": level, **scopes.get(format, {})})
            assert response.status_code == 200, (viewer, format)
            shown = f"{response.headers} {all_text(response.content)}".lower()
            seen[format] = {secret for secret in PLANTED if secret.lower() in shown}

        allowed = {secret for secret, who in READABLY.items() if ("member" if level else viewer) in who}
        # Exports keep a recording's earlier wordings for archivists.
        allowed -= set() if viewer == "archivist" else {"nastrovecchio", "branocorretto", "branoattribuito"}
        assert {format: secrets - allowed for format, secrets in seen.items() if secrets - allowed} == {}
        assert seen["bag"] >= allowed - IN_NO_BAG
        assert seen["events"] >= allowed - IN_NO_BAG - {"OggS", "Apertina", *NOTED}


@pytest.fixture
def game(ours):
    moves = [registers("Il forno"), registers("Il pozzo", "Bruno"), *tells("Il forno scaldava"), *tells("No", "Bruno")]
    game = ours.add(ocanto_record(*moves, title="La veglia", played_on="2025-08-10", place="Alpe"), level="public")
    ours.consent("Anna", "public", named=True)
    return game


def test_a_preview_counts_only_what_its_asker_may_know_of(ours, browser, game):
    public = ours.attach(make_media("png"), entry=ours.search("forno", kind="entry")[0]["id"], level="public")
    closed = ours.add(ocanto_record(registers("Il forno chiuso")))
    ours.add(ocanto_record(registers("Il forno segreto"), title="x"), level="archivists")
    hidden = ours.attach(make_media("png", pitch=9), entry=ours.search("forno", PUBLIC, "entry")[0]["id"])
    visitor, member = browser(), browser(headers=ours.bearer("member"))

    def counts(client, **asked):
        preview = client.get(EXPORTS, params=asked).json()
        parts = (preview[each] for each in ("included", "withheld", "left_out"))
        return [{kind: count for kind, count in part.items() if count} for part in parts]

    whole = {"games": 1, "entries": 1, "tellings": 1, "recordings": 1, "people": 2}
    gaps = {"entries": 1, "tellings": 1, "names": 1}
    assert counts(visitor) == counts(visitor, game=game) == [whole, gaps, {}]
    more = {"games": 1, "entries": 2, "tellings": 1, "recordings": 1, "people": 2}
    assert counts(member, **{"as": "public"}) == counts(member, level="public") == [whole, gaps, more]
    assert counts(visitor, q="forno", kind="telling") == [{"games": 1, "tellings": 1, "people": 1}, {}, {}]
    assert counts(visitor, q="pozzo") == counts(visitor, q="nulla") == [{}, {}, {}]
    assert counts(visitor, recording=public)[0]["recordings"] == 1
    assert hidden not in all_text(visitor.get(f"{EXPORTS}/bag").content) + visitor.get(f"{EXPORTS}/events").text
    for path in (EXPORTS, f"{EXPORTS}/csv"):
        asked = [{"game": closed}, {"recording": hidden}, {"as": "researchers"}, {"as": "all"}]
        assert [visitor.get(path, params=each).status_code for each in asked] == [404, 404, 401, 422]
        assert member.get(path, params={"as": "archivists"}).status_code == 403


def test_the_ledger_says_whom_to_tell_and_changes_no_seal(ours, browser, client, game):
    anna, bruno, sealed = ours.person("Anna"), ours.person("Bruno"), verify.seal(ours.archive)
    researcher = browser(headers=ours.bearer("researcher"))
    browser().get(f"{EXPORTS}/csv")
    bag = researcher.get(f"{EXPORTS}/bag", params={"game": game})
    client.get(f"{EXPORTS}/docx", params={"q": "pozzo", "as": "members"})
    researcher.get(f"/api/v1/games/{game}/record")

    def exports(path):
        return [(each["format"], each["level"], each["held"]) for each in client.get(path).json()["exports"]]

    assert bag.headers["custode-seal"] == str(sealed) == str(verify.seal(ours.archive))
    assert exports(f"/api/v1/people/{anna}") == [
        (each, "researchers", ["name", "words", "moves"]) for each in ("bag", "record")
    ]
    assert exports(f"/api/v1/people/{bruno}/erasure")[:2] == [
        ("bag", "researchers", ["moves"]),
        ("docx", "members", ["name", "words"]),
    ]
    (line, _), account = ours.erasure(anna).carry_out().exports, researcher.get("/api/v1/session").json()["account"]
    assert (line.made_by, line.username, line.subject) == (account["id"], account["username"], game)
    assert "le tue parole" in client.get(f"/api/v1/people/{bruno}/export?format=html").text.rpartition("<h2>")[2]


@on_sqlite
def test_the_command_exports_a_search_and_a_restored_archive_still_says_whom_to_tell(
    ours, custode, game, new_settings, tmp_path
):
    options = ["--as", "public", "--search", "forno", "--kind", "entry", "--out", tmp_path / "t.zip"]

    printed = custode.json("export", "csv", *options)

    assert (printed["level"], printed["included"]["entries"], printed["included"]["tellings"]) == ("public", 1, 0)
    assert b"Il forno;" in unzipped((tmp_path / "t.zip").read_bytes())["entries.csv"]
    write_backup(ours.archive, tmp_path / "backup.zip", lambda rows: None)
    restored = type(custode)(new_settings())
    restored.run("restore", tmp_path / "backup.zip")
    withdrawal = restored.run("person", "consent", ours.person("Anna"), "--words", "members", "--voice", "members")
    assert "csv of a search, for public, by operator: name, words" in withdrawal.stdout


@on_sqlite
def test_the_events_hold_entries_made_outside_a_game_and_recordings_as_far_as_the_level_allows(ours):
    entry = ours.enter("Il lavatoio", level="public")
    ours.enter("Dei soci")
    recording = ours.attach(make_media("png"), entry=entry, level="public")

    assert {line["event"]["stream"] for line in ours.events(None, PUBLIC)} == {
        f"entry-{entry}",
        f"recording-{recording}",
    }
    assert "Dei soci" in json.dumps(ours.events(None, MEMBER))


@on_sqlite
def test_an_entry_a_telling_and_a_game_each_show_a_ready_citation(ours, browser, client, game):
    client.put("/api/v1/identity", json={"name": "Pro Loco"}, headers=ours.bearer("admin"))
    entry, telling = (ours.search("forno", kind=kind)[0] for kind in ("entry", "telling"))
    fable, visitor = ours.enter("La volpe", nature="invented", level="public"), browser()
    pseudonym = ours.games(PUBLIC)[0]["players"][1][-6:]

    def cited(path):
        citation = visitor.get(f"/api/v1{path}").json()["citation"]
        assert citation.pop("address") == f"http://testserver{path}"
        return {
            language: text.removesuffix(f". Pro Loco. http://testserver{path}") for language, text in citation.items()
        }

    assert cited(f"/register/{entry['id']}") == {
        "it": "Anna, «Il forno», voce del Registro, Il Gioco dell’OCAnto, mossa 1, Alpe, 10 agosto 2025",
        "en": "Anna, “Il forno”, entry in the Register, Il Gioco dell’OCAnto, move 1, Alpe, 10 August 2025",
    }
    assert cited(f"/register/{telling['id']}")["en"].startswith(f"Anna, telling in answer to “{telling['title']}”, Il")
    assert cited(f"/games/{game}")["it"].startswith(f"Anna e Voce {pseudonym}, «La veglia», serata di gioco, Il")
    assert cited(f"/register/{fable}")["it"].startswith("«La volpe», voce del Registro [storia inventata], ")
    assert ours.item(fable).citation.en.endswith(f"urn:uuid:{fable} (/register/{fable})")
    exported = all_text(visitor.get(f"{EXPORTS}/csv").content)
    assert all(cited(path)["en"] in exported for path in (f"/games/{game}", f"/register/{telling['id']}"))
