"""Routes for the archive's identity."""

from fastapi import APIRouter, Response

from api.http.authentication import Admin
from api.http.parameters import Body, Open, answer, parsed, takes
from api.http.problems import may_answer
from archive.publishing.identity import Identity, identity, set_identity
from domain.publishing.identity import IdentityForm

router = APIRouter(prefix="/api/v1/identity", tags=["service"])


@router.get("", response_model=Identity)
def read_identity(custode: Open) -> Response:
    """Who keeps this archive, and on what terms its exports may be used."""
    return answer(identity(custode.archive))


@router.put("", response_model=Identity, responses=may_answer(403, 409), openapi_extra=takes(IdentityForm))
def replace_identity(custode: Open, caller: Admin, body: Body) -> Response:
    """Replace who keeps the archive.

    `identifier`, `region`, `province` and `municipality` stay if they are left out; an empty text clears one of the
    last three.
    """
    return answer(set_identity(custode.archive, caller, parsed(IdentityForm, body)))
