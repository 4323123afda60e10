"""What is being done in the background, and what has failed."""

from fastapi import Response

from api.http.parameters import JobKinds
from api.pages.visits import Offset, Visiting, page_router
from projections.engine.paging import Page
from projections.views.jobs import list_jobs

router = page_router()

NEXT_SHOWN = 10


@router.get("/curate/jobs")
def jobs_page(visit: Visiting, kinds: JobKinds, offset: Offset = 0) -> Response:
    visit.require("archivist")
    archive, viewer, page = visit.archive, visit.viewer, Page(20, offset)
    return visit.page(
        "curating/jobs.html",
        twin="/api/v1/jobs",
        running=list_jobs(archive, kinds, viewer, Page(), "running"),
        waiting=list_jobs(archive, kinds, viewer, Page(NEXT_SHOWN), "waiting"),
        failed=list_jobs(archive, kinds, viewer, page, "failed"),
        page=page,
    )
