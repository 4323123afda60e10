"""An evening from paper, and dates in doubt, over the API and on the command line."""

import io
import json

import docx
import pytest

from domain.media.description_fields import date_doubts
from tests.association import example, ocanto_record, registers, tale_record
from tests.exports import export

GAMES = "/api/v1/games"
ASK = {"Content-Language": "en", "Custode-Ask": "first"}
pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


def test_the_archive_draws_nothing_and_the_record_says_so_in_any_archive(client, ours, open_archive):
    mandarin = example("mandarin")
    for record, move in (
        (ocanto_record(), {"move": "roll", "player": "Anna"}),
        (ocanto_record({"move": "roll", "player": "Anna", "dice": [5, 4]}), {"move": "trial_die", "player": "Anna"}),
        (tale_record(rules={"objectives": "dealt"}), {"move": "deal"}),
        (mandarin | {"moves": mandarin["moves"][:1]}, {"move": "draw", "player": "Gelsomino"}),
    ):
        game = client.post(GAMES, json=record | {"from_paper": True}).json()
        refused = client.post(f"{GAMES}/{game['id']}/moves", json=move)
        assert (game["from_paper"], refused.status_code, "draws nothing" in refused.json()["detail"]) == (
            True,
            422,
            True,
        )

    theirs = open_archive()
    assert theirs.record(theirs.add(ours.record(game["id"])))["from_paper"] is True
    assert "from_paper" not in ours.record(ours.add(ocanto_record(registers("Il pane"))))


def test_nothing_of_an_undated_evening_is_given_todays_date(client, ours):
    game = client.post(GAMES, json=ocanto_record(from_paper=True)).json()["id"]
    entry = client.post(f"{GAMES}/{game}/moves", json=registers("Il pane")).json()["entry"]

    assert [step["at"] for step in ours.steps(game)] == [None, None]
    assert f"{ours.archive.clock():%B %Y}" not in ours.item(entry).citation.en
    (cited,) = (each for each in json.loads(ours.export("csl")) if each["title"] == "Il pane")
    assert not {"issued", "event-date"} & cited.keys()
    link = client.post(f"/api/v1/people/{ours.person('Anna')}/links").json()
    own = client.get("/api/v1/narrator", headers={"Authorization": f"Bearer {link['token']}"}).json()
    assert [story["day"] for story in own["items"]] == [None]
    assert [each["last_played"] for each in client.get("/api/v1/people").json()["items"]] == [None, None]
    report = docx.Document(io.BytesIO(b"".join(export(ours, "report", "members").stream())))
    assert not any("OCAnto" in cell.text for table in report.tables for row in table.rows for cell in row.cells)

    def listed(query):
        return [each["id"] for each in client.get(f"{GAMES}?{query}").json()["items"]]

    dated = ours.add(ocanto_record(played_on="1980-01-01"))
    for played_on in ("1990-01-01", None):
        client.patch(f"{GAMES}/{game}", json={"played_on": played_on})
    assert [listed(each) for each in ("order=played", "since=1970-01-01", "until=2200-01-01")] == [
        [dated, game],
        [dated],
        [dated],
    ]


def test_a_card_may_be_unknown_only_in_notes(client, ours, open_archive):
    names = ("Anna", "Bruno", "Carla", "Dario")
    results = {name: {"card": "unknown", "met": name == "Anna"} for name in names} | {
        "Dario": {"card": 3, "met": False}
    }
    moves = [{"move": "story", "player": "Anna", "text": {"withheld": True}}]
    moves += [*({"move": "pass", "player": name} for name in names), {"move": "score", "results": results}]

    assert "only in an evening from paper" in client.post(GAMES, json=tale_record(*moves)).json()["detail"]
    game = client.post(GAMES, json=tale_record(*moves, from_paper=True)).json()

    assert [each["grams"] for each in game["state"]["players"]] == [5, 0, 0, 0]
    assert "Anna met a card that the notes do not name" in ours.steps(game["id"])[-1]["told"][0]
    assert ours.record(game["id"])["moves"] == moves


def test_the_same_notes_are_not_copied_twice_without_a_question_and_their_record_is_a_duplicate(client):
    set_up, end = ocanto_record(from_paper=True, played_on="1998-03-07"), {"move": "end"}
    game = client.post(GAMES, json=set_up, headers=ASK).headers["location"]
    client.post(f"{game}/moves", json=end)

    assert "already has an evening" in client.post(GAMES, json=set_up, headers=ASK).json()["detail"]
    assert client.post(GAMES, json=set_up | {"played_on": "1998-03-08"}, headers=ASK).status_code == 201
    assert client.post(GAMES, json=ocanto_record(end, played_on="1998-03-07")).json()["duplicate"]


@pytest.mark.parametrize(("day", "doubt"), [("0026-03-07", "very far back"), ("2199-03-07", "in the future")])
def test_a_strange_year_is_a_question_on_a_page_and_a_warning_to_a_program(client, ours, day, doubt):
    game = client.post(GAMES, json=ocanto_record()).headers["location"]
    consents = f"/api/v1/people/{ours.person('Anna')}/consents"
    for method, url, body in (
        ("POST", GAMES, ocanto_record(played_on=day)),
        ("PATCH", game, {"played_on": day}),
        ("POST", consents, {"words": "public", "voice": "public", "given_on": day}),
        ("POST", consents, {"words": "public", "voice": "public", "embargo": day}),
    ):
        end, asked = ours.archive.log.end(), client.request(method, url, json=body, headers=ASK)
        assert (asked.status_code, asked.json()["code"], ours.archive.log.end()) == (409, "question", end)
        done = client.request(method, url, json=body)
        warned = done.headers.get("custode-warning") or done.json()["warnings"][0]
        assert (done.is_success, warned) == (True, asked.json()["detail"])
        assert doubt in warned or "embargo" in body
    assert doubt in ours.receipt(ocanto_record({"move": "end", "at": day})).warnings[0].en
    assert doubt in date_doubts(day, ours.archive.clock().date())[0].en


def test_the_command_line_corrects_an_evening_and_its_draws(custode, ours):
    game = ours.add(ocanto_record({"move": "roll", "player": "Anna", "dice": [1, 2]}, place="Casa Peppina"))

    assert "add --yes" in custode.run("game", "correct", game, "--played-on", "7/3/0026", status=1).stderr
    heading = custode.json("game", "correct", game, "--played-on", "7/3/1998", "--title", "Veglia", "--place", "")
    custode.run("game", "draws", game, 1, "--dice", 1, "--dice", 1, "--yes")

    assert [heading[each] for each in ("title", "played_on", "place")] == ["Veglia", "1998-03-07", None]
    assert ours.state(game)["players"][0]["square"] == 2
