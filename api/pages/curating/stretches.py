"""Choosing a stretch on a recording's waveform, and the lists of those that wait for an archivist to listen."""

from urllib.parse import urlencode

from fastapi import Response

from api.http.routes.stretches import Second, Settled, cut_of
from api.pages.visits import Offset, Visiting, page_router
from api.pages.waveforms import page_with_waveform
from projections.engine.paging import Page
from projections.erasure import Erasure
from projections.views.recordings import recording_view
from projections.views.replays import Board
from projections.views.stretches import Need, recording_stretches, waiting_stretches

router = page_router()


@router.get("/curate/stretches")
def waiting_stretches_page(visit: Visiting, need: Need = "erasure", offset: Offset = 0) -> Response:
    visit.require("archivist")
    page = Page(20, offset)
    waiting = waiting_stretches(visit.custode.projector, visit.viewer, need, page)
    recordings, games = ({getattr(each, name) for each in waiting.items} - {None} for name in ("recording", "game"))
    return visit.page(
        "curating/waiting_stretches.html",
        need=need,
        waiting=waiting,
        recordings={each: recording_view(visit.archive, visit.viewer, each) for each in recordings},
        evenings={each: Board.open(visit.archive, each, visit.viewer).heading() for each in games},
        page=page,
        twin=f"/api/v1/stretches?need={need}",
    )


@router.get("/curate/recordings/{id}/stretches")
def stretches_page(
    visit: Visiting,
    id: str,
    start: Settled = None,
    end: Settled = None,
    erased_start: Settled = None,
    erased_end: Settled = None,
) -> Response:
    """It opens with the stretch from `start` to `end` chosen, perhaps as the true times of an erased one."""
    visit.require("archivist")
    stretches = recording_stretches(visit.custode.projector, visit.viewer, id)
    settles = next((each for each in stretches.waiting if (each.start, each.end) == (erased_start, erased_end)), None)
    if settles and None in (start, end):
        start, end = settles.start, min(settles.end, stretches.seconds)
    return page_with_waveform(
        visit,
        "curating/stretches.html",
        recording=recording_view(visit.archive, visit.viewer, id),
        stretches=stretches,
        start=start,
        end=end,
        settles=settles,
        twin=f"/api/v1/recordings/{stretches.id}/stretches",
    )


@router.get("/curate/recordings/{id}/cut")
def cut_page(
    visit: Visiting, id: str, start: Second, end: Second, erased_start: Settled = None, erased_end: Settled = None
) -> Response:
    visit.require("archivist")
    cut = cut_of(start, end, erased_start, erased_end)
    preview = Erasure(visit.custode.projector, visit.viewer, id, cut=cut).preview()
    recording = recording_view(visit.archive, visit.viewer, id)
    times = {"start": start, "end": end, "erased_start": erased_start, "erased_end": erased_end}
    query = urlencode({name: second for name, second in times.items() if second is not None})
    twin = f"/api/v1/recordings/{recording.id}/cut?{query}"
    return visit.page("curating/cut.html", 200, recording=recording, preview=preview, query=query, twin=twin, **times)
