"""Routes that import spreadsheets, and game records that were uploaded."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.http.authentication import Archivist, Member
from api.http.parameters import FILE, Body, Open, Paged, Pairs, answer, parsed, takes
from api.http.problems import may_answer
from archive.recordings.uploads import Upload
from archive.register.sheet_imports import SheetImport, withdraw_import
from archive.register.sheet_updates import Order
from domain import limits
from domain.errors import Malformed
from domain.input_types import FAIL_FAST, Flag, GivenId, Keyword, Name, Notation
from domain.privacy.levels import DEFAULT_LEVEL, Level
from domain.register.sheet_imports import Sheet
from domain.text.messages import _
from exchange.import_reports import (
    RecordReport,
    SheetReport,
    header_rows,
    import_record,
    pairs,
    resembled,
    sheet_report,
    update_sheet,
)
from exchange.spreadsheets import read_sheet
from projections.views.imports import ImportList, list_imports

Encoding = Annotated[str | None, Query(description="Of a text file, such as cp1252; by default it is found.")]
router = APIRouter(prefix="/api/v1", tags=["imports"], responses=may_answer(403, 404, 409))


class RecordChoices(Notation):
    level: Keyword[Level] | None = None
    dry_run: Flag = False
    encoding: Name | None = None


class SheetChoices(RecordChoices):
    file_name: Name | None = None
    columns: Annotated[dict[str, str], FAIL_FAST] = {}  # noqa: RUF012
    """A field's column, by its header. An empty one leaves the field unfilled. `SHEET:FIELD` holds for one sheet."""
    header_rows: Annotated[dict[str, int], FAIL_FAST] = {}  # noqa: RUF012
    """The row that holds a sheet's headers, by its name; under an empty name, that of any other."""
    skip_untitled: Flag = False
    people: Annotated[dict[Name, GivenId], FAIL_FAST] = {}  # noqa: RUF012
    """The keepers whom the archive already has, by their names in the file."""
    update: GivenId | None = None
    """An earlier import to correct, instead of adding every row. For archivists."""
    key: str = ""
    """With `update`: the column by which a row is known again."""
    new: Annotated[list[str], FAIL_FAST] = []  # noqa: RUF012
    """With `update`: the keys of rows that were left out as doubtful, and are new."""


@router.post("/imports", status_code=201, response_model=SheetReport, responses=may_answer(413), openapi_extra=FILE)
def import_sheet(
    custode: Open,
    caller: Member,
    body: Body,
    map: Annotated[Pairs, Query(description="FIELD=COLUMN")] = None,
    person: Annotated[Pairs, Query(description="NAME=ID: a keeper whom the archive already has.")] = None,
    access: Level | None = None,
    dry_run: bool = False,
    update: Annotated[str | None, Query(description="An earlier import to correct, instead of adding.")] = None,
    key: Annotated[str, Query(description="With `update`: the column by which a row is known again.")] = "",
    new: Annotated[Pairs, Query(description="With `update`: the key of a doubtful row that is new.")] = None,
    encoding: Encoding = None,
    header_row: Annotated[Pairs, Query(description="N, or SHEET:N: the row that holds the headers.")] = None,
    skip_untitled: bool = False,
) -> Response:
    """The body is the spreadsheet itself. It is stored whole or not at all.

    It may have 20 MB; send a larger one as an upload. The answer names a `guessed_encoding`.
    """
    sheet = read_sheet(
        body,
        pairs(map or (), "FIELD=COLUMN"),
        encoding=encoding,
        header_rows=header_rows(header_row or ()),
        skip_untitled=skip_untitled,
    )
    order = Order(update or "", key, new or (), access, pairs(person or (), "NAME=ID"))
    return answer(_store(custode, caller, sheet, order, None, dry_run=dry_run), 201)


def _store(
    custode: Open, caller: Member, sheet: Sheet, order: Order, name: str | None, *, dry_run: bool
) -> SheetReport:
    if order.batch:
        return update_sheet(custode.projector, caller, sheet, order, dry_run=dry_run)
    if order.key or order.new:
        raise Malformed(_("A key goes with `update`, which names the earlier import."))
    importer = SheetImport(custode.archive, caller, sheet, order.level)
    resembles = resembled(custode.projector, caller, sheet)
    imported = importer.run(people=order.people, file_name=name, dry_run=dry_run)
    return sheet_report(sheet, imported, custode.projector, caller, resembles)


@router.post("/uploads/{id}/entries", status_code=201, response_model=SheetReport, openapi_extra=takes(SheetChoices))
def import_uploaded_sheet(custode: Open, caller: Member, id: str, body: Body) -> Response:
    """Import a finished upload as a spreadsheet. That uses the upload up, unless it is a dry run.

    The answer names an earlier import that the file `resembles`. With `update`, `key` and `new`, an archivist
    corrects that one instead, and the answer lists the changes under `update`.
    """
    upload, chosen = Upload(custode.archive, caller, id), parsed(SheetChoices, body or b"{}")
    sheet = read_sheet(
        upload.read(limits.SHEET_BYTES),
        chosen.columns,
        encoding=chosen.encoding,
        header_rows=chosen.header_rows,
        skip_untitled=chosen.skip_untitled,
    )
    order = Order(chosen.update or "", chosen.key, chosen.new, chosen.level, chosen.people)
    report = _store(custode, caller, sheet, order, chosen.file_name, dry_run=chosen.dry_run)
    if not chosen.dry_run:
        upload.delete()
    return answer(report, 201)


@router.post("/uploads/{id}/game", status_code=201, response_model=RecordReport, openapi_extra=takes(RecordChoices))
def import_uploaded_record(custode: Open, caller: Member, id: str, body: Body) -> Response:
    """Import a finished upload as a game record. That uses the upload up, unless it is a dry run."""
    upload, chosen = Upload(custode.archive, caller, id), parsed(RecordChoices, body or b"{}")
    saved, level = upload.read(limits.RECORD_BYTES), chosen.level or DEFAULT_LEVEL
    report = import_record(
        custode.games, custode.projector, caller, saved, level, dry_run=chosen.dry_run, encoding=chosen.encoding
    )
    if not chosen.dry_run:
        upload.delete()
    return answer(report, 201)


@router.get("/imports", response_model=ImportList)
def imports(custode: Open, caller: Archivist, page: Paged) -> Response:
    """The imported spreadsheets."""
    return answer(list_imports(custode.projector, caller, page))


@router.put("/imports/{id}/withdrawal", status_code=204)
def withdraw(custode: Open, caller: Archivist, id: str) -> None:
    """Withdraw all the entries of one import. Its file can then be imported again."""
    withdraw_import(custode.archive, caller, id)
