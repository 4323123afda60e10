"""The page on which an admin gets a speech model."""

from fastapi import Response

from api.pages.visits import Visiting, page_router
from archive.jobs.ledger import Ledger
from exchange.speech.sources import CONVERTED_FILES, MAKERS_FILES
from exchange.speech.wanted_models import list_models

router = page_router()


@router.get("/curate/speech")
def speech_page(visit: Visiting) -> Response:
    visit.require("admin")
    folder = visit.custode.settings.models
    return visit.page(
        "curating/speech.html",
        twin="/api/v1/speech/models",
        models=list_models(visit.archive, visit.viewer, folder),
        folder=str(folder),
        has_workers=bool(Ledger(visit.archive.database).workers()),
        makers_files=MAKERS_FILES,
        converted_files=CONVERTED_FILES,
    )
