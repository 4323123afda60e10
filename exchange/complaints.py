"""Puts a validation error in words that name the field and the cause."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from domain.errors import Malformed
from domain.phrases import listed, quoted

M = TypeVar("M", bound=BaseModel)

_PLAIN = {
    "missing": "is missing",
    "int_type": "must be a whole number, without quotes",
    "bool_type": "must be true or false, without quotes",
    "string_type": "must be a text in quotes",
    "list_type": "must be a list in [ ]",
    "model_type": "must be an object in {{ }}",
    "dict_type": "must be an object in {{ }}",
    "literal_error": "must be {expected}",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "too_short": "must have at least {min_length:,} item(s)",
    "too_long": "must have at most {max_length:,} item(s)",
    "value_error": "{error}",
}


def validated(model: type[M], given: object, *, move: int | None = None) -> M:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        problems = error.errors(include_url=False, include_input=False)
        # A misspelt field is also a missing one, and the misspelling says more.
        problems.sort(key=lambda problem: problem["type"] != "extra_forbidden")
        raise Malformed(" ".join(complaint(problem, model) for problem in problems[:3]), move=move) from None


def complaint(problem: Mapping[str, Any], model: type[BaseModel] | None = None) -> str:
    place = problem["loc"]
    if problem["type"] == "extra_forbidden":
        inside = f" in `{_path(place[:-1])}`" if place[:-1] else ""
        known = _fields_at(model, place[:-1])
        near = get_close_matches(str(place[-1]).lower(), known, n=1)
        hint = (
            f" Did you mean `{near[0]}`?"
            if near
            else f" It may have {listed([f'`{each}`' for each in known])}." * bool(known)
        )
        return f"Unknown field {quoted(str(place[-1]))}{inside}.{hint}"
    template = _PLAIN.get(problem["type"])
    cause = template.format(**problem.get("ctx", {})) if template else f"is not valid: {problem['msg']}"
    if place:
        return f"`{_path(place)}` {cause}."
    return f"It {cause}." if cause.startswith("must") else f"{cause[0].upper()}{cause[1:]}."


def _path(place: Sequence[str | int]) -> str:
    """Items of a list count from 1, as moves do."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:80]}" for part in place if part != "[key]")
    return "".join(parts).removeprefix(".")


def _fields_at(model: type[BaseModel] | None, place: Sequence[str | int]) -> list[str]:
    for part in place:
        if model and isinstance(part, str) and part in model.model_fields:
            model = _model_in(model.model_fields[part].annotation)
    return [field.alias or name for name, field in model.model_fields.items()] if model else []


def _model_in(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next((model for inner in get_args(annotation) if (model := _model_in(inner))), None)
