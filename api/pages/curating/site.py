"""Publishing the site: how it stands, and choosing its folder."""

from fastapi import Response

from api.http.backup_places import allowed_places
from api.http.routes.autobackup import FolderPath
from api.http.routes.site import site_folder
from api.pages.visits import Visiting, page_router
from archive.jobs.ledger import WHOLE_ARCHIVE, Ledger
from archive.publishing.site_orders import KIND, site_orders
from exchange.files.site_folder import LIST
from projections.published.status import site_status

router = page_router()


@router.get("/curate/site")
def site_page(visit: Visiting) -> Response:
    visit.require("archivist")
    ledger = Ledger(visit.archive.database)
    jobs = {each.variant: each for each in ledger.of(WHOLE_ARCHIVE) if each.kind == KIND}
    return visit.page(
        "curating/site.html",
        twin="/api/v1/site",
        orders=[(each, jobs.get(each.id)) for each in site_orders(visit.archive).values()],
        site=site_status(visit.custode.projector, visit.viewer),
        workers=ledger.workers(),
        has_folders=bool(visit.viewer.may("admin") and allowed_places(visit.custode).roots),
    )


@router.get("/curate/site/folders")
def site_folders_page(visit: Visiting, folder: FolderPath = None) -> Response:
    visit.require("admin")
    here = site_folder(visit.custode, folder) if folder else None
    places, has_site = allowed_places(visit.custode).browse(folder), here and (here / LIST).is_file()
    return visit.page("curating/site_folders.html", places=places, has_site=has_site)
