"""The Register's filters as a request's parameters, and the parameters that a route does not know."""

from collections.abc import Iterator
from inspect import Parameter, Signature
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import Depends, Query, Request
from fastapi.dependencies.models import Dependant

from domain import limits
from domain.register.heritage import Domain
from domain.text.wording import Nature
from projections.indexes.register import Kind
from projections.register.facets import FACETS, Facet
from projections.register.searching import Search

_CHOICES: dict[Facet, object] = {
    "kind": list[Literal[Kind, ""]],
    "nature": list[Literal[Nature, ""]],
    "domain": list[Literal[Domain, ""]],
}


async def _filters(**given: list[str]) -> dict[Facet, list[str]]:
    kept = {facet: [each for each in dict.fromkeys(given[facet]) if each.strip()] for facet in FACETS}
    return {facet: values for facet, values in kept.items() if values}


def _parameter(facet: Facet) -> Parameter:
    query = Query([], description="Repeat it to find what has any of several values.")
    return Parameter(facet, Parameter.KEYWORD_ONLY, default=query, annotation=_CHOICES.get(facet, list[str]))


_filters.__signature__ = Signature(list(map(_parameter, FACETS)))  # type: ignore[attr-defined]


def _names(dependant: Dependant) -> Iterator[str]:
    yield from (each.alias for each in dependant.query_params)
    for each in dependant.dependencies:
        yield from _names(each)


async def _ignored(request: Request) -> list[str]:
    # `lang` also chooses the language of a refusal, on every route.
    known = {"lang", *_names(request.scope["route"].dependant)}
    return [name for name in request.query_params if name not in known]


def ignored_header(ignored: list[str]) -> dict[str, str]:
    """For an answer that is a file."""
    return {"Custode-Ignored": ", ".join(quote(name, safe="") for name in ignored)} if ignored else {}


Filters = Annotated[dict[Facet, list[str]], Depends(_filters)]
Ignored = Annotated[list[str], Depends(_ignored)]


async def _search(
    filters: Filters,
    q: Annotated[str, Query(max_length=limits.QUERY_CHARACTERS)] = "",
    withdrawn: Annotated[bool, Query(description="Search the withdrawn entries instead.")] = False,
) -> Search:
    return Search(q, filters, withdrawn)


Searched = Annotated[Search, Depends(_search)]
