"""Routes for people and their consent."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import Field

from api.http.authentication import Archivist, Member
from api.http.parameters import Body, Lang, Open, Paged, answer, parsed, takes
from api.http.problems import may_answer
from archive.people.commands import People
from archive.people.name_resolver import placeholder_warnings
from domain import limits
from domain.input_types import GivenId, Name, Notation
from domain.privacy.consent import ConsentForm
from domain.text.messages import joined
from exchange.dossiers import dossier_page
from exchange.exports.guarded_dossier import guarded_dossier
from projections.views.people import Directory, Lookalikes, PersonList
from projections.views.personal_data import Dossier, PersonView, person_view

router = APIRouter(prefix="/api/v1/people", tags=["people"], responses=may_answer(403, 404))


class Naming(Notation):
    name: Name


class Merge(Notation):
    people: Annotated[list[GivenId], Field(min_length=1, max_length=limits.PAGE_ITEMS, fail_fast=True)]


Seen = Annotated[str | None, Query(description="The person's `consent_version`. If it has changed: 412.")]


@router.get("", response_model=PersonList)
def people(
    custode: Open,
    caller: Member,
    page: Paged,
    without_consent: bool = False,
    like: Annotated[str, Query(max_length=limits.NAME_CHARACTERS)] = "",
) -> Response:
    """Everyone; those whose name is `like` this one; or, for an archivist, those with no consent on record."""
    directory = Directory(custode.projector, caller)
    if like.strip():
        found = directory.search(like)
        return answer(PersonList(total=len(found), items=page.cut(found)))
    return answer(directory.all(page, without_consent=without_consent))


@router.get("/similar", response_model=Lookalikes)
def similar(custode: Open, caller: Archivist, page: Paged) -> Response:
    """Groups of people with equal or similar names, who may be one person."""
    return answer(Directory(custode.projector, caller).lookalikes(page))


@router.post("", status_code=201, response_model=PersonView, openapi_extra=takes(Naming))
def add_person(custode: Open, caller: Archivist, body: Body) -> Response:
    """Add a person, with no consent on record."""
    caller.heed(placeholder_warnings(name := parsed(Naming, body).name))
    person = People(custode.archive, caller).add(name)
    return answer(person_view(custode.archive, caller, person), 201, {"Location": f"{router.prefix}/{person}"})


@router.get("/{id}", response_model=PersonView)
def person(custode: Open, caller: Archivist, id: str) -> Response:
    """One person, with the whole history of their consent."""
    return answer(person_view(custode.archive, caller, id))


@router.put("/{id}/name", response_model=PersonView, openapi_extra=takes(Naming))
def correct_name(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Correct a name, also in the games that had the wrong one."""
    person = People(custode.archive, caller).correct_name(id, parsed(Naming, body).name)
    return answer(person_view(custode.archive, caller, person))


@router.post(
    "/{id}/consents",
    status_code=201,
    response_model=PersonView,
    responses=may_answer(412),
    openapi_extra=takes(ConsentForm),
)
def record_consent(custode: Open, caller: Archivist, id: str, body: Body, seen: Seen = None) -> Response:
    """It replaces the earlier consent whole, from the next request on."""
    people = People(custode.archive, caller)
    person = people.record_consent(id, parsed(ConsentForm, body), seen)
    warned = {"Custode-Warning": joined(people.warnings).en} if people.warnings else None
    return answer(person_view(custode.archive, caller, person), 201, warned)


@router.post("/{id}/merge", response_model=PersonView, openapi_extra=takes(Merge))
def merge(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """The `people` become this person, under the strictest of all their consents. It cannot be undone."""
    person = People(custode.archive, caller).merge(id, parsed(Merge, body).people)
    return answer(person_view(custode.archive, caller, person))


@router.get("/{id}/export", response_model=Dossier, responses={200: {"content": {"text/html": {}}}})
def export_person(
    custode: Open, caller: Archivist, id: str, format: Literal["json", "html"] = "json", lang: Lang = "it"
) -> Response:
    """All that the archive holds on one person, to hand to them."""
    held, check = guarded_dossier(custode.projector, caller, id, lang if format == "html" else "en")
    headers = {"Content-Disposition": f'attachment; filename="{held.id}.{format}"'}
    response = (
        answer(held, 200, headers)
        if format == "json"
        else Response(dossier_page(held, lang), 200, headers, "text/html")
    )
    check()
    return response
