"""The page from which exports are downloaded: for whom, how much that leaves out, and to what purpose."""

from contextlib import suppress
from urllib.parse import urlencode

from fastapi import Response

from api.http.routes.exports import As, Selected
from api.pages.visits import Visit, Visiting, page_router
from domain.errors import Forbidden, NotFound
from domain.privacy.levels import DEFAULT_LEVEL, LEVELS, Level
from projections.export.contents import preview
from projections.export.scope import ExportPreview, Scope
from projections.views.recordings import recording_view
from projections.views.replays import Board

router = page_router()


@router.get("/exports")
def exports_page(visit: Visiting, scope: Selected, level: As) -> Response:
    """What is for archivists alone goes out only if that level is chosen."""
    archive, viewer = visit.archive, visit.viewer
    evening = Board.open(archive, scope.game, viewer).heading() if scope.game else None
    recording = recording_view(archive, viewer, scope.recording) if scope.recording else None
    level = level or (DEFAULT_LEVEL if viewer.sees(DEFAULT_LEVEL) else viewer.level)
    counted = _preview(visit, scope, level)
    asked = {"q": scope.query, "game": scope.game, "recording": scope.recording, "withdrawn": "true" * scope.withdrawn}
    selection = {name: value for name, value in (*asked.items(), *scope.filters.items()) if value}
    return visit.page(
        "exports.html",
        scope=scope,
        evening=evening,
        recording=recording,
        level=level,
        levels=[each for each in LEVELS if viewer.sees(each)],
        preview=counted,
        has_record=counted is not None and _has_record(visit, scope, level),
        selection=selection,
        twin=f"/api/v1/exports?{urlencode(selection | {'as': level})}",
    )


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
