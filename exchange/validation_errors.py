"""Puts a validation error in words that name the field and the cause."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from domain.errors import Complaint, Malformed, Unfit
from domain.text.phrases import listed, quoted
from domain.text.wording import Wording

_MOST_FIELDS = 20
M = TypeVar("M", bound=BaseModel)

_PLAIN = {
    "missing": Wording("va compilato", "is missing"),
    "int_type": Wording("deve essere un numero intero", "must be a whole number, without quotes"),
    "bool_type": Wording("deve essere sì o no", "must be true or false, without quotes"),
    "string_type": Wording("deve essere un testo", "must be a text in quotes"),
    "list_type": Wording("deve essere un elenco tra [ ]", "must be a list in [ ]"),
    "model_type": Wording("deve essere un oggetto tra {{ }}", "must be an object in {{ }}"),
    "dict_type": Wording("deve essere un oggetto tra {{ }}", "must be an object in {{ }}"),
    "literal_error": Wording("deve avere uno dei valori previsti", "must be {expected}"),
    "greater_than_equal": Wording("deve valere almeno {ge}", "must be at least {ge:,}"),
    "less_than_equal": Wording("può valere al massimo {le}", "must be at most {le:,}"),
    "too_short": Wording("deve avere almeno {min_length} elementi", "must have at least {min_length:,} item(s)"),
    "too_long": Wording("può avere al massimo {max_length} elementi", "must have at most {max_length:,} item(s)"),
    "value_error": Wording("{error}", "{error}"),
}


def validated(model: type[M], given: object, *, move: int | None = None) -> M:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        problems = error.errors(include_url=False, include_input=False)
        # A misspelt field is also a missing one, and the misspelling says more.
        problems.sort(key=lambda problem: problem["type"] != "extra_forbidden")
        raise malformed(problems, model, move=move) from None


def malformed(
    problems: Sequence[Mapping[str, Any]], model: type[BaseModel] | None = None, *, move: int | None = None
) -> Malformed:
    said = [_complaint(problem, model) for problem in problems[:3]]
    causes = [(tuple(each["loc"]), _cause(each)) for each in problems[:_MOST_FIELDS] if each["loc"]]
    fields = [Complaint(path, Wording(f"Questo campo {it}.", f"This field {en}.")) for path, (it, en) in causes]
    return Malformed(Wording(*map(" ".join, zip(*said, strict=True))), move=move, fields=fields)


def _complaint(problem: Mapping[str, Any], model: type[BaseModel] | None) -> Wording:
    place = problem["loc"]
    if problem["type"] == "extra_forbidden":
        return _unknown(place, _fields_at(model, place[:-1]))
    it, en = _cause(problem)
    if place:
        return Wording(f"Il campo `{_path(place)}` {it}.", f"`{_path(place)}` {en}.")
    return Wording(f"{it[0].upper()}{it[1:]}.", f"It {en}." if en.startswith("must") else f"{en[0].upper()}{en[1:]}.")


def _cause(problem: Mapping[str, Any]) -> Wording:
    context = problem.get("ctx", {})
    if isinstance(unfit := context.get("error"), Unfit):
        return unfit.wording
    if template := _PLAIN.get(problem["type"]):
        return Wording(template.it.format(**context), template.en.format(**context))
    return Wording("non è valido", f"is not valid: {problem['msg']}")


def _unknown(place: Sequence[str | int], known: Sequence[str]) -> Wording:
    field = quoted(str(place[-1])) + (f" in `{_path(place[:-1])}`" if place[:-1] else "")
    hint, names = Wording("", ""), [f"`{each}`" for each in known]
    if near := get_close_matches(str(place[-1]).lower(), known, n=1):
        hint = Wording(f" Forse intendevi `{near[0]}`?", f" Did you mean `{near[0]}`?")
    elif known:
        hint = Wording(f" Sono previsti {listed(names, 'e')}.", f" It may have {listed(names)}.")
    return Wording(f"Campo sconosciuto: {field}.{hint.it}", f"Unknown field {field}.{hint.en}")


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
