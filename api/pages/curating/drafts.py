"""Asking for machines' drafts: of several recordings, or of every new one."""

from itertools import islice
from typing import NamedTuple

from fastapi import Response

from api.pages.visits import Offset, Visit, Visiting, page_router
from archive.recordings.drafts.state import DraftSettings, draft_settings
from archive.state.items import find_recording
from domain.text.wording import Wording
from exchange.speech.drafting import usable_models
from exchange.speech.languages import language_names
from exchange.speech.models import Model, why_missing
from projections.engine.paging import Page
from projections.views.drafts import draft_of
from projections.views.recording_list import list_recordings
from projections.views.waiting_offers import waiting_offers

router = page_router()
OFFERS_SHOWN = 12


class Recogniser(NamedTuple):
    """What a form needs to offer a draft, or to say why it cannot."""

    missing: Wording | None
    models: list[Model]
    languages: dict[str, str]
    settings: DraftSettings


def recogniser(visit: Visit) -> Recogniser:
    models = usable_models(visit.custode.settings.models)
    return Recogniser(why_missing(), models, language_names(visit.viewer.language), draft_settings(visit.archive))


@router.get("/curate/drafts")
def drafts_page(visit: Visiting, offset: Offset = 0) -> Response:
    visit.require("member")
    archive, gate, page = visit.archive, visit.archive.gate(visit.viewer), Page(24, offset)
    found = list_recordings(visit.custode.projector, visit.viewer, page, "recording", alone=False)
    heard = [(each, find_recording(archive.log, each.id).recording) for each in found.items if each.audible]
    rows = [(line, draft_of(archive, gate, each), dict.fromkeys(map(gate.call, each.speakers))) for line, each in heard]
    waiting = (
        waiting_offers(visit.custode.projector, visit.viewer) if visit.viewer.may("archivist") and not offset else ()
    )
    offers = list(islice(waiting, OFFERS_SHOWN + 1))
    return visit.page(
        "curating/drafts.html",
        rows=rows,
        total=found.total,
        page=page,
        recogniser=recogniser(visit),
        offers=offers[:OFFERS_SHOWN],
        more_offers=len(offers) > OFFERS_SHOWN,
    )
