"""The page from which exports are downloaded: for whom, how much that leaves out, and to what purpose."""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode

from fastapi import Response

from api.http.routes.exports import As, Chosen, Selected, Year, place_to_count
from api.pages.visits import Visit, Visiting, page_router
from domain.errors import Forbidden, NotFound
from domain.privacy.levels import DEFAULT_LEVEL, LEVELS, Level
from exchange.exports.formats import FORMATS, PURPOSES, Format, Purpose
from exchange.exports.plans import YEARS, Plan, holding
from exchange.exports.preview import planned, preview_of
from exchange.exports.writers import format_named
from exchange.research.report_texts import figure_rows
from projections.engine.paging import Page
from projections.export.collection_order import heading
from projections.export.holdings import tables
from projections.export.scope import Amount, Scope
from projections.register.collection_view import collection_view, recordings_in
from projections.views.recordings import RecordingView, recording_view
from projections.views.replays import Board

router = page_router()


class Card(NamedTuple):
    purpose: Purpose
    formats: dict[str, Format]
    """Those that can be had. With none, it leads to the recordings."""
    holds: dict[str, Amount]
    """By format, of those that differ. A report's is not known without reading its year."""


@router.get("/exports")
def exports_page(visit: Visiting, scope: Selected, level: As, format: Chosen = "", year: Year = None) -> Response:
    """What is for archivists alone goes out only if that level is chosen."""
    archive, viewer = visit.archive, visit.viewer
    evening = Board.open(archive, scope.game, viewer).heading() if scope.game else None
    recording = recording_view(archive, viewer, scope.recording) if scope.recording else None
    collection = (
        collection_view(visit.custode.projector, viewer, scope.collection, Page(0)) if scope.collection else None
    )
    level = level or (DEFAULT_LEVEL if viewer.sees(DEFAULT_LEVEL) else viewer.level)
    with place_to_count(visit.request, viewer, format):
        plan = _plan(visit, scope, level, format, year)
        counted = preview_of(visit.custode.projector, viewer, level, format or None, plan) if plan else None
    chosen = {name: value for name, value in (("as", level), ("format", format), ("year", year)) if value}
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
        format=format,
        cards=_cards(plan, format, recording, has_record=_has_record(visit, scope, level)) if plan else [],
        has_photographs=plan and any(each.kind == "photograph" and each.is_open for each in plan.census.files),
        figures=figure_rows(counted.report, viewer.language) if counted and counted.report else [],
        this_year=archive.clock().year,
        years=YEARS,
        selection=selection,
        twin=f"/api/v1/exports?{urlencode(selection | chosen, doseq=True)}",
    )


def _cards(plan: Plan, chosen: str, recording: RecordingView | None, *, has_record: bool) -> list[Card]:
    if chosen:
        is_empty = plan.format.holds == "inventory" and not plan.holding.included.entries
        return [] if is_empty else [Card(PURPOSES[plan.format.purpose], {chosen: plan.format}, {})]
    selected = tables(plan.census).included
    if selected == Amount():
        return []
    can_have = {
        None: True,
        "game": has_record,
        "transcript": bool(recording and (recording.cues or recording.chapters)),
    }
    formats = sorted(FORMATS.items(), key=lambda each: each[1].secondary)
    transcribed = bool(recording.cues if recording else any(each.lines.shown for each in plan.census.files))
    purposes = [each for each in PURPOSES if transcribed or each != "transcript"]
    purposes.sort(key=lambda each: not (can_have["transcript"] and each in ("transcript", "speech")))
    cards = []
    for purpose in purposes:
        own = {name: each for name, each in formats if each.purpose == purpose and can_have[each.of_one]}
        unlike = {each.holds: name for name, each in reversed(own.items()) if each.holds != "year"}
        holds = {name: holding(own[name], plan.census).included for name in own if name in unlike.values()}
        if purpose != "inventory" or all(each.entries for each in holds.values()):
            cards.append(Card(PURPOSES[purpose], own, holds))
    return cards


def _plan(visit: Visit, scope: Scope, level: Level, format: str, year: int | None) -> Plan | None:
    """None if the evening or the recording is closed to that level."""
    format_named(format or "csv")
    with suppress(NotFound):
        return planned(visit.custode.projector, visit.viewer, scope, level, format, year)
    return None


def _has_record(visit: Visit, scope: Scope, level: Level) -> bool:
    """A game has none while it holds a secret."""
    if scope.extent == "game":
        with suppress(Forbidden):
            return bool(Board.open(visit.archive, scope.game or "", visit.viewer.at_level(level)).record())
    return False
