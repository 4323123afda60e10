"""Routes that import spreadsheets."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.http.callers import Archivist, Member
from api.http.given import FILE, Body, Open, Paged, Pairs, answer
from api.http.problems import may_answer
from archive.importing import SheetImport, withdraw_import
from domain.access import Level
from exchange.imports import SheetReport, pairs, sheet_report
from exchange.spreadsheets import read_sheet
from projections.import_list import ImportList, list_imports

router = APIRouter(prefix="/api/v1/imports", tags=["imports"], responses=may_answer(403, 404))


@router.post("", status_code=201, response_model=SheetReport, responses=may_answer(413), openapi_extra=FILE)
def import_sheet(
    custode: Open,
    caller: Member,
    body: Body,
    map: Annotated[Pairs, Query(description="FIELD=COLUMN")] = None,
    person: Annotated[Pairs, Query(description="NAME=ID: a keeper whom the archive already has.")] = None,
    access: Level | None = None,
    dry_run: bool = False,
) -> Response:
    """The body is the spreadsheet itself. It is stored whole or not at all."""
    sheet = read_sheet(body, pairs(map or (), "FIELD=COLUMN"))
    imported = SheetImport(custode.archive, caller, sheet, access).run(
        people=pairs(person or (), "NAME=ID"), dry_run=dry_run
    )
    return answer(sheet_report(sheet, imported, custode.projector, caller), 201)


@router.get("", response_model=ImportList)
def imports(custode: Open, caller: Archivist, page: Paged) -> Response:
    return answer(list_imports(custode.projector, caller, page))


@router.put("/{id}/withdrawal", status_code=204)
def withdraw(custode: Open, caller: Archivist, id: str) -> None:
    """Withdraw all the entries of one import. Its file can then be imported again."""
    withdraw_import(custode.archive, caller, id)
