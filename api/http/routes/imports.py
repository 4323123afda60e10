"""Routes that import spreadsheets, and game records that were uploaded."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.http.authentication import Archivist, Member
from api.http.parameters import FILE, Body, Open, Paged, Pairs, answer, parsed, takes
from api.http.problems import may_answer
from archive.recordings.uploads import Upload
from archive.register.sheet_imports import SheetImport, withdraw_import
from domain import limits
from domain.input_types import Flag, GivenId, Keyword, Name, Notation
from domain.privacy.levels import DEFAULT_LEVEL, Level
from exchange.import_reports import RecordReport, SheetReport, header_rows, import_record, pairs, sheet_report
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
    columns: dict[str, str] = {}  # noqa: RUF012
    """A field's column, by its header. An empty one leaves the field unfilled. `SHEET:FIELD` holds for one sheet."""
    header_rows: dict[str, int] = {}  # noqa: RUF012
    """The row that holds a sheet's headers, by its name; under an empty name, that of any other."""
    skip_untitled: Flag = False
    people: dict[Name, GivenId] = {}  # noqa: RUF012
    """The keepers whom the archive already has, by their names in the file."""


@router.post("/imports", status_code=201, response_model=SheetReport, responses=may_answer(413), openapi_extra=FILE)
def import_sheet(
    custode: Open,
    caller: Member,
    body: Body,
    map: Annotated[Pairs, Query(description="FIELD=COLUMN")] = None,
    person: Annotated[Pairs, Query(description="NAME=ID: a keeper whom the archive already has.")] = None,
    access: Level | None = None,
    dry_run: bool = False,
    encoding: Encoding = None,
    header_row: Annotated[Pairs, Query(description="N, or SHEET:N: the row that holds the headers.")] = None,
    skip_untitled: bool = False,
) -> Response:
    """The body is the spreadsheet itself. It is stored whole or not at all."""
    sheet = read_sheet(
        body,
        pairs(map or (), "FIELD=COLUMN"),
        encoding=encoding,
        header_rows=header_rows(header_row or ()),
        skip_untitled=skip_untitled,
    )
    imported = SheetImport(custode.archive, caller, sheet, access).run(
        people=pairs(person or (), "NAME=ID"), dry_run=dry_run
    )
    return answer(sheet_report(sheet, imported, custode.projector, caller), 201)


@router.post("/uploads/{id}/entries", status_code=201, response_model=SheetReport, openapi_extra=takes(SheetChoices))
def import_uploaded_sheet(custode: Open, caller: Member, id: str, body: Body) -> Response:
    """Import a finished upload as a spreadsheet. That uses the upload up, unless it is a dry run."""
    upload, chosen = Upload(custode.archive, caller, id), parsed(SheetChoices, body or b"{}")
    sheet = read_sheet(
        upload.read(limits.SHEET_BYTES),
        chosen.columns,
        encoding=chosen.encoding,
        header_rows=chosen.header_rows,
        skip_untitled=chosen.skip_untitled,
    )
    imported = SheetImport(custode.archive, caller, sheet, chosen.level).run(
        people=chosen.people, file_name=chosen.file_name, dry_run=chosen.dry_run
    )
    if not chosen.dry_run:
        upload.delete()
    return answer(sheet_report(sheet, imported, custode.projector, caller), 201)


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
    return answer(list_imports(custode.projector, caller, page))


@router.put("/imports/{id}/withdrawal", status_code=204)
def withdraw(custode: Open, caller: Archivist, id: str) -> None:
    """Withdraw all the entries of one import. Its file can then be imported again."""
    withdraw_import(custode.archive, caller, id)
