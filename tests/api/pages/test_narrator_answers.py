"""What archivists do about a narrator's requests and closings."""

import re

import pytest

from archive.integrity.verify import verify
from archive.narrators.answers import Answers, Confirming
from archive.people.commands import People
from domain.errors import Conflict
from domain.privacy.levels import OPERATOR
from tests.api.pages.narrator import Narrator, texts, waiting
from tests.association import ocanto_record, registers, tells
from tests.curator import correct, cues, finder, hearer, reader, sound
from tests.exchange.backups.test_zip_backup import back_up, restore_into
from tests.postgres import on_sqlite


def test_a_consent_is_refused_only_if_the_one_that_it_saw_has_changed(ours, client):
    people, form = People(ours.archive, OPERATOR), {"words": "public", "voice": "public"}
    ids = [people.add(name) for name in ("Nella", "Nela")]
    seen = {each: client.get(f"/api/v1/people/{each}").json()["consent_version"] for each in ids}

    def send(person, query):
        return client.post(f"/api/v1/people/{person}/consents{query}", json=form)

    people.correct_name(ids[0], "Nella Fabbri")
    seen[ids[0]] = send(ids[0], f"?seen={seen[ids[0]]}").json()["consent_version"]
    people.merge(ids[0], ids[1:])

    assert [send(each, f"?seen={seen[each]}").status_code for each in ids] == [412, 412]
    assert send(ids[1], "").status_code == 201


@pytest.mark.parametrize("kind", ["telling", "entry", "recording"])
def test_confirming_a_correction_makes_it(ours, anna, client, kind):
    entry = ours.enter("Il pane di Gino", keepers=[anna.person], level="public")
    ours.attach(sound(), cues("Disse Gino"), entry=entry, level="public")
    (story,) = [each for each in anna.stories() if each["kind"] == kind]
    request = anna.ask("correction", story["id"], text="Togliete <b>Gino</b>, parolachiesta")
    assert client.post(f"{request}/confirmation").status_code == 422
    assert client.post(f"{request}/confirmation", json={"part": "9", "text": "x"}).status_code in (404, 422)
    assert "is waiting for an answer" in client.get("/curate?lang=en").text

    part = story["parts"][0]
    correction = {"part": part["key"], "text": "Di un tale"}
    assert client.post(f"{request}/confirmation", json=correction | {"was": "Com’era prima"}).status_code == 412
    client.post(f"{request}/confirmation", json=correction | {"was": part["text"]})

    assert [texts(each) for each in anna.stories() if each["kind"] == kind] == [["Di un tale"]]
    assert (anna.requests()[0]["state"], waiting(client)) == ("done", 0)
    assert "&lt;b&gt;Gino" in anna.phone.get("/my-stories").text
    assert kind != "recording" or reader(ours, "Disse Gino") == "archivists"
    assert reader(ours, "parolachiesta") == "archivists"


@on_sqlite
def test_a_correction_that_does_not_fit_its_field_is_refused_and_the_request_waits(ours, anna, client):
    request = anna.ask("correction", ours.enter("Il pane", keepers=[anna.person], coordinates="45, 10"), text="Più su")

    refusal = client.post(f"{request}/confirmation", json={"part": "coordinates", "text": "più su"})

    assert (refusal.status_code, "a latitude and a longitude" in refusal.text, waiting(client)) == (422, True, 1)


@on_sqlite
def test_an_archivist_undoes_only_the_closing_of_somebody_who_has_no_part_in_it(ours, anna, client):
    entry, bruno = ours.enter("lievito", keepers=[anna.person], level="public"), ours.person("Bruno")
    tape = ours.attach(sound(), speakers=[anna.person], level="public")
    for story, page in ((entry, "entries"), (tape, "recordings")):
        anna.send("closure", story)
        assert "Only they can ask to open it" in client.get(f"/curate/{page}/{story}?lang=en").text
        assert client.delete(f"/api/v1/register/{story}/closures").status_code == 409

    correct(ours, entry, keepers=[bruno])
    client.put(f"/api/v1/recordings/{tape}/speakers", json={"speakers": [bruno]})
    ours.erasure(anna.person).carry_out()

    assert (finder(ours, "lievito"), hearer(ours, tape)) == ("archivists", "archivists")
    for story, page in ((entry, "entries"), (tape, "recordings")):
        assert f"DELETE /api/v1/register/{story}/closures" in client.get(f"/curate/{page}/{story}").text
        assert client.delete(f"/api/v1/register/{story}/closures").status_code == 204
    assert (finder(ours, "lievito"), hearer(ours, tape)) == ("public", "public")


@on_sqlite
def test_their_recording_stays_closed_when_its_entry_proves_to_be_anothers(ours, anna, client):
    entry = ours.enter("lievito", keepers=[anna.person], level="public")
    tape = ours.attach(sound(), entry=entry, level="public")
    anna.send("closure", entry)
    correct(ours, entry, keepers=[ours.person("Bruno")])
    client.put(f"/api/v1/recordings/{tape}/speakers", json={"speakers": [anna.person]})

    assert client.delete(f"/api/v1/register/{entry}/closures").status_code == 204

    assert (finder(ours, "lievito"), hearer(ours, tape)) == ("public", "archivists")
    client.post(anna.ask("reopening", tape) + "/confirmation")
    assert hearer(ours, tape) == "public"


@on_sqlite
@pytest.mark.parametrize("erased", ["story", "helper"])
def test_a_request_that_quotes_a_story_loses_its_words_with_it(ours, browser, client, erased):
    ours.add(ocanto_record(*tells("La volpe di Gino", helper="Bruno"), registers("Il forno", "Anna")))
    anna = Narrator(ours, browser)
    told, other = (each["id"] for each in anna.stories())
    client.post(anna.ask("correction", told, text="Solo la volpe") + "/refusal", json={"reply": "La volpe resta"})
    anna.ask("correction", other, text="Era un mulino")
    erasure = ours.erasure(ours.person("Bruno")) if erased == "helper" else ours.erasure(told, person=False)

    assert {"Solo la volpe", "La volpe resta"} < {each.text for each in erasure.preview().texts}
    erasure.carry_out()

    assert "volpe" not in str(ours.sql("SELECT value FROM vault"))
    assert ([each["text"] for each in anna.requests()], verify(ours.archive).ok) == (["Era un mulino", None], True)


@pytest.mark.parametrize("wish", ["correction", "consent", "reopening"])
def test_a_refusal_that_gets_in_first_leaves_the_request_undone(ours, anna, monkeypatch, wish):
    anna.send("closure", anna.story)
    anna.ask(wish, anna.story * (wish != "consent"), text="Via Gino", words="public", voice="public", named="yes")
    answers, before = Answers(ours.archive, OPERATOR, anna.requests()[0]["id"]), anna.stories()
    store = ours.archive.log.store

    def after_another_archivist(commit):
        monkeypatch.setattr(ours.archive.log, "store", store)
        answers.decline("Parliamone")
        store(commit)

    monkeypatch.setattr(ours.archive.log, "store", after_another_archivist)
    with pytest.raises(Conflict, match="already has its answer"):
        answers.confirm(Confirming(part="2", text="La volpe"))

    assert (anna.stories(), anna.api.get("/api/v1/narrator").json()["terms"]["named"]) == (before, False)
    assert re.search(r"The answer is no.\S* Parliamone", anna.page())


def test_an_erasure_goes_through_its_preview_and_waits_until_it_is_done(ours, anna, client):
    request = anna.ask("erasure", anna.story)
    assert client.post(f"{request}/confirmation", json={"elsewhere": True}).status_code == 409
    assert client.post(f"{request}/erasure?shown=0").status_code == 412
    confirm = f"{request}/erasure?shown={client.get(f'{request}/erasure').json()['fingerprint']}"

    # As if the server had stopped between the confirmation and the erasure.
    Answers(ours.archive, OPERATOR, anna.requests()[0]["id"]).confirm_erasure()
    assert (waiting(client), client.post(f"{request}/refusal").status_code) == (1, 409)

    assert [client.post(confirm).status_code for _twice in range(2)] == [200, 409]
    assert (reader(ours, "volpe"), anna.stories(), anna.requests()[0]["state"]) == (None, [], "done")


def test_a_request_is_backed_up_and_goes_with_its_person_as_does_the_link(ours, anna, client, open_archive, tmp_path):
    client.post(anna.ask("correction", text="parolachiesta") + "/refusal", json={"reply": "parolarisposta"})
    dossier = client.get(f"/api/v1/people/{anna.person}/export?format=html").text
    back_up(ours, tmp_path / "backup.zip")
    assert restore_into(restored := open_archive(), tmp_path / "backup.zip").faults == []
    for word in ("parolachiesta", "parolarisposta"):
        assert (word in dossier, word in str(restored.events())) == (True, True)

    request = anna.ask("erasure")
    client.post(f"{request}/erasure?shown={client.get(f'{request}/erasure').json()['fingerprint']}")

    assert not re.search("parolachiesta|parolarisposta|volpe", str(ours.sql("SELECT value FROM vault")))
    assert (anna.phone.get("/my-stories").status_code, anna.api.get("/api/v1/narrator").status_code) == (404, 401)
    assert (waiting(client), verify(ours.archive).ok) == (0, True)


@on_sqlite
def test_a_request_about_a_story_that_turns_out_to_be_anothers_lapses(ours, anna, client):
    entry = ours.enter("Il pane", keepers=[anna.person])
    request = anna.ask("erasure", entry)

    client.patch(f"/api/v1/register/{entry}", json={"keepers": [ours.person("Bruno")]})

    assert (client.get(f"{request}/erasure").status_code, anna.requests()[0]["state"]) == (409, "lapsed")
    assert "Il pane" not in anna.page()
