"""Puts a validation error in words that name the field and the cause."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from domain.errors import Complaint, Malformed, Unfit
from domain.text.messages import _, by_reader, capitalised, joined
from domain.text.phrases import quoted
from domain.text.wording import Wording

_MOST_FIELDS = 20
M = TypeVar("M", bound=BaseModel)

_PLAIN = {
    # Translators: This and the next dozen say why a value is refused: they follow “This field”, or a field's name.
    "missing": _("is missing"),
    "int_type": _("must be a whole number, without quotes"),
    "bool_type": _("must be true or false, without quotes"),
    "string_type": _("must be a text in quotes"),
    "list_type": _("must be a list in [ ]"),
    "model_type": _("must be an object in { }"),
    "dict_type": _("must be an object in { }"),
    "literal_error": _("must be {expected}"),
    "greater_than_equal": _("must be at least {ge:,}"),
    "less_than_equal": _("must be at most {le:,}"),
    "too_short": _("must have at least {min_length:,} item(s)"),
    "too_long": _("must have at most {max_length:,} item(s)"),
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
    fields = [Complaint(path, _("This field {cause}.", cause=cause)) for path, cause in causes]
    return Malformed(joined(said), move=move, fields=fields)


def _complaint(problem: Mapping[str, Any], model: type[BaseModel] | None) -> Wording:
    place = problem["loc"]
    if problem["type"] == "extra_forbidden":
        return _unknown(place, _fields_at(model, place[:-1]))
    cause = _cause(problem)
    if place:
        named = _("`{field}` {cause}.", field=_path(place), cause=cause)
        if tuple(place) == ("set",):
            return by_reader(plainly=_("A correction needs at least one new value."), in_notation=named)
        return named
    if cause.en.startswith("must"):
        # Translators: {cause} is such as “must be a list”, and {Cause} is the same with a capital.
        return _("It {cause}.", cause=cause, Cause=capitalised(cause))
    return joined([capitalised(cause), "."], "")


def _cause(problem: Mapping[str, Any]) -> Wording:
    context = problem.get("ctx", {})
    if isinstance(unfit := context.get("error"), Unfit):
        return unfit.wording
    if template := _PLAIN.get(problem["type"]):
        return template.filled(**context)
    if problem["type"] == "value_error":
        return joined([str(context["error"])])
    return _("is not valid: {detail}", detail=problem["msg"])


def _unknown(place: Sequence[str | int], known: Sequence[str]) -> Wording:
    field = quoted(str(place[-1]))
    unknown = _("Unknown field {field}.", field=field)
    if place[:-1]:
        unknown = _("Unknown field {field} in `{path}`.", field=field, path=_path(place[:-1]))
    if near := get_close_matches(str(place[-1])[:80].lower(), known, n=1):
        return unknown.then(_("Did you mean `{near}`?", near=near[0]))
    names = [f"`{each}`" for each in known]
    return unknown.then(_("It may have {fields}.", fields=names) if known else None)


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
