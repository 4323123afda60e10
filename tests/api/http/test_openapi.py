"""The OpenAPI document says what the routes really take and give."""

import re

import pytest
from jsonschema import Draft202012Validator

from tests.association import example


def conforms(document, schema, value):
    return Draft202012Validator(schema | {"components": document["components"]}).is_valid(value)


def test_records_moves_and_answers_conform_to_it(client):
    document = client.get("/openapi.json").json()

    def body_of(path):
        return document["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]

    def check(method, path, game="", **request):
        response = client.request(method, path.format(id=game, name="le terre di brumalonga"), **request)
        described = document["paths"][path][method]["responses"][str(response.status_code)]["content"]
        assert conforms(document, described[response.headers["content-type"]]["schema"], response.json()), path
        return response.json()

    for record in map(example, ["ocanto-all", "quella-volta-1", "mandarin"]):
        assert conforms(document, body_of("/api/v1/games"), record)
        assert all(conforms(document, body_of("/api/v1/games/{id}/moves"), move) for move in record["moves"])
        game = check("post", "/api/v1/games", json=record)["id"]
        check("post", "/api/v1/games/{id}/moves", game, json={"move": "end"})
        for path in ("games", "games/{id}", "games/{id}/replay", "games/{id}/record", "register", "worlds/{name}"):
            check("get", f"/api/v1/{path}", game)
    check("post", "/api/v1/verifications")
    assert conforms(document, body_of("/api/v1/collections/{id}/order"), {"piece": game, "to": 1})


def test_each_model_is_there_under_a_name_of_its_own(client):
    """Generated clients name their classes so. Two models of one name are told apart by their modules, or mixed up."""
    described = client.get("/openapi.json")
    names = described.json()["components"]["schemas"].keys()

    assert set(re.findall('#/components/schemas/([^"]+)', described.text)) <= names
    assert [name for name in names if "__" in name] == []


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_the_home_page_keeps_the_name_by_which_generated_clients_call_it(client):
    assert client.get("/openapi.json").json()["paths"]["/"]["get"]["operationId"] == "home__get"


@pytest.mark.parametrize(
    ("schema", "wrong"),
    [
        ("Move", {"move": "roll", "player": "Anna", "dice": [7]}),
        ("Move", {"move": "trial", "player": "Anna"}),
        ("Record", {"game": "ocanto", "players": []}),
        ("StateView", {"game": "ocanto", "move": 0}),
    ],
)
def test_it_is_strict_enough_to_refuse_what_is_wrong(client, schema, wrong):
    assert not conforms(client.get("/openapi.json").json(), {"$ref": f"#/components/schemas/{schema}"}, wrong)
