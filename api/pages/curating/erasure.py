"""What an erasure would take, to look at before it is confirmed; and what to do afterwards."""

from itertools import groupby

from fastapi import Response

from api.pages.visits import Offset, Visit, Visiting, page_router
from archive.recordings.loose_files import loose_files
from domain.input_types import known_id
from projections.engine.paging import Page
from projections.erasure import Erasure
from projections.published.status import site_status
from projections.views.personal_data import TextView, person_view
from projections.views.recording_list import lines_of
from projections.views.replays import Board

router = page_router()


def _place(text: TextView) -> tuple[str, str, str]:
    """What is the person's alone comes first, then evenings, entries and recordings."""
    return text.recording or "", text.entry or "", text.game or ""


def preview_page(visit: Visit, target: str, offset: int, *, of_person: bool, **facts: object) -> Response:
    preview = Erasure(visit.custode.projector, visit.viewer, target, person=of_person).preview()
    places = [list(texts) for _, texts in groupby(sorted(preview.texts, key=_place), _place)]
    page = Page(12, offset)
    listed = [*preview.mentions, *(texts[0] for texts in page.cut(places))]
    games = {text.game for text in listed if text.game}
    recordings = (*(text.recording for text in listed), *preview.same_file, *preview.documents)
    facts["recordings"] = lines_of(visit.archive, visit.viewer, recordings)
    evenings = {game: Board.open(visit.archive, game, visit.viewer).heading() for game in games}
    return visit.page("curating/erase.html", 200, preview=preview, places=places, page=page, evenings=evenings, **facts)


@router.get("/people/{id}/erasure")
def erase_person_page(visit: Visiting, id: str, offset: Offset = 0) -> Response:
    visit.require("archivist")
    person = person_view(visit.archive, visit.viewer, id)
    twin = f"/api/v1/people/{person.id}/erasure"
    return preview_page(visit, person.id, offset, of_person=True, person=person, back=None, twin=twin)


@router.get("/curate/erase/{id}")
def erase_item_page(visit: Visiting, id: str, back: str = "", offset: Offset = 0) -> Response:
    """`back` is the person for whose sake this text goes first."""
    visit.require("archivist")
    twin = f"/api/v1/register/{id}/erasure"
    return preview_page(visit, id, offset, of_person=False, person=None, back=known_id(back), twin=twin)


@router.get("/curate/erased")
def erased(visit: Visiting, scrubbed: bool = True, back: str = "") -> Response:
    visit.require("archivist")
    loose = loose_files(visit.archive, visit.viewer)
    site = site_status(visit.custode.projector, visit.viewer)
    return visit.page("curating/erased.html", scrubbed=scrubbed, loose=loose, site=site, back=known_id(back))
