"""Writing and correcting entries, and the aliases by which the Register is searched."""

from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import RedirectResponse

from api.pages.visits import Visiting, page_router
from archive.register.aliases import list_aliases
from archive.register.curation import parts_apart
from domain import limits, streams
from projections.engine.paging import Page
from projections.register.item import Items
from projections.register.searching import search
from projections.views.closers import closers
from projections.views.people import Directory

router = page_router()
Sought = Annotated[str, Query(max_length=limits.QUERY_CHARACTERS)]


@router.get("/curate/write")
def new_entry(visit: Visiting) -> Response:
    visit.require("member")
    return visit.page("curating/new_entry.html")


@router.get("/curate/entries/{id}")
def curate_entry(visit: Visiting, id: str, q: Sought = "") -> Response:
    """`q` looks for its duplicates, which by default are sought by its title."""
    visit.require("member")
    projector, viewer = visit.custode.projector, visit.viewer
    entry = Items(projector, viewer, visit.language).whole(id)
    if entry.kind != "entry" or entry.merged_into:
        return RedirectResponse(f"/register/{entry.id}", 303)
    sought = q.strip() or entry.title[: limits.NAME_CHARACTERS]
    alike = search(projector, viewer, sought, {"kind": "entry"}, Page(11), language=visit.language)
    directory = Directory(projector, viewer)
    keepers = {each.id: each for keeper in entry.keepers for each in directory.of([keeper])}
    return visit.page(
        "curating/entry.html",
        entry=entry,
        keepers=keepers.values(),
        apart=parts_apart(visit.archive, "entry", entry.id, viewer) if viewer.may("archivist") else [],
        closers=closers(visit.archive, viewer, streams.entry(entry.id)),
        q=q,
        alike=[each for each in alike.items if each.id != entry.id],
    )


@router.get("/curate/aliases")
def aliases_page(visit: Visiting) -> Response:
    visit.require("archivist")
    aliases = list_aliases(visit.archive, visit.viewer)
    return visit.page("curating/aliases.html", aliases=aliases, twin="/api/v1/aliases")
