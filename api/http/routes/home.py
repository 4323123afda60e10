"""Routes for the home page and the logo."""

from fastapi import APIRouter, Response

from api.http.authentication import Archivist, Caller
from api.http.parameters import Body, Lang, Open, answer, parsed, takes
from api.http.problems import may_answer
from archive.publishing.home import arrange_home
from archive.recordings.logo import set_uploaded_logo
from domain.input_types import GivenId, Notation
from domain.publishing.home import HomeChanges
from projections.logo import erase_logos
from projections.register.home import Home, home

router = APIRouter(prefix="/api/v1/home", tags=["service"])
_REFUSALS = may_answer(403, 404, 409)


class LogoUpload(Notation):
    upload: GivenId


@router.get("", response_model=Home)
def read_home(custode: Open, caller: Caller, lang: Lang = "en") -> Response:
    """What the home page shows to the caller. The logo is at `/logo.png`."""
    return answer(home(custode.projector, caller, lang))


@router.patch("", response_model=Home, responses=_REFUSALS, openapi_extra=takes(HomeChanges))
def change_home(custode: Open, caller: Archivist, body: Body, lang: Lang = "en") -> Response:
    """Choosing something opens it to nobody.

    It takes up to six collections, five photographs and one recording. Where nothing is chosen, or nothing that a
    reader may see, the latest is shown.
    """
    arrange_home(custode.archive, caller, parsed(HomeChanges, body))
    return answer(home(custode.projector, caller, lang))


@router.put("/logo", status_code=204, responses=_REFUSALS, openapi_extra=takes(LogoUpload))
def replace_logo(custode: Open, caller: Archivist, body: Body) -> None:
    """Make a finished upload, a picture, the logo. The earlier one is erased.

    Only a PNG copy is kept, at most 512 pixels a side and with no tags. An SVG is refused.
    """
    earlier = set_uploaded_logo(custode.archive, caller, parsed(LogoUpload, body).upload)
    erase_logos(custode.projector, caller, earlier)


@router.delete("/logo", status_code=204, responses=_REFUSALS)
def remove_logo(custode: Open, caller: Archivist) -> None:
    """Erase the logo."""
    erase_logos(custode.projector, caller)
