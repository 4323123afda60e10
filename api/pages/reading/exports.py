"""The page from which exports are downloaded: for whom, how much that leaves out, and to what purpose."""

from contextlib import suppress
from urllib.parse import urlencode

from fastapi import Response

from api.http.routes.exports import As, Selected
from api.pages.visits import Visit, Visiting, page_router
from domain.errors import Forbidden, NotFound
from domain.privacy.levels import DEFAULT_LEVEL, LEVELS, Level
from exchange.exports.formats import FORMATS, PURPOSES, Format, Purpose
from projections.engine.paging import Page
from projections.export.collection_order import heading
from projections.export.contents import preview
from projections.export.scope import ExportPreview, Scope
from projections.register.collection_view import collection_view, recordings_in
from projections.views.recordings import RecordingView, recording_view
from projections.views.replays import Board

router = page_router()


@router.get("/exports")
def exports_page(visit: Visiting, scope: Selected, level: As) -> Response:
    """What is for archivists alone goes out only if that level is chosen."""
    archive, viewer = visit.archive, visit.viewer
    evening = Board.open(archive, scope.game, viewer).heading() if scope.game else None
    recording = recording_view(archive, viewer, scope.recording) if scope.recording else None
    collection = (
        collection_view(visit.custode.projector, viewer, scope.collection, Page(0)) if scope.collection else None
    )
    level = level or (DEFAULT_LEVEL if viewer.sees(DEFAULT_LEVEL) else viewer.level)
    counted = _preview(visit, scope, level)
    asked = {"q": scope.query, "game": scope.game, "recording": scope.recording, "withdrawn": "true" * scope.withdrawn}
    asked["collection"] = scope.collection
    selection = {name: value for name, value in (*asked.items(), *scope.filters.items()) if value}
    return visit.page(
        "exports.html",
        scope=scope,
        evening=evening,
        recording=recording,
        collection=collection,
        transcribed=recordings_in(visit.custode.projector, viewer, collection.id) if collection else [],
        is_untitled=collection and not heading(visit.custode.projector, viewer.at_level(level), collection.id)[0],
        level=level,
        levels=[each for each in LEVELS if viewer.sees(each)],
        preview=counted,
        cards=_cards(counted, recording, has_record=_has_record(visit, scope, level)) if counted else [],
        selection=selection,
        twin=f"/api/v1/exports?{urlencode(selection | {'as': level}, doseq=True)}",
    )


def _cards(
    counted: ExportPreview, recording: RecordingView | None, *, has_record: bool
) -> list[tuple[Purpose, dict[str, Format]]]:
    """Each purpose with the formats that can be had. A card with none leads to the recordings."""
    can_have = {
        None: True,
        "game": has_record,
        "transcript": bool(recording and (recording.cues or recording.chapters)),
    }
    formats = sorted(FORMATS.items(), key=lambda each: each[1].secondary)
    transcribed = bool(recording.cues if recording else counted.included.passages)
    purposes = [each for each in PURPOSES if transcribed or each != "transcript"]
    purposes.sort(key=lambda each: not (can_have["transcript"] and each in ("transcript", "speech")))
    return [
        (PURPOSES[purpose], {name: each for name, each in formats if each.purpose == purpose and can_have[each.of_one]})
        for purpose in purposes
    ]


def _preview(visit: Visit, scope: Scope, level: Level) -> ExportPreview | None:
    """None if the evening or the recording is closed to that level."""
    with suppress(NotFound):
        return preview(visit.custode.projector, visit.viewer, scope, level)
    return None


def _has_record(visit: Visit, scope: Scope, level: Level) -> bool:
    """A game has none while it holds a secret."""
    if scope.extent == "game":
        with suppress(Forbidden):
            return bool(Board.open(visit.archive, scope.game or "", visit.viewer.at_level(level)).record())
    return False
