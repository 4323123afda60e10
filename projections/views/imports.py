"""The spreadsheets that were imported."""

from domain.input_types import Shown
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.values import Id
from projections.engine.paging import Page
from projections.engine.projector import Projector


class ImportLine(View):
    id: Id
    file_name: Shown | None
    entries: int
    at: str
    withdrawn: bool


class ImportList(View):
    total: int
    items: list[ImportLine]


def list_imports(projector: Projector, viewer: Viewer, page: Page) -> ImportList:
    viewer.require_to_see("archivist")
    with projector.reading() as tables:
        # An update can add rows.
        select = """SELECT id, file_name, (SELECT COUNT(*) FROM #items i WHERE i.batch = b.id AND i.kind = 'entry'), at,
            state, key FROM #imports b WHERE state IN ('published', 'withdrawn')"""
        total, rows = page.of(tables, select, [], "key DESC")
    gate = projector.archive.gate(viewer)
    items = [
        ImportLine(id=batch, file_name=gate.optional(name), entries=entries, at=at, withdrawn=state == "withdrawn")
        for batch, name, entries, at, state, _ in rows
    ]
    return ImportList(total=total, items=items)
