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
    """The entries, tellings and passages that match `q`. With no `q`, all of them.

    Like every route that takes the filters, it lists unknown parameters in `ignored`; a file has them in the header
    `Custode-Ignored`. A hit's `highlights` are offsets into its `snippet`, which is plain text. `counts` gives each
    filter's 50 commonest values among all the hits.

    A cue's translation is searched, and a telling's prompt is not. An entry is also found, and filtered, by the
    place of its evening (`evening_place`). A passage has its recording's `title`, `period`, `place` and `language`,
    for those who may read that description. A hit with `"checked": false` holds a machine's words that nobody has
    checked.

    A word of four letters or more that finds nothing is widened to at most five spellings, one slip away, or two
    from eight letters on. Only the first five such words of a query are. Any other sign is a separator, and never an
    error. A query has at most 1,000 characters. Words are compared by their first 64, and one item is indexed up to
    about 900 kB of distinct words.

    A phrase may run on through consecutive cues of one speaker, or of no named speaker, if the viewer may see them
    all. It is one hit, at its first cue, and comes after the others. Without quotes, the query's words must meet
    near the break, in their order: within three words of it. Of a query with `OR`, the first 32 combinations are
    sought across cues. A hit with `"checked": false` holds a machine's words that nobody has checked, and is marked
    so.
    """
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
    """One entry, now or in an earlier `version`; or one telling or passage.

    A telling or a passage has versions too, and a blunted sentence has all its `wordings`. An entry's `feast_days`,
    such as `["03-19"]`, come from its period and its occasion. With rough coordinates it has `rough`, and inside the
    association `exact_coordinates`.

    A passage that was joined to another, removed, or replaced with its transcript keeps its address, and shows
    today's words beside its own. An address from release 0.1.0 stays with the transcript that it named at the
    upgrade.

    An entry that was made of a telling is cited with that evening's date and place. It is undated for a reader who
    may not see the evening.
    """
    return answer(Items(custode.projector, caller, lang, base_url(request)).whole(id, version))


@router.patch("/{id}", response_model=CorrectedItem, openapi_extra=takes(EntryChanges))
def correct_entry(custode: Open, caller: Archivist, request: Request, id: str, body: Body) -> Response:
    """Correct an entry, as a new version. `null` empties a field.

    `hide_earlier` keeps the earlier versions for archivists. With new keepers, what it now says is theirs alone, and
    so are its files that have no speakers of their own, unless `files_stay`. Replaced wordings follow the old and
    the new.
    """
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
    """Put a withdrawn entry back."""
    Entries(custode.archive, caller).restore(id)


@router.post("/{id}/merge", status_code=204, openapi_extra=takes(Duplicates))
def merge_entries(custode: Open, caller: Archivist, id: str, body: Body) -> None:
    """The `entries` are duplicates of this one. They keep their addresses, and point here.

    This one takes over their tellings and recordings, and no field is copied. It cannot be undone, but a duplicate
    stands on its own again if this entry goes with its keeper or its import.
    """
    Entries(custode.archive, caller).merge(id, parsed(Duplicates, body).entries)
