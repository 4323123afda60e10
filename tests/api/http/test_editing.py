"""A member who is given a recording, from the archivist's gift to its taking back."""

from fastapi.testclient import TestClient

from archive.accounts.tokens_and_links import Keys
from archive.state.items import find_recording
from domain.privacy.levels import OPERATOR
from tests.application import application
from tests.command import Command
from tests.curator import cues, sound
from tests.editing import Page, member
from tests.postgres import on_sqlite


def client_of(ours, viewer):
    token = Keys(ours.archive, OPERATOR).token(account=viewer.account).token
    return TestClient(application(ours.custode), headers={"Authorization": f"Bearer {token}"})


def test_a_member_edits_the_recording_that_they_were_given_for_as_long_as_it_is_theirs(ours):
    given, other = (ours.attach(sound(), cues(text, "<v Anna>poi"), speakers=["Bruno"]) for text in ("uno", "due"))
    marta, curator = (client_of(ours, member(ours.archive, *each)) for each in [["marta"], ["ada", "archivist"]])
    url, page = f"/api/v1/recordings/{given}", Page(ours.archive, given)
    body = page.body(page.change(0, text="primo"), page.new("terzo", 2000, 3000))
    assert marta.post(f"{url}/edits", json=body).status_code == 403

    assert curator.post(f"{url}/transcribers", json={"account": "Marta"}).json() == {"warnings": []}

    assert [each["recording"] for each in marta.get("/api/v1/assignments").json()["items"]] == [given]
    assert f"/recordings/{given}/edit" in marta.get("/curate/assignments").text
    saved = marta.post(f"{url}/edits", json=body).json()
    assert (saved["keys"], saved["revs"]) == ({"terzo": 2}, {"0": 2, "2": 2})
    assert [(each["text"], each["after"]) for each in marta.get(f"{url}/editing").json()["cues"]] == [
        ("primo", None),
        ("poi", 0),
        ("terzo", 1),
    ]
    assert marta.get(f"{url}/editing", params={"since": saved["version"]}).json()["cues"] == []
    assert marta.get(f"/api/v1/recordings/{other}/editing").status_code == 403

    clash = curator.post(f"{url}/edits", json=page.body(page.change(0, text="altro")))
    assert (clash.status_code, clash.json()["code"]) == (409, "clash")
    assert [(each["key"], each["reason"]) for each in clash.json()["clashes"]] == [(0, "changed")]
    late = marta.post(f"{url}/edits", json=page.body(page.change(1, end_ms=9000)))
    assert (late.status_code, late.json()["fields"][0]["path"]) == (422, ["cues", 0, "end_ms"])

    assert curator.delete(f"{url}/transcribers/marta").status_code == 204
    assert marta.post(f"{url}/edits", json=page.body(page.change(1, text="dopo"))).status_code == 403
    assert marta.get("/api/v1/assignments").json()["total"] == 0


@on_sqlite
def test_a_member_who_begins_a_transcript_may_go_on_with_it_and_no_other_member_may(ours):
    recording = ours.attach(sound(), speakers=["Anna"])
    page, ugo = Page(ours.archive, recording, member(ours.archive)), client_of(ours, member(ours.archive, "ugo"))

    page.save(page.new("prima", 0, 1000))
    page.save(page.new("poi", 1000, 2000))

    assert client_of(ours, page.viewer).get("/api/v1/assignments").json()["items"][0]["cues"] == 2
    assert ugo.get("/api/v1/assignments").json()["total"] == 0
    assert "ask an archivist to give it" in ugo.get(f"/api/v1/recordings/{recording}/editing").json()["detail"]


@on_sqlite
def test_giving_a_recording_opens_nothing_and_says_so(ours):
    recording = ours.attach(sound(), cues("<v Anna>segreto"), file_name="nomedelnastro")
    marta, curator = (client_of(ours, member(ours.archive, *each)) for each in [["marta"], ["ada", "archivist"]])
    url = f"/api/v1/recordings/{recording}"
    member(ours.archive, "studiosa", "researcher")

    def give(account="marta"):
        return curator.post(f"{url}/transcribers", json={"account": account}).json()

    ours.consent("Anna", "archivists", voice="members")
    assert "can neither read nor change 1 cue" in give()["warnings"][0]
    assert "Only a member can transcribe" in give("studiosa")["detail"]
    ours.consent("Anna", "archivists")

    assert "could not hear this recording" in give()["detail"]
    assert "you may not hear it at present" in marta.get(f"{url}/editing").json()["detail"]
    for address in ("/api/v1/assignments", "/curate/assignments"):
        assert "nomedelnastro" not in marta.get(address).text
        assert "nomedelnastro" in curator.get(address).text


@on_sqlite
def test_the_command_line_gives_a_recording_and_every_way_of_correcting_can_hide_the_old_words(ours, tmp_path):
    recording, custode = ours.attach(sound(), cues("uno")), Command(ours.custode.settings)
    marta, curator = member(ours.archive), client_of(ours, member(ours.archive, "ada", "archivist"))
    url, file = f"/api/v1/recordings/{recording}", tmp_path / "tre.vtt"
    file.write_text(cues("tre"))

    custode.run("recording", "assign", recording, "marta")
    assert [each["username"] for each in custode.lines("recording", "assignments")] == ["marta"]
    custode.run("recording", "unassign", recording, "marta")
    for correct in (
        lambda: custode.run("recording", "correct", recording, 1, "due", "--hide-earlier"),
        lambda: custode.run("recording", "transcript", recording, file, "--hide-earlier"),
        lambda: curator.put(f"{url}/cues/1", json={"text": "quattro", "hide_earlier": True}),
        lambda: curator.put(f"{url}/transcript?hide_earlier=true", content=cues("cinque")),
    ):
        (old,) = find_recording(ours.archive.log, recording).recording.cues
        assert ours.archive.gate(marta).read(old.text)
        correct()
        assert not ours.archive.gate(marta).read(old.text)
    assert not find_recording(ours.archive.log, recording).recording.transcribers
