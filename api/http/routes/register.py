"""Routes that search the Register and keep its catalogue."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from api.http.authentication import Archivist, Caller, Member
from api.http.filters import Filters, Ignored
from api.http.parameters import Body, Lang, Open, Paged, answer, base_url, parsed, takes
from api.http.problems import may_answer
from archive.register.entries import Entries
from domain import limits
from domain.input_types import GivenId, Notation
from domain.play.views import View
from domain.register.entries import EntryChanges, EntryForm
from domain.values import Id
from exchange.import_reports import entry_warnings
from projections.register.item import Items
from projections.register.results import Item, Results
from projections.register.searching import search

router = APIRouter(prefix="/api/v1/register", tags=["register"], responses=may_answer(403, 404, 409))


class Duplicates(Notation):
    entries: Annotated[list[GivenId], Field(min_length=1, max_length=limits.LIST_ITEMS, fail_fast=True)]


class CorrectedItem(Item):
    warnings: list[str]


class Stored(View):
    id: Id


class EntryStored(Stored):
    warnings: list[str]


@router.get("", response_model=Results)
def search_register(
    custode: Open,
    caller: Caller,
    page: Paged,
    filters: Filters,
    ignored: Ignored,
    q: Annotated[str, Query(max_length=limits.QUERY_CHARACTERS)] = "",
    counts: Annotated[bool, Query(description="Also count the found items by each filter's values.")] = False,
    withdrawn: Annotated[bool, Query(description="Search the withdrawn entries instead.")] = False,
    lang: Lang = "en",
) -> Response:
    """The entries, tellings and passages that match `q`. With no `q`, all of them."""
    found = search(custode.projector, caller, q, filters, page, language=lang, counts=counts, withdrawn=withdrawn)
    return answer(found.model_copy(update={"ignored": ignored}))


@router.post("", status_code=201, response_model=EntryStored, openapi_extra=takes(EntryForm))
def add_entry(custode: Open, caller: Member, body: Body) -> Response:
    """Make an entry outside a game."""
    entries = Entries(custode.archive, caller)
    entry = entries.add(parsed(EntryForm, body))
    stored = EntryStored(id=entry, warnings=entry_warnings(entries, custode.projector, caller))
    return answer(stored, 201, {"Location": f"{router.prefix}/{entry}"})


@router.get("/{id}", response_model=Item)
def item(
    custode: Open, caller: Caller, request: Request, id: str, version: int | None = None, lang: Lang = "en"
) -> Response:
    """One entry, now or in an earlier `version`; or one telling or passage."""
    return answer(Items(custode.projector, caller, lang, base_url(request)).whole(id, version))


@router.patch("/{id}", response_model=CorrectedItem, openapi_extra=takes(EntryChanges))
def correct_entry(custode: Open, caller: Archivist, request: Request, id: str, body: Body) -> Response:
    entries = Entries(custode.archive, caller)
    entry = entries.correct(id, parsed(EntryChanges, body))
    item = Items(custode.projector, caller, base_url=base_url(request)).whole(entry)
    return answer(CorrectedItem(**dict(item), warnings=entry_warnings(entries, custode.projector, caller)))


@router.put("/{id}/withdrawal", status_code=204)
def withdraw_entry(custode: Open, caller: Archivist, id: str) -> None:
    """Take an entry out of the Register. Archivists can still read and restore it."""
    Entries(custode.archive, caller).withdraw(id)


@router.delete("/{id}/withdrawal", status_code=204)
def restore_entry(custode: Open, caller: Archivist, id: str) -> None:
    Entries(custode.archive, caller).restore(id)


@router.post("/{id}/merge", status_code=204, openapi_extra=takes(Duplicates))
def merge_entries(custode: Open, caller: Archivist, id: str, body: Body) -> None:
    """The `entries` are duplicates of this one. They keep their addresses, and point here."""
    Entries(custode.archive, caller).merge(id, parsed(Duplicates, body).entries)
