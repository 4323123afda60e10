from tests.archive.recordings.described import interview, narrator
from tests.jobs import without_children
from tests.postgres import on_sqlite

OHMS = b"""<ROOT><record><index><point><time>0</time><title>Il forno</title></point>
<point><time>2</time><title>Il pane</title></point>
<point><time>9</time><title>Oltre</title></point></index></record></ROOT>"""


@on_sqlite
def test_an_index_comes_from_a_file_is_added_to_once_and_goes_out_again(ours, browser, client):
    with without_children():
        recording = interview(ours, speakers=[narrator(ours, "Rosa")])
    url, member, offer = f"/api/v1/recordings/{recording}", browser(headers=ours.bearer("member")), "exports/ohms?"
    assert offer not in member.get(f"/exports?recording={recording}").text

    upload = member.post("/api/v1/uploads", json={"size": len(OHMS)}).json()["id"]
    member.patch(f"/api/v1/uploads/{upload}", content=OHMS, headers={"Upload-Offset": "0"})
    assert "Chapters in all: 3" in member.get(f"/curate/recordings/{recording}/transcript/{upload}?lang=en").text
    (late,) = member.post(f"/api/v1/uploads/{upload}/transcript", json={"recording": recording}).json()["warnings"]
    assert "starts after the recording's end" in late
    assert "only an archivist may replace" in member.put(f"{url}/transcript", content=OHMS).json()["warnings"][0]
    for _again in range(2):
        added = member.post(f"{url}/chapters", json={"start": 3, "title": "Poi"}, headers={"Idempotency-Key": "k"})
        assert (added.status_code, added.json()["chapter"]) == (201, 3)

    chapters = client.get(url).json()["chapters"]
    assert [(each["start"], each["end"]) for each in chapters] == [(0, 2), (2, 3), (3, 4)]
    assert member.put(f"{url}/chapters/2", json={"start": 2, "title": "Altro", "seen": 1}).status_code == 412
    assert "Il pane" in client.get(f"/curate/erase/{chapters[1]['reference']}").text
    assert offer in member.get(f"/exports?recording={recording}").text
