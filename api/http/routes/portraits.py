"""Routes for a person's details and pseudonym, and for the narrators who are named in public."""

from fastapi import APIRouter, Response

from api.http.authentication import Archivist, Caller
from api.http.parameters import Body, Lang, Open, answer, parsed, takes
from api.http.problems import may_answer
from archive.people import describing
from domain.input_types import Name, Notation
from domain.privacy.detail_forms import DetailChanges
from projections.register.narrator_page import NarratorPage, narrator_page
from projections.views.personal_data import PersonView, person_view

router = APIRouter(prefix="/api/v1", tags=["people"], responses=may_answer(403, 404))


class Pseudonym(Notation):
    pseudonym: Name


@router.get("/narrators/{id}", response_model=NarratorPage)
def narrator(custode: Open, caller: Caller, id: str, lang: Lang = "en") -> Response:
    """Somebody who is named in public, with what the caller may see of their details and of what they told.

    It gives the first 12 of each kind. For anybody else it answers 404, to archivists too.
    """
    return answer(narrator_page(custode.projector, caller, id, lang))


@router.patch("/people/{id}/details", response_model=PersonView, openapi_extra=takes(DetailChanges))
def describe_person(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Change the details that are given. What they replace is kept for archivists alone."""
    person = describing.describe(custode.archive, caller, id, parsed(DetailChanges, body)).person
    return answer(person_view(custode.archive, caller, person))


@router.put(
    "/people/{id}/pseudonym", response_model=PersonView, responses=may_answer(409), openapi_extra=takes(Pseudonym)
)
def choose_pseudonym(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """What pages call them wherever they are not named. Exports and JSON keep their code.

    409 if it gives a name away, or is taken.
    """
    person = describing.choose_pseudonym(custode.archive, caller, id, parsed(Pseudonym, body).pseudonym)
    return answer(person_view(custode.archive, caller, person))


@router.delete("/people/{id}/pseudonym", response_model=PersonView)
def drop_pseudonym(custode: Open, caller: Archivist, id: str) -> Response:
    """Go back to the one that follows from their code."""
    return answer(person_view(custode.archive, caller, describing.choose_pseudonym(custode.archive, caller, id, None)))
