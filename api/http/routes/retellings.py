"""Routes that compare retellings, suggest them, and link them to entries."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from pydantic import Field

from api.http.authentication import Archivist, Caller
from api.http.parameters import Body, Lang, Open, answer, parsed, takes
from api.http.problems import may_answer
from domain import limits
from domain.input_types import Notation
from domain.play.views import View
from domain.values import Id
from projections.register.retellings.comparison import Comparison, Order, compare
from projections.register.retellings.links import Links
from projections.register.retellings.suggestions import Suggestions, suggest

router = APIRouter(prefix="/api/v1", tags=["retellings"], responses=may_answer(403, 404, 409))

Subject = Annotated[str, Path(description="An entry's, a telling's or a passage's id; or an excerpt's key.")]
Show = Annotated[tuple[str, ...], Query(description="The key of each that is compared.")]
Against = Annotated[str | None, Query(description="The key of the one that the others are set against, or `previous`.")]
Sought = Annotated[str, Query(max_length=limits.QUERY_CHARACTERS, description="Words to search for, or an address.")]


class Linking(Notation):
    retelling: Annotated[str, Field(strict=True, max_length=limits.QUERY_CHARACTERS)]
    """A telling's or a passage's id, an excerpt's key, or the address of the page of one."""


class LinkStored(View):
    entry: Id
    """For a duplicate, the entry that it was merged into."""
    key: str


@router.get("/retellings/{id}", response_model=Comparison)
def compare_retellings(
    custode: Open,
    caller: Caller,
    id: Subject,
    show: Show = (),
    against: Against = None,
    order: Order = "date",
    lang: Lang = "en",
) -> Response:
    """An entry's retellings, or a sentence's Bluntings, with their differences word by word.

    By default, up to six from across the years are set against the earliest. `show` chooses up to eight, linked or
    not; `against` may be one of them, or `previous`. One wording's key is `TELLING:MOVE`. Capitals and punctuation
    do not count; accents do. A text of over 10,000 words is shown unmarked.
    """
    return answer(compare(custode.projector, caller, id, show, against, order, lang))


@router.get("/retellings/{id}/suggestions", response_model=Suggestions)
def suggest_retellings(custode: Open, caller: Caller, id: Subject, find: Sought = "", lang: Lang = "en") -> Response:
    """What shares its rare words. With `find`, what that finds instead."""
    return answer(suggest(custode.projector, caller, id, find, lang))


@router.post("/register/{id}/retellings", status_code=201, response_model=LinkStored, openapi_extra=takes(Linking))
def link_retelling(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Link a telling or an excerpt to this entry. If it is linked already, nothing is stored.

    A key is a telling's or a passage's id, `RECORDING:CODE` for an excerpt, or a page's address.
    """
    entry, version = Links(custode.projector, caller).link(id, parsed(Linking, body).retelling)
    return answer(LinkStored(entry=entry.id, key=version.key), 201)


@router.delete("/register/{id}/retellings/{key}", status_code=204)
def unlink_retelling(custode: Open, caller: Archivist, id: str, key: str) -> None:
    """Unlink a telling or an excerpt. Its words stay where they are."""
    Links(custode.projector, caller).unlink(id, key)
