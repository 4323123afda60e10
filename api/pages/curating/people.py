"""The people whom the archive is about, their consent, and the form on which they give it."""

from typing import Annotated

from fastapi import Query, Response

from api.pages.visits import Offset, Visiting, page_router
from archive.narrators.links import links_of
from domain import limits
from domain.errors import NotFound
from domain.input_types import known_id
from domain.text.messages import _
from projections.engine.paging import Page
from projections.published.status import on_site
from projections.views.narrator_requests import STATES, WISHES
from projections.views.people import Directory, PersonList
from projections.views.personal_data import dossier
from projections.views.recording_list import lines_of, made_by

router = page_router()
Typed = Annotated[str, Query(max_length=limits.NAME_CHARACTERS)]


@router.get("/people")
def people_page(visit: Visiting, like: Typed = "", without_consent: bool = False, offset: Offset = 0) -> Response:
    visit.require("archivist")
    directory, page = Directory(visit.custode.projector, visit.viewer), Page(40, offset)
    if like.strip():
        found = directory.search(like)
        people = PersonList(total=len(found), items=page.cut(found))
    else:
        people = directory.all(page, without_consent=without_consent, by_name=True)
    return visit.page(
        "curating/people.html",
        people=people,
        like=like.strip(),
        without_consent=without_consent,
        page=page,
        twin=f"/api/v1{visit.here(limit=page.limit)}",
    )


@router.get("/people/similar")
def lookalikes(visit: Visiting, offset: Offset = 0) -> Response:
    visit.require("archivist")
    page = Page(12, offset)
    groups = Directory(visit.custode.projector, visit.viewer).lookalikes(page)
    return visit.page("curating/lookalikes.html", groups=groups, page=page, twin=f"/api/v1{visit.here()}")


@router.get("/people/{id}")
def person_page(visit: Visiting, id: str, like: Typed = "") -> Response:
    """`like` looks for this person under another name."""
    visit.require("archivist")
    projector = visit.custode.projector
    person, directory = dossier(projector, visit.viewer, id, visit.language), Directory(projector, visit.viewer)
    others = directory.search(like) if like.strip() else directory.like([person.name])
    return visit.page(
        "curating/person.html",
        person=person,
        files=lines_of(visit.archive, visit.viewer, (each.recording for each in person.texts)),
        site=on_site(projector, [person.id, *person.also_known_as]),
        made=made_by(visit.archive, visit.viewer, person.id),
        links=links_of(visit.archive, visit.viewer, id),
        wishes=WISHES,
        states=STATES,
        like=like,
        others=[each for each in others if each.id != person.id][: limits.LIST_ITEMS],
        today=visit.archive.clock().date(),
        twin=f"/api/v1/people/{person.id}",
    )


@router.get("/consent-form")
def consent_form(visit: Visiting, person: str = "") -> Response:
    """To print and sign: blank, or with one person's name."""
    visit.require("member")
    found = Directory(visit.custode.projector, visit.viewer).of(filter(None, [known_id(person)]))
    if person and not found:
        raise NotFound(_("The archive has no such person."))
    return visit.page("curating/consent_form.html", name=found[0].name if found else None)
