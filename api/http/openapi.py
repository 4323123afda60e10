"""The OpenAPI document, with the records, moves and states of every game."""

from functools import lru_cache, reduce
from operator import or_
from typing import Any, get_args

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.openapi.utils import get_openapi
from fastapi.responses import JSONResponse
from fastapi.routing import iter_route_contexts
from pydantic import BaseModel, create_model
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from api.http.authentication import Admin, Archivist, Member, SignedIn
from api.http.parameters import BODIES
from api.http.problems import Problem
from api.http.retries import LONGEST_KEY, ONCE, is_keyed
from domain.games import GAMES
from domain.play.game import AnyGame
from exchange.game_records import moves_of

router = APIRouter()

_REFERENCE = "#/components/schemas/{model}"
_ROLES = {
    get_args(caller)[1].dependency: role
    for role, caller in {"researcher": SignedIn, "member": Member, "archivist": Archivist, "admin": Admin}.items()
}
_KEY = {
    "name": "idempotency-key",
    "in": "header",
    "required": False,
    "description": ONCE,
    "schema": {"type": "string", "minLength": 1, "maxLength": LONGEST_KEY},
}


@router.get("/openapi.json", include_in_schema=False)
def description(request: Request) -> Response:
    """FastAPI's own route works in the event loop, where every table would wait for it, at first for a second."""
    return Response(_as_json(request.app), media_type="application/json")


@lru_cache(maxsize=1)
def _as_json(app: FastAPI) -> bytes:
    return bytes(JSONResponse(app.openapi()).body)


def describe(app: FastAPI) -> dict[str, Any]:
    document = get_openapi(title=app.title, version=app.version, summary=app.summary, routes=app.routes)
    records = [_record_model(game) for game in GAMES.values()]
    moves = list(dict.fromkeys(move for game in GAMES for move in moves_of(game).values()))
    views = [game.view for game in GAMES.values()]
    models: list[tuple[type[BaseModel], JsonSchemaMode]] = [(each, "validation") for each in (*records, *BODIES)]
    models += [(Problem, "serialization")]
    models += [(each, "serialization") for each in views]
    _, found = models_json_schema(models, ref_template=_REFERENCE)
    schemas = document["components"]["schemas"]
    del schemas["StateView"]  # What all games share. It gives way to the choice of their own.
    _add(schemas, found["$defs"])
    _add(schemas, {"Record": _one_of(records), "Move": _one_of(moves), "StateView": _one_of(views)})
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            if is_keyed(method.upper(), path):
                operation.setdefault("parameters", []).append(_KEY)
    _name_roles(app, document["paths"])
    return document


def _add(schemas: dict[str, Any], more: dict[str, Any]) -> None:
    for name, schema in more.items():
        if schemas.get(name, schema).get("properties", {}).keys() != schema.get("properties", {}).keys():
            raise TypeError(f"Two models are called {name}, and one would be described as the other.")
        schemas[name] = schema


def _name_roles(app: FastAPI, paths: dict[str, Any]) -> None:
    for route in iter_route_contexts(app.routes):
        operations = paths.get(route.path_format or "", {})
        for method in operations.keys() & {each.lower() for each in route.methods or ()}:
            for role in (_ROLES[each.call] for each in route.dependant.dependencies if each.call in _ROLES):
                described = operations[method].get("description", "")
                operations[method]["description"] = f"{described}\n\nThe least role for it is `{role}`.".lstrip()


def _record_model(game: AnyGame) -> type[BaseModel]:
    moves = reduce(or_, moves_of(game.key).values())
    name = game.set_up.__name__.replace("SetUp", "Record")
    return create_model(name, __base__=game.set_up, moves=(list[moves], []))  # type: ignore[valid-type]


def _one_of(models: list[Any]) -> dict[str, Any]:
    return {"anyOf": [{"$ref": _REFERENCE.format(model=model.__name__)} for model in models]}
