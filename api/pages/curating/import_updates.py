"""The part of a spreadsheet's preview that offers to update an earlier import, and shows what would change."""

from api.pages.visits import Visit
from archive.register.earlier_imports import columns_of
from archive.register.sheet_updates import Order, update_import
from domain.errors import Conflict, Malformed, NotFound
from domain.privacy.levels import Level
from domain.register.sheet_imports import Sheet
from exchange.import_reports import resembled
from exchange.update_reports import taken_for, update_report
from projections.engine.paging import Page
from projections.views.imports import list_imports
from projections.views.people import Directory

MOST_SHOWN = 200


def update_preview(visit: Visit, sheet: Sheet, level: Level | None) -> dict[str, object]:
    """The address's `update` and `key` ask for the changes."""
    projector, viewer, query = visit.custode.projector, visit.viewer, visit.request.query_params
    resembles = resembled(projector, viewer, sheet)
    facts: dict[str, object] = {"resembles": resembles, "updating": "", "update": None, "unfit": None}
    if not viewer.may("archivist"):
        return facts
    batch, key = query.get("update", ""), query.get("key", resembles.key if resembles else "")
    facts |= {
        "updating": batch,
        "key": key,
        "keys": list(columns_of(sheet).values()),
        "imports": [each for each in list_imports(projector, viewer, Page(100)).items if not each.withdrawn],
        "choices": [(name, value) for name, value in query.multi_items() if name not in ("update", "key")],
        "most": MOST_SHOWN,
    }
    if not batch:
        return facts
    try:
        updated = update_import(visit.archive, viewer, sheet, Order(batch, key, level=level), dry_run=True)
    except (Malformed, Conflict, NotFound) as refusal:
        return facts | {"unfit": refusal.wording}
    report = update_report(updated, viewer)
    return facts | {
        "update": report,
        "guesses": taken_for(updated),
        "doubtful": [each for each in report.left_out if not each.entry][:MOST_SHOWN],
        "newcomers": Directory(projector, viewer).candidates(list(updated.newcomers.values())[:MOST_SHOWN]),
    }
