"""Routes for the automatic backups: how they stand, their key and their folders."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from api.http.authentication import Admin, Archivist, address_of
from api.http.backup_places import allowed_places
from api.http.parameters import Body, Open, answer, parsed, takes
from api.http.problems import may_answer
from api.http.routes.upkeep import Confirmation
from archive.accounts.passwords import Door
from archive.integrity import autobackup
from domain.errors import Conflict
from domain.input_types import Notation
from domain.play.views import View
from domain.text.messages import _
from domain.values import Id
from exchange.backups.automatic.commands import Autobackups, NewKey, ask_for_backups
from exchange.backups.automatic.keys import read_key
from exchange.backups.automatic.places import Places
from exchange.backups.automatic.status import AutobackupStatus, autobackup_status

router = APIRouter(prefix="/api/v1/autobackup", tags=["service"], responses=may_answer(403, 404))
FolderPath = Annotated[str | None, Query(max_length=4096)]


class KeyProof(Notation):
    key: str


class FolderChoice(Notation):
    folder: str
    synchronised: bool = False
    """Another program copies it off this computer, so its being on the archive's disk is no worry."""


class AddedFolder(View):
    id: Id


@router.get("")
def autobackup_state(custode: Open, caller: Archivist) -> AutobackupStatus:
    """The key's number, each folder's last good backup, and what needs attention."""
    return autobackup_status(custode.archive, caller, custode.own_folders)


@router.post(
    "/keys", status_code=201, response_model=NewKey, responses=may_answer(429), openapi_extra=takes(Confirmation)
)
def offer_recovery_key(request: Request, custode: Open, caller: Admin, body: Body) -> Response:
    """A new recovery key, shown only this once. It is not used until it has been proven."""
    Door(custode.archive).confirm(caller, parsed(Confirmation, body).current, address_of(request))
    return answer(Autobackups(custode.archive, caller).offer_key(), 201, {"Cache-Control": "no-store"})


@router.post("/proofs", status_code=204, openapi_extra=takes(KeyProof))
def prove_recovery_key(custode: Open, caller: Admin, body: Body) -> None:
    """Show that the new key, or the one in use, was kept. It is not stored."""
    Autobackups(custode.archive, caller).prove(read_key(parsed(KeyProof, body).key))


@router.get("/places")
def backup_places(custode: Open, caller: Admin, folder: FolderPath = None) -> Places:
    """The folders that the operator allows, or those inside one of them."""
    return allowed_places(custode).browse(folder)


@router.post("/folders", status_code=201, responses=may_answer(409), openapi_extra=takes(FolderChoice))
def add_backup_folder(custode: Open, caller: Admin, body: Body) -> AddedFolder:
    """Back up to this folder from now on."""
    choice = parsed(FolderChoice, body)
    folder = allowed_places(custode).path(choice.folder)
    if autobackup.key(custode.archive) is None:
        raise Conflict(_("Make a recovery key first."))
    backups = Autobackups(custode.archive, caller)
    return AddedFolder(id=backups.add_folder(folder, custode.own_folders, synchronised=choice.synchronised).id)


@router.delete("/folders/{id}", status_code=204)
def stop_backup_folder(custode: Open, caller: Admin, id: str) -> None:
    """What the folder holds stays."""
    Autobackups(custode.archive, caller).stop(id)


@router.post("/runs", status_code=204, responses=may_answer(409))
def back_up_now(custode: Open, caller: Archivist) -> None:
    """A job then backs up to every folder that is within reach."""
    ask_for_backups(custode.archive, caller)
