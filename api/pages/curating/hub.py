"""Where curating starts, with what needs attention; and the archive's upkeep."""

from fastapi import Response

from api.http.parameters import JobKinds
from api.pages.visits import Visit, Visiting, page_router
from archive.closings.closed_again import closed_again
from archive.closings.folders import folders
from archive.integrity import verify
from archive.integrity.last_runs import OLD_AFTER, upkeep, worry
from archive.recordings import inbox
from domain.text.catalogues import readings
from exchange.backups.automatic.status import autobackup_status
from projections.engine.paging import Page
from projections.published.status import site_status
from projections.views.assignments import list_assignments
from projections.views.consent_gaps import consent_gaps
from projections.views.jobs import count_jobs
from projections.views.narrator_requests import list_requests
from projections.views.people import MOST_COUNTED, Directory
from projections.views.stretches import waiting_stretches
from projections.views.waiting_offers import waiting_offers

router = page_router()


def _health(visit: Visit) -> dict[str, object]:
    state = upkeep(visit.archive, visit.viewer)
    worries = {"backup": worry(visit.archive, state.backed_up), "check": worry(visit.archive, state.verified)}
    backups = {
        "listed_in": folders(visit.archive),
        "automatic": autobackup_status(visit.archive, visit.viewer, visit.custode.own_folders),
    }
    return {"upkeep": state, "worries": worries, "days": OLD_AFTER.days, **backups}


@router.get("/curate")
def hub(visit: Visiting, kinds: JobKinds) -> Response:
    visit.require("member")
    unsorted = len(inbox.unsorted(visit.archive, visit.archive.gate(visit.viewer)))
    assigned = list_assignments(visit.custode.projector, visit.viewer, Page(0)).total
    if not visit.viewer.may("archivist"):
        return visit.page("curating/hub.html", unsorted=unsorted, assigned=assigned)
    directory = Directory(visit.custode.projector, visit.viewer)
    return visit.page(
        "curating/hub.html",
        200,
        unasked=directory.all(Page(0), without_consent=True).total,
        lookalikes=directory.count_lookalikes(),
        most_counted=MOST_COUNTED,
        placeholders=len(directory.placeholders()),
        requests=list_requests(visit.archive, visit.viewer, Page(0)).total,
        gaps=consent_gaps(visit.custode.projector, visit.viewer, Page(0)),
        unsorted=unsorted,
        assigned=assigned,
        jobs=count_jobs(visit.archive, kinds, visit.viewer),
        site=site_status(visit.custode.projector, visit.viewer),
        uncut=waiting_stretches(visit.custode.projector, visit.viewer, "erasure", Page(0)).total,
        offered=any(waiting_offers(visit.custode.projector, visit.viewer)),
        **_health(visit),
    )


@router.get("/curate/upkeep")
def upkeep_page(visit: Visiting) -> Response:
    visit.require("archivist")
    seal, today = str(verify.seal(visit.archive)), visit.archive.clock().date()
    facts = {"seal": seal, "today": today, "translations": readings(), **_health(visit)}
    facts["closed_again"] = closed_again(visit.archive, visit.viewer)
    return visit.page("curating/upkeep.html", 200, twin="/api/v1/upkeep", **facts)
