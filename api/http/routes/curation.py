"""Routes by which an archivist changes levels, words tellings, keeps aliases, restores and erases."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from api.http.authentication import Archivist
from api.http.parameters import Body, Open, Paged, answer, parsed, takes
from api.http.problems import may_answer
from api.http.routes.register import EntryStored, Stored
from api.wiring import Custode
from archive.register import curation, tellings
from archive.register.aliases import Alias, add_alias, list_aliases
from domain.input_types import Flag, Keyword, Name, Notation, Several, WrittenText
from domain.play.views import View
from domain.privacy.levels import Level, Viewer
from domain.text.messages import joined
from projections.erasure import Erasure, Outcome, Preview
from projections.indexes.aliases import check_alias
from projections.views.consent_gaps import ConsentGaps, consent_gaps

router = APIRouter(prefix="/api/v1", tags=["curating"], responses=may_answer(403, 404, 409))


class LevelChange(Notation):
    level: Keyword[Level]
    parts: Flag = False
    """Whether a game's entries and recordings, or an entry's recordings, get this level too."""


class Wording(Notation):
    text: WrittenText


class Titled(Notation):
    title: WrittenText


class AliasWords(Notation):
    words: Several[Name]


class AliasList(View):
    total: int
    items: list[Alias]


Previewed = Annotated[str | None, Query(description="The preview's `fingerprint`.")]
Discarded = Annotated[
    tuple[str, ...], Query(description="What goes too: a waiting upload's id, `uploads` for all of them, or `strays`.")
]


def _set_level(custode: Custode, caller: Viewer, owner: str, identifier: str, body: bytes) -> Response:
    given = parsed(LevelChange, body)
    warnings = curation.set_level(custode.archive, owner, identifier, given.level, caller, parts=given.parts)
    return Response(status_code=204, headers={"Custode-Warning": joined(warnings).en} if warnings else None)


@router.put("/games/{id}/level", status_code=204, openapi_extra=takes(LevelChange))
def set_game_level(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Change who may see a game; with `parts`, its entries and recordings too."""
    return _set_level(custode, caller, "game", id, body)


@router.put("/register/{id}/level", status_code=204, openapi_extra=takes(LevelChange))
def set_entry_level(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Change who may see an entry; with `parts`, its recordings too."""
    return _set_level(custode, caller, "entry", id, body)


@router.put("/recordings/{id}/level", status_code=204, openapi_extra=takes(LevelChange))
def set_recording_level(custode: Open, caller: Archivist, id: str, body: Body) -> Response:
    """Change who may hear or see it. Each speaker's consent still holds."""
    return _set_level(custode, caller, "recording", id, body)


@router.put("/games/{id}/moves/{move}/words", response_model=EntryStored, openapi_extra=takes(Wording))
def reword_telling(custode: Open, caller: Archivist, id: str, move: int, body: Body) -> Response:
    """Add or correct the words of a trial, a story or a sentence."""
    done = tellings.reword(custode.archive, caller, id, move, parsed(Wording, body).text)
    return answer(EntryStored(id=done.id, warnings=list(map(caller.hears, done.warnings))))


@router.post("/games/{id}/moves/{move}/entry", status_code=201, response_model=Stored, openapi_extra=takes(Titled))
def promote_telling(custode: Open, caller: Archivist, id: str, move: int, body: Body) -> Response:
    """Make an entry of what this move told."""
    return answer(Stored(id=tellings.promote(custode.archive, caller, id, move, parsed(Titled, body).title)), 201)


@router.get("/consent-gaps", response_model=ConsentGaps)
def list_consent_gaps(custode: Open, caller: Archivist, page: Paged) -> Response:
    """The files that no consent covers, and what erasures have left."""
    return answer(consent_gaps(custode.projector, caller, page))


@router.get("/aliases", response_model=AliasList)
def aliases(custode: Open, caller: Archivist, page: Paged) -> Response:
    """The aliases, each with the `reference` by which it is erased."""
    found = list_aliases(custode.archive, caller)
    return answer(AliasList(total=len(found), items=page.cut(found)))


@router.post("/aliases", status_code=201, response_model=Alias, openapi_extra=takes(AliasWords))
def create_alias(custode: Open, caller: Archivist, body: Body) -> Response:
    """Let a search take these words for one another."""
    words = parsed(AliasWords, body).words
    check_alias(words)
    return answer(add_alias(custode.archive, caller, words), 201)


@router.post("/games/{id}/moves/{move}/reinstate", status_code=204)
def reinstate(custode: Open, caller: Archivist, id: str, move: int) -> None:
    """Put what a retracted move told or registered back in the Register."""
    curation.reinstate(custode.archive, id, move, caller)


@router.get("/people/{id}/erasure", response_model=Preview)
def preview_person_erasure(custode: Open, caller: Archivist, id: str) -> Response:
    """What erasing this person would take, and what it would leave."""
    return answer(Erasure(custode.projector, caller, id, person=True).preview())


@router.post("/people/{id}/erasure", response_model=Outcome, responses=may_answer(412))
def erase_person(
    custode: Open, caller: Archivist, id: str, shown: Previewed = None, discard: Discarded = ()
) -> Response:
    """Erase this person's names and words. It cannot be undone.

    It takes `shown` and `discard`, as an item's erasure does. `scrubbed` is false if the files could not be
    rewritten yet.
    """
    return answer(Erasure(custode.projector, caller, id, person=True).carry_out(shown, discard))


@router.get("/register/{id}/erasure", response_model=Preview)
def preview_item_erasure(custode: Open, caller: Archivist, id: str) -> Response:
    """What erasing an item or a recording would take. `id` may also be any other text's `reference`."""
    return answer(Erasure(custode.projector, caller, id, person=False).preview())


@router.post("/register/{id}/erasure", response_model=Outcome, responses=may_answer(412))
def erase_item(custode: Open, caller: Archivist, id: str, shown: Previewed = None, discard: Discarded = ()) -> Response:
    """Erase this entry, telling, passage, recording or text. It cannot be undone.

    With `shown`, the preview's `fingerprint`, 412 if it would take anything else. Both answers list the waiting
    `uploads`, count the `strays` (media files that belong to no recording), and name the folders with unfinished
    work that are `out_of_reach`. `discard`, which may be repeated, takes an upload's id, `uploads` for all, or
    `strays`.
    """
    return answer(Erasure(custode.projector, caller, id, person=False).carry_out(shown, discard))
