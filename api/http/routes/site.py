"""Routes for publishing the site, and for how it stands."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from api.http.authentication import Admin, Archivist
from api.http.backup_places import allowed_places
from api.http.export_limit import Download
from api.http.parameters import Body, Open, answer, parsed, takes
from api.http.problems import may_answer
from api.http.routes.register import Stored
from api.wiring import Custode
from archive.publishing import publications
from archive.publishing.identity import Identity, set_identity
from archive.publishing.site_orders import order_site
from archive.time_zone import local_day
from domain.errors import Conflict, Forbidden, NotFound
from domain.input_types import Keyword, Notation
from domain.publishing.identity import SiteAddress, Whereabouts
from domain.text.messages import _
from domain.text.wording import Language
from domain.values import Id
from exchange.files.site_folder import LIST
from exchange.files.zip_writer import chunks_of
from projections.published.status import SiteStatus, find_copy, forget_copy, ready_zip, site_status
from projections.views.overtaken import overtaken

router = APIRouter(prefix="/api/v1/site", tags=["exports"], responses=may_answer(403, 404))


class ZipOrder(Notation):
    language: Keyword[Language] = "en"


class FolderOrder(ZipOrder):
    folder: str
    """One that the operator allows for backups."""
    name: str = ""
    """Of a folder inside that one, which need not exist."""


class AddressForm(Notation):
    site_address: SiteAddress = None


@router.get("")
def site_state(custode: Open, caller: Archivist) -> SiteStatus:
    """Where the site was published, and what it still shows that has since been closed."""
    return site_status(custode.projector, caller)


@router.put("/address", response_model=Identity, openapi_extra=takes(AddressForm))
def set_site_address(custode: Open, caller: Admin, body: Body) -> Response:
    """With none, it is cleared."""
    form = Whereabouts(site_address=parsed(AddressForm, body or b"{}").site_address)
    return answer(set_identity(custode.archive, caller, form))


@router.post("/zip", status_code=202, openapi_extra=takes(ZipOrder))
def order_zip(custode: Open, caller: Archivist, body: Body) -> Stored:
    """A job then makes it. It counts as published once it has been downloaded."""
    return Stored(id=order_site(custode.archive, caller, publications.ZIP, parsed(ZipOrder, body or b"{}").language))


@router.get("/zip", response_class=StreamingResponse, responses={200: {"content": {"*/*": {}}}})
def download_zip(custode: Open, caller: Archivist) -> StreamingResponse:
    """The one that the job has made, unless something in it has been closed since."""
    gone = NotFound(_("No zip of the site is ready, or something in it has been closed since. Make it again."))
    if (made := ready_zip(custode.projector)) is None:
        raise gone
    with ExitStack() as held:
        try:
            file = held.enter_context(publications.zip_path(custode.archive, made.id).open("rb"))
        except FileNotFoundError:
            raise gone from None
        named = f'attachment; filename="custode-site-public-{local_day(made.made_at)}.zip"'
        headers = {"Content-Disposition": named, "Content-Length": str(file.seek(0, 2))}
        file.seek(0)
        return Download(_leaving(custode, made.id, file), headers, "application/zip", held.pop_all())


def _leaving(custode: Custode, publication: Id, file: IO[bytes]) -> Iterator[bytes]:
    publications.begin_to_leave(custode.archive, publication)
    for chunk in chunks_of(file):
        if (ready := ready_zip(custode.projector)) is None or ready.id != publication:
            raise overtaken()
        yield chunk
    publications.finish(custode.archive, publication)


def site_folder(custode: Custode, typed: str) -> Path:
    try:
        return allowed_places(custode).path(typed)
    except Forbidden:
        raise Forbidden(_("The site is not allowed in that folder. Choose one from the list.")) from None


@router.post("/copies", status_code=202, responses=may_answer(409), openapi_extra=takes(FolderOrder))
def order_folder(custode: Open, caller: Admin, body: Body) -> Stored:
    """A job then writes the site into that folder."""
    order = parsed(FolderOrder, body)
    folder = site_folder(custode, str(Path(order.folder, order.name.strip())))
    if folder.suffix.lower() == ".zip":
        raise Conflict(_("A folder’s name must not end in “.zip”."))
    return Stored(id=order_site(custode.archive, caller, str(folder), order.language))


@router.post("/copies/{id}/updates", status_code=202, responses=may_answer(409))
def order_again(custode: Open, caller: Archivist, id: str) -> Stored:
    """Into the same folder, or as a new zip, in the same language."""
    last = find_copy(custode.archive, caller, id)[0]
    if last.folder and not Path(last.folder, LIST).is_file():
        raise Conflict(_("{path} is out of reach. If it is on a stick, plug that in.", path=last.folder))
    return Stored(id=order_site(custode.archive, caller, last.folder, last.language))


@router.delete("/copies/{id}", status_code=204)
def forget(custode: Open, caller: Archivist, id: str) -> None:
    """For a copy that has been deleted, and is on no host. Its files are not touched."""
    forget_copy(custode.archive, caller, id)
