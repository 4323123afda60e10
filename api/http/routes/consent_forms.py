"""Routes for the signed forms of a person's consents."""

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from api.http.authentication import Archivist
from api.http.parameters import Body, Open, answer, parsed, takes
from api.http.problems import may_answer
from api.http.routes.media import BYTES, file_response
from archive.recordings.consent_forms import ConsentForms
from domain.input_types import GivenId, Name, Notation
from domain.play.views import View
from domain.values import Id
from projections.erasure import Erasure

router = APIRouter(prefix="/api/v1/people", tags=["people"], responses=may_answer(403, 404))


class SignedFormUpload(Notation):
    upload: GivenId
    consent: Name | None = None
    """The `id` of one of the person's `consents`. By default, the latest that an archivist noted."""


class FormStored(View):
    id: Id


@router.post(
    "/{id}/forms",
    status_code=201,
    response_model=FormStored,
    responses=may_answer(409),
    openapi_extra=takes(SignedFormUpload),
)
def attach_form(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Make a finished upload, a PDF or a photograph, the signed form of a consent. Sent again, it adds nothing."""
    given = parsed(SignedFormUpload, body)
    form = ConsentForms(custode.archive, caller, id).attach_upload(given.upload, given.consent)
    return answer(FormStored(id=form), 201)


@router.get("/{id}/forms/{form}", response_class=FileResponse, responses=BYTES)
def signed_form(custode: Open, caller: Archivist, id: str, form: str) -> Response:
    """The file, as it was attached."""
    found = ConsentForms(custode.archive, caller, id).find(form)
    headers = {"ETag": f'"{found.attached.form}"'}
    return file_response(found.path, found.attached.media_type, found.file_name, found.stat(), headers)


@router.get("/{id}/forms/{form}/picture", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
def form_as_picture(custode: Open, caller: Archivist, id: str, form: str) -> Response:
    """Its first page as a JPEG, which every browser shows."""
    return Response(ConsentForms(custode.archive, caller, id).picture(form), media_type="image/jpeg")


@router.delete("/{id}/forms/{form}", status_code=204)
def remove_form(custode: Open, caller: Archivist, id: str, form: str) -> None:
    """Erases it for good. The consent stays."""
    file = ConsentForms(custode.archive, caller, id).find(form).attached.file
    Erasure(custode.projector, caller, file, person=False).carry_out()
