"""Importing a file: it is uploaded, looked at, and only then stored."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from fastapi import Query, Response

from api.pages.curating.import_updates import update_preview
from api.pages.visits import Offset, Visit, Visiting, page_router
from archive.recordings.uploads import Upload
from archive.register.sheet_imports import SheetImport
from domain import limits
from domain.errors import Conflict, Forbidden, IllegalMove, Malformed, NotFound
from domain.privacy.levels import DEFAULT_LEVEL, Level
from domain.register.sheet_imports import Sheet
from domain.text.messages import _
from domain.text.names import fold
from exchange.import_reports import import_record, is_record
from exchange.spreadsheets import Column, Outline, Untitled, read_outlines, read_sheet
from exchange.spreadsheets.formats import OLD_OFFICE, ZIP
from projections.engine.paging import Page
from projections.views.imports import list_imports
from projections.views.people import Directory

router = page_router()
MOST_KEEPERS = 2000
"""Those of a longer list become new people, whom an archivist can merge afterwards."""
UNFIT = (Malformed, IllegalMove, Conflict, Forbidden, NotFound)
"""What a file can be refused for."""
TO_OPEN = _("To let it open them too, an archivist can choose “As the column says, row by row” above.")


@router.get("/curate/imports")
def imports_page(visit: Visiting, offset: Offset = 0) -> Response:
    visit.require("member")
    page = Page(20, offset)
    earlier = list_imports(visit.custode.projector, visit.viewer, page) if visit.viewer.may("archivist") else None
    return visit.page("curating/imports.html", earlier=earlier, page=page, largest=limits.SHEET_BYTES)


@router.get("/curate/imports/{upload}")
def preview_import(
    visit: Visiting,
    upload: str,
    name: Annotated[str, Query(max_length=limits.NAME_CHARACTERS, description="The file's own.")] = "",
    field: Annotated[list[str] | None, Query(description="What each column fills, in their order.")] = None,
    level: Literal[Level, "column", ""] = "",
    encoding: str = "",
    header: Annotated[list[int] | None, Query(description="The row of each sheet's headers, in their order.")] = None,
    untitled: Annotated[Literal["skip", ""], Query(description="Whether rows with no title are left out.")] = "",
) -> Response:
    """With the level `column`, a column of levels may also open entries beyond the association."""
    visit.require("member")
    file = Upload(visit.archive, visit.viewer, upload)
    saved = file.read(limits.SHEET_BYTES)
    record = is_record(name, saved)
    facts: dict[str, object] = {"upload": file.id, "name": name, "level": level, "outlines": [], "refusal": None}
    facts |= {"header": header or [], "skipping": bool(untitled), "offer_skipping": bool(untitled)}
    facts |= {"encoding": encoding, "is_text": not saved.startswith((ZIP, OLD_OFFICE))}
    try:
        if record:
            custode = visit.custode
            facts["report"] = import_record(
                custode.games, custode.projector, visit.viewer, saved, DEFAULT_LEVEL, dry_run=True, encoding=encoding
            )
        else:
            outlines = read_outlines(saved, encoding, header or ())
            guessed = [column.field or "" for each in outlines for column in each.columns]
            typed = iter(field if field and len(field) == len(guessed) else guessed)
            facts["outlines"] = chosen = [
                (each, [(column, next(typed)) for column in each.columns]) for each in outlines
            ]
            facts["asked"] = asked = _mapping(chosen, opening=level == "column")
            facts["header_rows"] = rows = {each.name or "": each.header_row for each in outlines}
            sheet = read_sheet(saved, asked, TO_OPEN, encoding=encoding, header_rows=rows, skip_untitled=bool(untitled))
            facts |= _rehearse(visit, sheet, None if level in ("column", "") else level)
    except UNFIT as refusal:
        facts["refusal"] = refusal
        facts["offer_skipping"] = bool(untitled) or isinstance(refusal, Untitled)
    return visit.page("curating/record.html" if record else "curating/sheet.html", 200, **facts)


def _mapping(sheets: Sequence[tuple[Outline, Sequence[tuple[Column, str]]]], *, opening: bool) -> dict[str, str]:
    """Each sheet has its own. One with no title chosen is left out."""
    if not sheets:
        return {"level": "level"} if opening else {}
    if not any(field == "title" for _outline, columns in sheets for _column, field in columns):
        raise Malformed(_("Every entry needs a title: choose above the column that holds it."))
    return {
        f"{outline.name}:{field}" if outline.name else field: header
        for outline, columns in sheets
        for field, header in _departures(columns, opening=opening).items()
    }


def _departures(columns: Sequence[tuple[Column, str]], *, opening: bool) -> dict[str, str]:
    """Only what was chosen otherwise is asked for by name: a named column of levels can open entries."""
    chosen = {field: column.header for column, field in columns if field}
    if len(chosen) < sum(bool(field) for _column, field in columns):
        raise Malformed(_("Two columns go into the same field. Change one of them."))
    found = {column.field: column.header for column, _field in columns if column.field}
    named = {field for field in found | chosen if found.get(field) != chosen.get(field)}
    return {field: chosen.get(field, "") for field in sorted(named | ({"level"} & chosen.keys() if opening else set()))}


def _rehearse(visit: Visit, sheet: Sheet, level: Level | None) -> dict[str, object]:
    importer = SheetImport(visit.archive, visit.viewer, sheet, level)
    keepers = list({fold(name): name for row in sheet.rows for name in row.keepers}.values())
    rehearsed, directory = importer.run(dry_run=True), Directory(visit.custode.projector, visit.viewer)
    candidates = directory.candidates(keepers[:MOST_KEEPERS])
    # One whom the viewer cannot be shown is used again all the same, so no other choice is offered.
    offered = {name: one for name, one in rehearsed.again.items() if one in [p.id for p in candidates.get(name, ())]}
    return update_preview(visit, sheet, level) | {
        "sheet": sheet,
        "again": offered,
        "duplicate": rehearsed.duplicate,
        "levels": Counter(importer.levels),
        "candidates": {
            name: each for name, each in candidates.items() if name in offered or name not in rehearsed.again
        },
    }
