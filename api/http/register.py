"""Routes that read the Register."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from api.http.callers import Caller
from api.http.given import Lang, Open, Paged, answer
from api.http.problems import may_answer
from domain import limits
from projections.register import Register
from projections.register_index import Kind
from projections.register_views import Hits, Item

router = APIRouter(prefix="/api/v1/register", tags=["register"])


@router.get("", response_model=Hits)
def search(
    custode: Open,
    caller: Caller,
    page: Paged,
    q: Annotated[str, Query(max_length=limits.QUERY_CHARACTERS)] = "",
    kind: Literal[Kind, ""] = "",
    lang: Lang = "en",
) -> Response:
    """The entries and tellings that hold every word of `q`. With no `q`, all of them."""
    return answer(Register(custode.projector, caller, lang).search(q, kind or None, page))


@router.get("/{id}", response_model=Item, responses=may_answer(404))
def item(custode: Open, caller: Caller, id: str, lang: Lang = "en") -> Response:
    """One entry with its retellings, or one telling."""
    return answer(Register(custode.projector, caller, lang).item(id))
