"""The narrator's own page, its routes, and the link that opens them."""

import logging
import re

from api.http.authentication import COOKIE
from archive.accounts.credentials import Credentials
from archive.accounts.roles import change_account, insert_account
from archive.people.commands import People
from archive.recordings.stretches import confirm_clip
from domain.privacy.levels import OPERATOR, Viewer
from tests.api.pages.narrator import Narrator, texts, waiting
from tests.association import ocanto_record, registers, tale_record, tells
from tests.curator import TOLD, cues, evening, finder, hearer, point, promote, reader, sound
from tests.editing import draft
from tests.media import make_media
from tests.postgres import on_sqlite


def test_it_shows_all_that_they_told_in_order_with_who_can_see_it(ours, browser):
    undone = registers("ritirata"), {"move": "retract", "to": 3}
    moves = *tells("insieme", helper="Bruno"), registers("parolabruno", "Bruno"), *undone
    ours.add(ocanto_record(*moves, title="Veglia", played_on="2020-05-01"), level="public")
    person = ours.person("Anna")
    players = [{"name": "Anna", "person": person}, {"name": "Carla"}]
    ours.add(ocanto_record(*tells("prima"), players=players, played_on="2019-01-01"), level="archivists")
    entry = ours.enter("Il pane", text="nero", place="Vigo", keepers=[person], level="public")
    ours.attach(sound(), cues("zeta", "alfa"), entry=entry, level="public")
    ours.consent("Anna", "public", voice="researchers")

    anna = Narrator(ours, browser)

    assert [(texts(each), each["seen_by"], each["shared"]) for each in anna.stories()] == [
        (["prima"], "archivists", False),
        (["insieme"], "members", True),
        (["ritirata"], "archivists", False),
        (["Il pane", "nero", "Vigo"], "public", False),
        (["zeta", "alfa"], "public", False),
    ]
    assert anna.stories()[-1]["file"]["seen_by"] == "researchers"
    dossier = browser(headers=ours.bearer("archivist")).get(f"/api/v1/people/{person}/export?format=html&lang=en").text
    for page in (anna.page(), dossier):
        shown = re.sub(r"<.*?>", " ", page)
        assert re.search(r"prima.*Veglia.*insieme.*Il pane.*Place:\s+Vigo.*zeta.*alfa", shown, re.DOTALL)
        assert not re.search(r"parolabruno|[0-9a-f]{8}-", shown)
    assert not re.search(f"Bruno|Carla|{anna.secret}|<script", anna.page())


@on_sqlite
def test_what_holds_for_a_run_of_drafted_passages_is_said_once(ours, anna):
    recording = ours.attach(sound(), cues("zero"), speakers=[anna.person], level="public")
    draft(ours.archive, recording, "uno", "due", "tre", since=1)

    page = anna.page()

    assert [page.count(each) for each in ("told noted", "A program wrote", "Who can read this part")] == [3, 1, 1]


def test_a_sentence_that_two_worded_is_theirs_from_their_own_wording_on(ours, browser):
    story = {"move": "story", "player": "Anna", "text": "Un tempo.", "elements": [{"name": "Torre", "kind": "place"}]}
    act = {"move": "act", "player": "Anna", "action": "plan", "text": "Salgo.", "mentions": ["Torre"]}
    ours.add(tale_record(story, act, {"move": "blunt", "player": "Bruno", "text": "Salgo piano."}))

    assert list(map(texts, Narrator(ours, browser).stories())) == [["Un tempo.", "Torre"], ["Salgo.", "Salgo piano."]]
    assert list(map(texts, Narrator(ours, browser, "Bruno").stories())) == [["Salgo piano."]]


def test_they_have_the_files_that_hold_nobody_else(ours, anna):
    bruno, twin = ours.person("Bruno"), People(ours.archive, OPERATOR).add("Annetta")
    own = ours.attach(sound(), game=ours.game, speakers=[anna.person, twin], level="archivists")
    picture = ours.attach(make_media("png"), entry=ours.enter("Io", keepers=[anna.person]))
    lines = cues("<v Anna>mia", "<v Bruno>sua", "di chi")
    shared = ours.attach(make_media("ogg"), lines, game=ours.game, speakers=[anna.person, bruno], level="public")
    assert anna.phone.get(f"/my-stories/files/{own}").status_code == 404

    People(ours.archive, OPERATOR).merge(twin, [anna.person])

    piece = anna.phone.get(f"/my-stories/files/{own}", headers={"Range": "bytes=0-3"})
    assert (piece.status_code, piece.content) == (206, b"RIFF")
    media = [anna.api.get(f"/api/v1/narrator/stories/{each}/media").status_code for each in (own, picture, shared)]
    assert media == [200, 200, 404]
    assert set(re.findall(r'src="/my-stories/files/(.*?)\?part=', anna.page())) == {own, picture}
    assert [texts(each) for each in anna.stories() if each["id"] == shared] == [["mia"]]


def test_closing_a_story_is_at_once_and_reopening_it_takes_an_archivist(ours, anna, client):
    promote(ours, ours.game)

    assert "Done: this one is closed" in anna.send("closure", anna.story).text

    assert reader(ours, "volpe") == "archivists"
    assert {each["seen_by"] for each in anna.stories()} == {"archivists"}
    assert "closed on" in client.get(f"/people/{anna.person}?lang=en").text
    request = anna.ask("reopening", anna.story)
    assert anna.ask("reopening", anna.story, text="Per favore") == request
    assert finder(ours, "volpe") == "archivists"
    assert client.post(f"{request}/confirmation").json()["state"] == "done"
    assert finder(ours, "volpe") == "public"
    by = {line["type"]: line["event"]["recorded_by"] == "narrator" for line in ours.events()}
    assert {kind for kind, theirs in by.items() if theirs} == {"narrator.story_closed", "narrator.request_made"}


def test_closing_everything_outlasts_an_earlier_wish_and_an_open_form(ours, anna, client):
    ours.consent("Anna", "researchers", licence="CC BY 4.0", embargo="2001-01-01")
    tape = ours.attach(sound(), game=ours.game, speakers=[anna.person], level="public")
    address, everything = f"/api/v1/people/{anna.person}", {"words": "public", "voice": "public"}
    seen, request = client.get(address).json()["consent_version"], anna.ask("consent", **everything)

    assert "everything is closed" in anna.send("closure").text
    size = ours.archive.log.size()
    anna.api.put("/api/v1/narrator/closure")

    assert client.post(f"{request}/confirmation").status_code == 409
    assert client.post(f"{address}/consents?seen={seen}", json=everything).status_code == 412
    assert (finder(ours, "volpe"), hearer(ours, tape), ours.archive.log.size()) == ("archivists", "archivists", size)
    assert (anna.requests()[0]["state"], waiting(client)) == ("lapsed", 0)
    assert client.get(address).json()["consents"][-1]["recorded_by"] == "narrator"

    anna.ask("consent", **everything)
    anna.send("closure")
    assert waiting(client) == 0
    client.post(anna.ask("consent", **everything, named="yes") + "/confirmation")
    now = client.get(address).json()
    assert (now["consent"], now["licence"]) == (everything | {"named": True, "embargo": "2001-01-01"}, "CC BY 4.0")


@on_sqlite
def test_they_can_close_a_recording_in_which_only_a_clip_names_them(ours, anna, client):
    tape = ours.attach(sound(), game=ours.game, speakers=[bruno := ours.person("Bruno")], level="public")
    point(ours, ours.game, tape, 1, 2)
    confirm_clip(ours.archive, OPERATOR, tape, ours.game, TOLD, None, [anna.person])
    assert client.put(f"/api/v1/recordings/{tape}/speakers", json={"speakers": [bruno]}).json()["speakers"] == [bruno]

    assert "this one is closed" in anna.send("closure", tape).text

    assert [clip["seen_by"] for story in anna.stories() for clip in story["clips"]] == ["archivists"]


@on_sqlite
def test_what_is_refused_stores_nothing_and_loses_nothing(ours, anna, browser):
    others, size = Narrator(ours, browser, "Bruno").stories()[0]["id"], ours.archive.log.size()
    csrf = re.search(r'name="csrf" value="(\w+)"', anna.phone.get("/my-stories/closure").text)[1]

    assert anna.phone.post("/my-stories/closure", data={"csrf": "0"}).status_code == 403
    elsewhere = {"Sec-Fetch-Site": "cross-site"}
    assert anna.phone.post("/my-stories/closure", data={"csrf": csrf}, headers=elsewhere).status_code == 403
    for act in ("closure", "erasure"):
        assert anna.phone.post(f"/my-stories/{act}?story={others}", data={"csrf": csrf}).status_code == 404
    assert "Please write what is wrong" in anna.send("correction", text=" ").text
    assert "x" * 2001 in anna.send("correction", text="x" * 2001).text
    for voice in ("public", "members"):
        assert "you need not ask" in anna.send("consent", words="public", voice=voice).text
    assert anna.send("reopening", anna.story).status_code == 409
    assert ours.archive.log.size() == size


@on_sqlite
def test_a_link_stores_only_so_much(ours, anna):
    def ask(number):
        return anna.api.post("/api/v1/narrator/requests", json={"wish": "correction", "text": str(number)}).status_code

    size = ours.archive.log.size()

    assert [ask(number) for number in (0, *range(51))] == [201] * 51 + [409]
    assert ours.archive.log.size() == size + 50


@on_sqlite
def test_hundreds_of_stories_come_a_page_at_a_time(ours, browser):
    ours.import_sheet("titolo;custode\n" + "".join(f"canto {number:03};Anna\n" for number in range(210)))
    anna = Narrator(ours, browser)

    assert [anna.page(f"?offset={offset}").count("<article") for offset in (0, 200)] == [40, 10]
    assert 'href="/my-stories?offset=40"' in anna.page()


def test_a_link_outlasts_its_issuers_account_until_it_is_revoked(ours, browser, client):
    evening(ours, "La volpe")
    with ours.archive.database.writing() as session:
        insert_account(session, account := ours.archive.new_id(), "rita", "archivist", None)
    anna = Narrator(ours, browser, issuer=Viewer("archivists", account=account))
    reset = browser(headers=ours.bearer("admin")).post(f"/api/v1/accounts/{account}/reset").json()["token"]
    assert browser().post("/api/v1/links", json={"token": reset, "password": "un cavallo verde a Vigo"}).is_success
    change_account(ours.archive, OPERATOR, account, role="member", disabled=True)
    assert "La volpe" in anna.page()

    (link,) = client.get(f"/api/v1/people/{anna.person}/links").json()["items"]
    assert browser(headers=ours.bearer("member")).delete(f"/api/v1/tokens/{link['id']}").status_code == 404
    client.delete(f"/api/v1/tokens/{link['id']}")

    assert "This page is not open" in anna.page()


@on_sqlite
def test_the_secret_becomes_a_cookie_that_one_can_leave_behind(ours, anna, browser, caplog):
    with ours.archive.database.writing() as session:
        insert_account(session, account := ours.archive.new_id(), "rita", "archivist", None)
        signed_in = Credentials(ours.archive).issue(session, "session", account, account=account).token
    anna.phone.cookies.set(COOKIE, signed_in)

    with caplog.at_level(logging.INFO, "custode"):
        opened = anna.phone.get(f"/narrator/{anna.secret}", follow_redirects=False)

    assert [each.getMessage() for each in caplog.records if each.name == "custode"] == ["GET /narrator/{token} 303"]
    assert (opened.headers["location"], opened.headers["referrer-policy"]) == ("/my-stories", "no-referrer")
    assert {"HttpOnly", "Max-Age=3600", "Path=/my-stories"} <= set(opened.headers["set-cookie"].split("; "))
    assert re.findall("Somebody is signed in|parolabruno|rita", anna.page()) == ["Somebody is signed in"]
    anna.send("closure")
    assert ours.events()[-1]["event"]["recorded_by"] == "narrator"
    anna.phone.post("/my-stories/leave")
    assert "volpe" not in anna.page()
    anna.phone.get(f"/narrator/{anna.secret}")
    assert not re.search("volpe|sbagliato", anna.phone.get("/narrator/sbagliato").text)
    assert anna.phone.post(f"/people/{anna.person}/card").status_code == 403


@on_sqlite
def test_the_command_line_gives_and_revokes_a_link(ours, anna, browser, custode):
    link = custode.json("person", "link", anna.person, "--url", "http://testserver/")["link"]
    assert "La volpe" in browser().get(link).text
    assert custode.run("token", "list").stdout.count(f"person {anna.person}") == 2

    assert custode.json("person", "unlink", anna.person) == {"revoked": 2}
    assert browser().get(link).status_code == 404


@on_sqlite
def test_what_was_withdrawn_or_retracted_can_be_closed_and_erased_too(ours, browser, client):
    ours.add(ocanto_record(*tells("detta"), registers("scritta"), {"move": "retract", "to": 0}), level="public")
    anna = Narrator(ours, browser)
    client.put(f"/api/v1/register/{ours.enter('tolta', keepers=[anna.person], level='public')}/withdrawal")
    assert [each["seen_by"] for each in anna.stories()] == ["archivists"] * 3

    for story in anna.stories():
        assert "this one is closed" in anna.send("closure", story["id"]).text
        request = anna.ask("erasure", story["id"])
        client.post(f"{request}/erasure?shown={client.get(f'{request}/erasure').json()['fingerprint']}")

    assert (anna.stories(), {each["state"] for each in anna.requests()}) == ([], {"done"})
