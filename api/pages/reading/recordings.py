"""Recordings, photographs and documents: their list, and one beside its description and transcript."""

from contextlib import suppress
from typing import Annotated

from fastapi import Query, Response

from api.http.parameters import base_url
from api.pages.visits import Offset, Visit, Visiting, page_router
from domain.errors import NotFound
from projections.engine.paging import Page
from projections.indexes.register_files import FileKind
from projections.register.item import Items
from projections.views.drafts import draft_view
from projections.views.recording_list import list_recordings
from projections.views.recordings import has_open_wordings, recording_view
from projections.views.replays import Board

router = page_router()


@router.get("/recordings")
def recordings(visit: Visiting, kind: FileKind | None = None, alone: bool = False, offset: Offset = 0) -> Response:
    return list_page(visit, kind, offset, alone=alone, curating=False)


def list_page(visit: Visit, kind: FileKind | None, offset: int, *, alone: bool, curating: bool) -> Response:
    page = Page(24, offset)
    found = list_recordings(visit.custode.projector, visit.viewer, page, kind, alone=alone)
    twin = f"/api/v1/recordings?alone={str(alone).lower()}&limit={page.limit}&offset={offset}" + f"&kind={kind}" * bool(
        kind
    )
    facts = {"found": found, "kind": kind, "alone": alone, "curating": curating}
    return visit.page("reading/recordings.html", 200, page=page, twin=twin, **facts)


@router.get("/recordings/{id}")
def recording(
    visit: Visiting,
    id: str,
    t: Annotated[float | None, Query(ge=0, le=1e7, description="The second to start at.")] = None,
) -> Response:
    shown, cited = recording_view(visit.archive, visit.viewer, id), None
    items = Items(visit.custode.projector, visit.viewer, visit.language, base_url(visit.request))
    # One of which only some passages may be read is no item of the Register.
    with suppress(NotFound):
        cited = items.whole(shown.id).citation
    drafts = visit.viewer.may("member") and shown.audible and shown.seconds is not None
    return visit.page(
        "reading/recording.html",
        recording=shown,
        second=t,
        evening=Board.open(visit.archive, shown.game, visit.viewer).heading() if shown.game else None,
        entry=items.hit(shown.entry) if shown.entry else None,
        cited=cited,
        draft=draft_view(visit.archive, visit.viewer, shown.id) if drafts else None,
        indexes=drafts and visit.may_transcribe(shown.id),
        hides=has_open_wordings(visit.archive, visit.viewer, shown.id),
        twin=f"/api/v1/recordings/{shown.id}",
    )
