"""Routes for the speech models."""

from typing import Annotated

from fastapi import APIRouter, Response

from api.http.authentication import Admin
from api.http.parameters import Body, Open, answer, parsed, takes
from api.http.problems import may_answer
from domain.errors import Malformed, NotFound
from domain.input_types import FAIL_FAST, Notation
from domain.text.messages import _
from exchange.speech import installation, models
from exchange.speech.wanted_models import ModelList, give_up, list_models, want_from_the_hub, want_from_uploads

router = APIRouter(prefix="/api/v1/speech", tags=["service"], responses=may_answer(403, 404))


class InstallationForm(Notation):
    model: str | None = None
    """The name of one to fetch from the model hub."""
    files: Annotated[dict[str, str], FAIL_FAST] | None = None
    """Or the files of a model's folder: each one's name, and the id of its upload."""


def _model(name: str) -> models.Model:
    try:
        return models.named(name)
    except Malformed as refusal:
        raise NotFound(refusal.wording) from None


@router.get("/models", response_model=ModelList)
def speech_models(custode: Open, caller: Admin) -> Response:
    """The speech models, each with its state, its sizes and the time to expect."""
    return answer(list_models(custode.archive, caller, custode.settings.models))


@router.post(
    "/installations",
    status_code=202,
    response_model=ModelList,
    responses=may_answer(409),
    openapi_extra=takes(InstallationForm),
)
def install_speech_model(custode: Open, caller: Admin, body: Body) -> Response:
    """A job installs it.

    Give a `model` from the model hub, or `files`: each file's name with the id of its upload.
    """
    form, folder = parsed(InstallationForm, body), custode.settings.models
    if form.model is not None and form.files is None:
        want_from_the_hub(caller, folder, models.named(form.model))
    elif form.files is not None and form.model is None:
        want_from_uploads(custode.archive, caller, folder, form.files)
    else:
        raise Malformed(_("Give either a model’s name or its files."))
    return answer(list_models(custode.archive, caller, folder), 202)


@router.delete("/installations/{name}", status_code=204)
def give_up_installing(custode: Open, caller: Admin, name: str) -> None:
    """Give up installing this model."""
    give_up(caller, custode.settings.models, _model(name))


@router.delete("/models/{name}", status_code=204)
def remove_speech_model(custode: Open, caller: Admin, name: str) -> None:
    """The drafts that it made stay."""
    installation.remove(_model(name), custode.settings.models)
