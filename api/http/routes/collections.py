"""Routes for collections, and for changing many things of the Register at once."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from api.http.authentication import Archivist, Caller, SignedIn
from api.http.parameters import Body, Lang, Open, Paged, answer, base_url, parsed, takes
from api.http.problems import may_answer
from api.http.routes.register import Stored
from archive.register.collections import Collections
from domain.register.collections import CollectionChanges
from projections.register.bulk_changes import BulkChange, BulkReport, make_changes, preview_changes
from projections.register.collecting import Adding, Addition, Collecting, NewCollection, PieceMove, PieceRemoval
from projections.register.collection_list import CollectionList, list_collections
from projections.register.collection_view import CollectionView, collection_view

router = APIRouter(prefix="/api/v1", tags=["collections"], responses=may_answer(403, 404))


@router.get("/collections", response_model=CollectionList)
def collections(
    custode: Open,
    caller: Caller,
    page: Paged,
    withdrawn: Annotated[bool, Query(description="The withdrawn ones instead.")] = False,
) -> Response:
    """The newest first, at most 100 to an answer."""
    return answer(list_collections(custode.projector, caller, page, withdrawn=withdrawn))


@router.post(
    "/collections",
    status_code=201,
    response_model=Addition,
    openapi_extra=takes(NewCollection),
    responses=may_answer(413),
)
def make_collection(custode: Open, caller: SignedIn, body: Body) -> Response:
    """Make a collection, of up to 2,000 `items` (ids or addresses) or a whole `search`.

    A researcher or a member may give it their own level or a closer one, and always sees it. Only an archivist opens
    it further. From then on its maker can only take pieces out, withdraw it, or set the level back.
    """
    made = Collecting(custode.projector, caller).make(parsed(NewCollection, body))
    return answer(made, 201, {"Location": f"/api/v1/collections/{made.id}"})


@router.get("/collections/{id}", response_model=CollectionView)
def collection(custode: Open, caller: Caller, request: Request, id: str, page: Paged, lang: Lang = "en") -> Response:
    """With the pieces that the caller may see, at most 200 to an answer.

    Counts and positions are of what the caller may see, so a closed piece leaves no gap. A merged piece shows as the
    entry that remains, and a corrected one in today's words.
    """
    return answer(collection_view(custode.projector, caller, id, page, lang, base_url(request)))


@router.patch("/collections/{id}", response_model=Stored, openapi_extra=takes(CollectionChanges))
def change_collection(custode: Open, caller: SignedIn, id: str, body: Body) -> Response:
    """Its title, its introduction or its level."""
    return answer(Stored(id=Collections(custode.archive, caller).describe(id, parsed(CollectionChanges, body))))


@router.post(
    "/collections/{id}/pieces", response_model=Addition, openapi_extra=takes(Adding), responses=may_answer(413)
)
def add_pieces(custode: Open, caller: SignedIn, id: str, body: Body) -> Response:
    """At its end.

    All the picks are added or none, unless `skip_missing`.
    """
    return answer(Collecting(custode.projector, caller).add(id, parsed(Adding, body)))


@router.post("/collections/{id}/removals", response_model=Stored, openapi_extra=takes(PieceRemoval))
def remove_pieces(custode: Open, caller: SignedIn, id: str, body: Body) -> Response:
    """They stay in the archive."""
    return answer(Stored(id=Collecting(custode.projector, caller).remove(id, parsed(PieceRemoval, body).pieces)))


@router.post("/collections/{id}/order", response_model=Stored, openapi_extra=takes(PieceMove))
def move_piece(custode: Open, caller: SignedIn, id: str, body: Body) -> Response:
    """Move the piece with this key to a new position, counted from 1."""
    return answer(Stored(id=Collecting(custode.projector, caller).move(id, parsed(PieceMove, body))))


@router.put("/collections/{id}/withdrawal", status_code=204)
def withdraw_collection(custode: Open, caller: SignedIn, id: str) -> None:
    """Keep it for archivists, and for a maker who withdrew it. Its pieces stay as they are."""
    Collections(custode.archive, caller).withdraw(id)


@router.delete("/collections/{id}/withdrawal", status_code=204)
def restore_collection(custode: Open, caller: SignedIn, id: str) -> None:
    """Bring a withdrawn collection back."""
    Collections(custode.archive, caller).restore(id)


@router.post(
    "/bulk-changes", response_model=BulkReport, openapi_extra=takes(BulkChange), responses=may_answer(409, 412, 413)
)
def change_in_bulk(
    custode: Open,
    caller: Archivist,
    body: Body,
    dry_run: Annotated[bool, Query(description="Only give the preview.")] = False,
    shown: Annotated[str | None, Query(description="The preview's `fingerprint`.")] = None,
) -> Response:
    """Give entries and files a level, a tag or a place, in one transaction.

    A level only closes, unless `open`. With `shown`, the `fingerprint` of a dry run, 412 if it would do anything
    else.
    """
    asked, projector = parsed(BulkChange, body), custode.projector
    return answer(
        preview_changes(projector, caller, asked) if dry_run else make_changes(projector, caller, asked, shown)
    )
