"""The automatic backups: how they stand, the recovery sheet, and choosing a folder."""

from fastapi import Response

from api.http.backup_places import allowed_places
from api.http.routes.autobackup import FolderPath
from api.pages.visits import Visiting, page_router
from archive.integrity import autobackup
from archive.jobs.ledger import Ledger
from exchange.backups.automatic.keys import why_unavailable
from exchange.backups.automatic.status import autobackup_status

router = page_router()


@router.get("/curate/backups")
def backups_page(visit: Visiting) -> Response:
    visit.require("archivist")
    return visit.page(
        "curating/autobackup.html",
        twin="/api/v1/autobackup",
        backups=autobackup_status(visit.archive, visit.viewer, visit.custode.own_folders),
        offered=autobackup.key(visit.archive, "offered") is not None,
        unavailable=(why := why_unavailable()) and visit.viewer.hears(why),
        workers=Ledger(visit.archive.database).workers(),
        today=visit.archive.clock().date(),
    )


@router.get("/curate/backups/folders")
def folders_page(visit: Visiting, folder: FolderPath = None) -> Response:
    visit.require("admin")
    return visit.page("curating/backup_folders.html", places=allowed_places(visit.custode).browse(folder))
