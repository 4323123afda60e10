"""Routes that seal, verify and back up the archive."""

from itertools import chain

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from api.http.authentication import Admin, Archivist, address_of
from api.http.head_requests import is_head
from api.http.parameters import Body, Open, answer, parsed, takes
from api.http.problems import may_answer
from archive.accounts.credentials import Issued
from archive.accounts.passwords import Door
from archive.integrity import verify as verification
from archive.integrity.last_runs import Upkeep, note, note_verdict, upkeep
from domain.input_types import Notation
from domain.play.views import View
from domain.publishing.seals import Seal
from exchange.backups.erasure_list import FILE_NAME, erasure_list
from exchange.backups.zip_backup import stream_backup

router = APIRouter(prefix="/api/v1", tags=["service"], responses=may_answer(403, 404))


class Verification(Notation):
    seal: str | None = None
    """Also check that the log still begins with the events under this seal."""


class Findings(verification.Verdict):
    pass  # In OpenAPI, `Verdict` is the table's on a card.


class Confirmation(Notation):
    current: str
    """The caller's own password."""


class Sealed(View):
    seal: str


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


@router.get("/upkeep")
def last_upkeep(custode: Open, caller: Archivist) -> Upkeep:
    """When the archive was last verified and backed up.

    While the clock is in doubt, it also has `clock`.
    """
    return upkeep(custode.archive, caller)


@router.get("/seal")
def seal(custode: Open, caller: Archivist) -> Sealed:
    """A short text that commits to the whole log so far."""
    return Sealed(seal=str(verification.seal(custode.archive)))


@router.post("/verifications", response_model=Findings, openapi_extra=takes(Verification))
def verify(custode: Open, caller: Archivist, body: Body) -> Response:
    """Check every chain of events, every text and every media file."""
    typed = parsed(Verification, body or b"{}").seal
    verdict = verification.verify(
        custode.archive, None if typed is None else Seal.read(typed), language=caller.language
    )
    note_verdict(custode.archive, verdict)
    return answer(verdict)


@router.post(
    "/backups", status_code=201, response_model=Issued, responses=may_answer(429), openapi_extra=takes(Confirmation)
)
def ask_for_backup(request: Request, custode: Open, caller: Admin, body: Body) -> Response:
    """A `token` by which the caller may download one backup, within five minutes."""
    current = parsed(Confirmation, body).current
    return answer(Door(custode.archive).backup_pass(caller, current, address_of(request)), 201)


@router.get("/backups/{token}", response_class=StreamingResponse, responses=may_answer(409))
def backup(request: Request, custode: Open, caller: Admin, token: str) -> StreamingResponse:
    """The whole archive, unencrypted. It counts as made once its last byte is sent."""
    archive = custode.archive
    headers = _saved_as(f"custode-{archive.clock():%Y-%m-%d-%H%M}.zip")
    if is_head(request):
        Door(archive).find_backup_pass(caller, token)
        return StreamingResponse((), headers=headers, media_type="application/zip")
    Door(archive).use_backup_pass(caller, token)
    pieces = stream_backup(archive, lambda made: note(archive, "backed_up", len(made.faults)))
    return StreamingResponse(chain([next(pieces)], pieces), headers=headers, media_type="application/zip")


@router.get("/erasures")
def erasures(custode: Open, caller: Archivist) -> Response:
    """The list to keep beside the backups, so that restoring an old one undoes no erasure. It holds only ids."""
    return Response(erasure_list(custode.archive), headers=_saved_as(FILE_NAME), media_type="application/json")
