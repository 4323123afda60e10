import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from archive.recordings import speakers
from domain.media.types import PICKER_ENDINGS
from tests.api.planted_scene import uploaded
from tests.association import ocanto_record
from tests.media import make_media, make_pdf, make_photograph, make_tagged_photograph

SCAN, OTHER_SCAN = make_photograph("png", 100), make_photograph("png", 200)
SQLITE = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


@pytest.fixture
def member(ours, browser):
    return browser(headers=ours.bearer("member"))


def drop(client, name, content=SCAN, **more):
    return client.post("/api/v1/inbox", json={"upload": uploaded(client, content), "file_name": name} | more)


def dropped(client, *names):
    return [drop(client, name, make_photograph("png", 50 + n)).json()["id"] for n, name in enumerate(names)]


def listed(client, *fields):
    return [tuple(each[name] for name in fields) for each in client.get("/api/v1/inbox").json()["items"]]


def sort(client, recordings, headers=None, **given):
    return client.post("/api/v1/inbox/sorting", json={"recordings": recordings} | given, headers=headers)


def stored(client, recording, *fields):
    found = client.get(f"/api/v1/recordings/{recording}").json()
    return tuple(found[name] for name in fields)


def test_files_stand_alone_within_the_association_and_each_member_has_their_own_list(ours, client, member, browser):
    first = drop(member, "foto 10.png").json()["id"]
    twin = drop(member, "foto 9.png").json()
    drop(member, "<b>nonna.ogg", make_media("ogg"))
    drop(client, "lettera.pdf", make_pdf("Cara Rosa"), level="archivists")
    refused = drop(member, "note.txt", b"Non sono un suono.")

    assert (refused.status_code, "foto 10.png" in twin["warnings"][0]) == (422, True)
    assert listed(member, "file_name", "sort", "level", "twins") == [
        ("<b>nonna.ogg", "audio", "members", []),
        ("foto 9.png", "photograph", "members", [{"id": first, "name": "foto 10.png"}]),
        ("foto 10.png", "photograph", "members", [{"id": twin["id"], "name": "foto 9.png"}]),
    ]
    assert listed(client, "file_name", "level")[3:] == [("lettera.pdf", "archivists")]
    assert "&lt;b&gt;nonna" in member.get("/curate/inbox").text
    assert [
        drop(each, "x", level=level).status_code for each, level in ((client, "public"), (member, "archivists"))
    ] == [422, 403]
    assert browser().get(f"/api/v1/recordings/{first}").status_code == 404
    assert len(ours.sql("SELECT * FROM inbox")) == 4

    client.post(f"/api/v1/register/{twin['id']}/erasure")
    assert listed(member, "file_name", "twins")[1:] == [("foto 10.png", [])]
    assert member.get(f"/api/v1/recordings/{first}/media").content == SCAN


def test_a_file_is_added_once_stays_sorted_and_once_erased_is_new_again(ours, client):
    arrival = {"upload": uploaded(client, SCAN), "file_name": "a.png"}
    with ThreadPoolExecutor(2) as both:
        answers = list(both.map(lambda _: client.post("/api/v1/inbox", json=arrival), range(2)))
    assert ([each.status_code for each in answers], listed(client, "id")) == ([201, 201], [(arrival["upload"],)])

    sort(client, [arrival["upload"]], done=True)
    assert (client.post("/api/v1/inbox", json=arrival).status_code, listed(client, "id")) == (201, [])

    waiting = drop(client, "b.png", OTHER_SCAN).json()["id"]
    for each in (arrival["upload"], waiting):
        assert client.post(f"/api/v1/register/{each}/erasure").status_code == 200
    assert (client.post("/api/v1/inbox", json=arrival).status_code, listed(client, "id")) == (404, [])


def test_passes_add_up_a_new_name_is_one_person_and_one_refusal_stops_no_other(ours, client, member):
    a, b, c = dropped(member, "a", "b", "c")
    (not_theirs,), entry = dropped(client, "d"), ours.enter("La sagra")

    first = sort(member, [not_theirs, a, b], speakers=["Rosa Neri"], place="Cles", date="").json()
    client.put(f"/api/v1/recordings/{c}/level", json={"level": "researchers"})
    second = sort(member, [a, c, b], speakers=["Ugo"], entry=entry, date="1975", place=" ", done=True).json()

    assert [[each["ok"] for each in report["outcomes"]] for report in (first, second)] == [
        [False, True, True],
        [True, False, True],
    ]
    assert "archivist" in second["outcomes"][1]["message"]
    assert {name: len(ids) for name, ids in ours.people().items()} == {"Rosa Neri": 1, "Ugo": 1}
    for each in (a, b):
        assert stored(client, each, "speakers", "place", "date", "entry") == (
            ["Rosa Neri", "Ugo"],
            "Cles",
            "1975",
            entry,
        )
    assert listed(client, "id", "speakers", "place", "date") == [(c, [], None, None), (not_theirs, [], None, None)]
    assert [sort(member, [c], **each).status_code for each in ({"level": "public"}, {"nobody": True})] == [403, 403]


@SQLITE
def test_the_question_about_uncovered_voices_comes_once_and_before_anything_is_stored(ours, client, browser):
    a, b, c, d = files = dropped(client, *"abcd")
    sort(client, [a], speakers=["Rosa Neri"])
    size, page = ours.archive.log.size(), {"Content-Language": "en", "Custode-Ask": "first"}

    question = sort(client, files, page, level="public", place="Cles", done=True).json()

    assert (question["code"], "in 3 " in question["message"], ours.archive.log.size()) == ("question", True, size)
    assert sort(client, [a, b], page, level="public", nobody=True).json()["warnings"] == []
    last = sort(client, [c, d], level="public").json()
    assert ("no consent covers them" in last["warnings"][0], last["outcomes"][0]["message"]) == (True, None)
    assert [browser().get(f"/api/v1/recordings/{each}").status_code for each in files] == [404, 200, 200, 200]


@SQLITE
def test_each_files_own_date_is_offered_and_stored_only_when_asked(client, member):
    taken = ("2019:05:12 10:00:00", "2021:08:01 23:59:00")
    may, august = (
        drop(client, f"{n}.jpg", make_tagged_photograph("jpeg", taken=each)).json()["id"]
        for n, each in enumerate(taken)
    )
    files = [may, august, drop(client, "scan.png").json()["id"]]

    offered = [
        each.get("/api/v1/inbox/dates", params={"recording": files}).json()["dates"] for each in (client, member)
    ]
    sort(client, files, place="Cles")

    assert offered == [{may: "2019-05-12", august: "2021-08-01"}, {}]
    assert listed(client, "date") == [(None,)] * 3
    sort(client, files, own_dates=True, date="anni '50")
    assert listed(client, "date") == [("2019-05-12",), ("2021-08-01",), ("anni '50",)]


@SQLITE
def test_every_picker_of_media_lists_endings(ours, client):
    game, entry = ours.add(ocanto_record()), ours.enter("Canto")

    for path in ("/curate/inbox", f"/games/{game}/table", f"/curate/games/{game}", f"/curate/entries/{entry}"):
        pickers = [set(each.split(",")) for each in re.findall(r'accept="(.*?)"', client.get(path).text)]
        assert pickers, path
        assert all({".m4a", ".amr", ".mov"} <= each <= set(PICKER_ENDINGS.split(",")) for each in pickers), path


@SQLITE
def test_a_placeholder_makes_no_person_and_keeps_every_file_within_the_association(ours, client, browser):
    files = dropped(client, "a", "b")
    assert sort(client, files, date={"withheld": True}).status_code == 422
    assert sort(client, files, entry=files[0], speakers=["Ugo"]).status_code == 404

    report = sort(client, files, speakers=["anonimo", "Ugo"], level="public").json()
    ours.consent("Ugo", "public", voice="public")

    assert (list(report["newcomers"].values()), list(ours.people())) == (["Ugo"], ["Ugo"])
    assert [browser().get(f"/api/v1/recordings/{each}/media").status_code for each in files] == [404, 404]


@SQLITE
def test_naming_people_does_not_search_the_log_for_each_file(client, monkeypatch):
    files, searched = dropped(client, "a.png", "b.png"), []
    monkeypatch.setattr(speakers, "tellers_in", lambda archive, recording: searched.append(recording) or [])

    for name in ("Rosa", "Ugo"):
        sort(client, files, speakers=[name])

    assert ([stored(client, each, "speakers") for each in files], searched) == ([(["Rosa", "Ugo"],)] * 2, [])
