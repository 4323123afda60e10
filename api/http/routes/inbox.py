"""Routes for the inbox: many files that come in first, and are sorted afterwards."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from api.http.authentication import Member
from api.http.parameters import Body, Open, Paged, answer, parsed, takes
from api.http.problems import may_answer
from archive.recordings.inbox import take_in
from archive.recordings.sorting import Sorting, sort
from domain import limits
from domain.input_types import GivenId, Keyword, Notation
from domain.play.views import View
from domain.values import Id
from exchange.import_reports import namesakes
from projections.views.inbox import Inbox, OwnDates, inbox, own_dates

router = APIRouter(prefix="/api/v1/inbox", tags=["recordings"], responses=may_answer(403, 404, 409))


class Arrival(Notation):
    upload: GivenId
    file_name: str | None = None
    level: Keyword[Literal["members", "archivists"]] | None = None


class Arrived(View):
    id: Id
    warnings: list[str]


class FileOutcome(View):
    id: Id
    ok: bool
    message: str | None
    """Why it was refused, or else what is worth knowing."""


class SortingReport(View):
    outcomes: list[FileOutcome]
    """In the order of `recordings`."""
    newcomers: dict[Id, str]
    """The people who were made of new names."""
    warnings: list[str]


@router.get("", response_model=Inbox)
def unsorted_files(custode: Open, caller: Member, page: Paged) -> Response:
    """What is not sorted yet: a member's own files, or for an archivist everybody's."""
    return answer(inbox(custode.archive, caller, page))


@router.post("", status_code=201, response_model=Arrived, openapi_extra=takes(Arrival))
def put_in_inbox(custode: Open, caller: Member, body: Body) -> Response:
    """Store a finished upload, standing alone and within the association. Sent again, it adds nothing more."""
    form = parsed(Arrival, body)
    added = take_in(custode.archive, caller, form.upload, form.file_name, form.level)
    arrived = Arrived(id=added.id, warnings=list(map(caller.hears, added.warnings)))
    return answer(arrived, 201, {"Location": f"/api/v1/recordings/{added.id}"})


@router.get("/dates", response_model=OwnDates)
def dates_in_tags(
    custode: Open, caller: Member, recording: Annotated[list[str] | None, Query(max_length=limits.LIST_ITEMS)] = None
) -> Response:
    """The dates that these files of the inbox have in their tags. Reading them stores nothing."""
    return answer(own_dates(custode.archive, caller, recording or ()))


@router.post("/sorting", response_model=SortingReport, openapi_extra=takes(Sorting))
def sort_files(custode: Open, caller: Member, body: Body) -> Response:
    """Give several files an entry, people, a date, a place and a level. One that is refused does not stop the rest.

    It takes up to 1,000. A blank field changes nothing, and people join those whom a file already has; a new name is
    one new person for all the files. `own_dates` takes the day in each file's tags. That is never stored unasked: a
    camera's clock may be wrong, and a scan has the day of scanning. `done` takes the files out of the inbox.
    """
    outcomes, newcomers, warnings = sort(custode.archive, caller, parsed(Sorting, body))
    report = SortingReport(
        outcomes=[
            FileOutcome(id=each.id, ok=each.ok, message=" ".join(map(caller.hears, each.remarks)) or None)
            for each in outcomes
        ],
        newcomers=newcomers,
        warnings=[*map(caller.hears, warnings), *namesakes(custode.projector, caller, newcomers.values(), newcomers)],
    )
    return answer(report)
