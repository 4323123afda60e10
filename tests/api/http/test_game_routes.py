import json

import pytest

from domain import limits
from tests.association import EXAMPLES, example, ocanto_record, registers, tale_record

GAMES = "/api/v1/games"
ROLL = {"move": "roll", "player": "Anna", "dice": [1, 2]}


@pytest.fixture
def game(client):
    return client.post(GAMES, json=ocanto_record()).headers["location"]


def problem(response, status):
    assert (response.status_code, response.headers["content-type"]) == (status, "application/problem+json")
    assert response.json()["status"] == status
    return response.json()


def test_a_posted_record_is_listed_replayed_and_exported(client):
    posted = client.post(GAMES, content=(EXAMPLES / "ocanto-first.json").read_text("utf-8").encode("utf-16"))
    game = f"{GAMES}/{posted.json()['id']}"

    steps = client.get(f"{game}/replay").json()["steps"]

    assert (posted.status_code, posted.json()["state"]) == (201, steps[-1]["state"])
    assert [step["move"] for step in steps] == list(range(57))
    assert client.get(game, params={"at": 7}).json()["state"] == steps[7]["state"]
    assert client.get(GAMES).json()["items"][0]["title"] == "Veglia delle castagne"
    assert client.get(f"{game}/record").json()["moves"] == example("ocanto-first")["moves"]
    assert client.post(GAMES, content=client.get(f"{game}/record").content).json()["duplicate"]


def test_a_posted_record_names_a_guessed_encoding_and_can_be_told_otherwise(client):
    saved = json.dumps(ocanto_record(title="La città"), ensure_ascii=False).encode("mac-roman")

    guessed = client.post(GAMES, content=saved).json()
    chosen = client.post(GAMES, content=saved, params={"encoding": "mac-roman"}).json()

    assert "read as cp1252" in guessed["warnings"][0]
    assert (chosen["heading"]["title"], [each for each in chosen["warnings"] if "cp1252" in each]) == ("La città", [])


def test_the_archive_throws_the_dice_that_a_move_leaves_out(client, game):
    made = client.post(f"{game}/moves", json={"move": "roll", "player": " anna "})

    (rolled,) = (line for line in client.get("/api/v1/exports/events").text.splitlines() if "die_rolled" in line)
    dice = client.get(f"{game}/record").json()["moves"][0]["dice"]
    assert (made.status_code, made.headers["etag"]) == (201, '"1"')
    assert '"drawn_by":"archive"' in rolled
    assert made.json()["told"][0] == f"Anna throws {dice[0]} and {dice[1]} (thrown by the archive)."


def test_an_illegal_move_gets_its_number_its_rule_and_what_was_expected(client, game):
    refusal = problem(client.post(f"{game}/moves", json=ROLL | {"player": "Bruno"}), 409)

    assert (refusal["move"], refusal["rule"], refusal["expects"]) == (1, "turn", ["roll"])
    assert client.get(game).json()["state"]["move"] == 0


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"move":\n roll}', "line 2, column 2"),
        (b'{"move": "roll", "player": "Anna", "dadi": 1}', "“dadi”"),
        (b'{"move": "\\ud83d"}', "`move` must be"),
        (b'{"move": "end", "\\ud83d": 1}', "Move 1"),
        (b"", "empty"),
    ],
)
def test_a_malformed_move_is_a_422(client, game, body, cause):
    assert cause in problem(client.post(f"{game}/moves", content=body), 422)["detail"]


def test_a_body_past_the_limit_is_refused_whether_or_not_it_says_its_length(client):
    declared = client.post(GAMES, content=b"{}", headers={"content-length": str(limits.RECORD_BYTES + 1)})
    streamed = client.post(GAMES, content=(b" " * 1_000_000 for _ in range(21)))

    assert problem(declared, 413)["detail"] == problem(streamed, 413)["detail"] == "A request has at most 20 MB."


@pytest.mark.parametrize(
    ("tag", "status"), [('"0"', 201), ('W/"0"', 201), ("*", 201), ('"4", "0"', 201), ('"1"', 412), ("boh", 412)]
)
def test_if_match_lets_a_move_through_only_at_the_named_move(client, game, tag, status):
    assert client.post(f"{game}/moves", json=ROLL, headers={"If-Match": tag}).status_code == status
    assert client.get(game).headers["etag"] == ('"1"' if status == 201 else '"0"')


def test_a_repeated_key_answers_for_the_first_move_again_and_stores_nothing(client, game, ours):
    request = {"json": {"move": "roll", "player": "Anna"}, "headers": {"Idempotency-Key": "k", "If-Match": '"0"'}}
    first = client.post(f"{game}/moves", **request)
    client.post(f"{game}/moves", json={"move": "end"})
    size = ours.archive.log.size()

    again = client.post(f"{game}/moves", **request)

    assert (again.status_code, again.json(), ours.archive.log.size()) == (201, first.json(), size)


def test_a_key_is_refused_with_another_body_and_free_after_a_refusal(client, game):
    key = {"Idempotency-Key": "k"}
    problem(client.post(f"{game}/moves", json=ROLL | {"player": "Bruno"}, headers=key), 409)

    assert client.post(f"{game}/moves", json=ROLL, headers=key).status_code == 201
    assert "Idempotency-Key" in problem(client.post(f"{game}/moves", json=registers("x"), headers=key), 422)["detail"]


def test_a_key_also_keeps_a_new_table_from_opening_twice(client):
    ids = [client.post(GAMES, json=ocanto_record(), headers={"Idempotency-Key": key}).json()["id"] for key in "aab"]

    assert ids[0] == ids[1] != ids[2]


@pytest.mark.parametrize(
    "path",
    [
        f"{GAMES}/3f2b8c1e-5d47-4a09-9c66-0e1f2a3b4c5d",
        f"{GAMES}/%00'/replay",
        "{game}?at=1",
        "{game}?at=" + "9" * 30,
        "/api/v1/register/%00",
        "/api/v1/worlds/%00%ff",
        "/api/v1/exports/pdf",
        "/api/v1/exports/events?game=x",
        "/api/v1/rulebooks/ocanto/decks/x",
        "/nowhere",
    ],
)
def test_what_does_not_exist_is_a_404(client, game, path):
    assert problem(client.get(path.format(game=game)), 404)["detail"]


@pytest.mark.parametrize("query", ["limit=-1", "limit=x", "offset=" + "9" * 30, "kind=song", "q=" + "a" * 1001])
def test_a_bad_parameter_is_refused_by_name(client, query):
    assert f"`{query.partition('=')[0]}`" in problem(client.get(f"/api/v1/register?{query}"), 422)["detail"]


def test_the_register_is_searched_and_read(client, game):
    client.post(f"{game}/moves", json=registers('La "città" <b>\x00🍞', text="dell’acqua"))

    found = client.get("/api/v1/register", params={"q": 'acqua "citta* AND \x00', "kind": "", "limit": 5}).json()

    assert (found["total"], found["items"][0]["title"]) == (1, 'La "città" <b>\x00🍞')
    assert client.get(f"/api/v1/register/{found['items'][0]['id']}").json()["text"] == "dell’acqua"


def test_a_retracted_entry_is_reinstated(client, game):
    for move in (registers("Il forno"), {"move": "retract", "to": 0}):
        client.post(f"{game}/moves", json=move)

    assert client.post(f"{game}/moves/1/reinstate").status_code == 204
    assert not client.get("/api/v1/register").json()["items"][0]["retracted"]


def test_a_world_is_served_under_any_name(client):
    story = {"move": "story", "player": "Anna", "text": "x", "elements": [{"name": "Torre", "kind": "place"}]}
    client.post(GAMES, json=tale_record(story, world="Su/giù ?#%"))

    world = client.get("/api/v1/worlds/su%2Fgi%C3%B9%20%3F%23%25").json()

    assert (world["name"], world["elements"]) == ("Su/giù ?#%", [{"name": "Torre", "kind": "place", "links": 3}])
    assert client.get("/api/v1/worlds").json() == {"total": 1, "items": [{"name": "Su/giù ?#%", "games": 1}]}
    assert client.get("/api/v1/lives", params={"world": world["name"], "element": "torre"}).json()["links"] == 3
    assert problem(client.post(GAMES, json=tale_record(world=world["name"])), 409)["move"] == 0


def test_the_generator_draws_different_cards_in_either_language(client):
    def deck(**parameters):
        return [
            card["text"]
            for card in client.get("/api/v1/rulebooks/ocanto/decks/words", params=parameters).json()["items"]
        ]

    drawn = deck(lang="it", draw=3)

    assert len(set(drawn)) == 3
    assert set(drawn) <= set(deck(lang="it")) != set(deck(lang="en"))
    assert client.get("/api/v1/rulebooks/ocanto").json()["prompts"]["maze.5"]["draws"] == 3


def test_games_are_filtered_by_kind_day_and_place_and_an_erased_place_finds_nothing(ours, client):
    ours.add(ocanto_record(title="tardi", played_on="2020-05-01", place="Cà del Prà, 100%"))
    ours.add(ocanto_record(title="presto", played_on="1999-12-31", place="Osteria"))
    ours.add(tale_record(title="oggi"))

    def titles(**filters):
        return [game["title"] for game in client.get("/api/v1/games", params=filters).json()["items"]]

    assert titles(order="played") == ["oggi", "tardi", "presto"]
    assert (titles(game="ocanto", since="01/01/2000"), titles(until="1999-12-31")) == (["tardi"], ["presto"])
    assert (titles(place="del pra"), titles(place="%"), titles(place="o_t")) == (["tardi"], ["tardi"], [])
    ours.erasure(ours.archive.plays.find(ours.games()[1]["id"]).play.evening.place, person=False).carry_out()
    assert titles(place="osteria") == []


def test_a_worlds_tides_give_each_elements_links_before_and_after_every_scoring(ours, client):
    record = example("quella-volta-1")
    states = ours.states(ours.add(record))

    tides = client.get("/api/v1/tides", params={"world": record["world"]}).json()

    before = [states[each["move"] - 1]["world"] for each in tides["scorings"]]
    assert len(before) == 3
    assert {each["name"]: [*each["links"], each["now"]] for each in tides["elements"]} == {
        name: [world.get(name, 0) for world in (*before, states[-1]["world"])] for world in before for name in world
    }
    after = [states[each["move"]]["world"] for each in tides["scorings"]]
    assert all(each["after"] == [world.get(each["name"], 0) for world in after] for each in tides["elements"])
