"""Routes that write an interview's index. It is read with its recording."""

from fastapi import APIRouter, Response

from api.http.authentication import Member
from api.http.parameters import Body, Open, answer, parsed, takes
from api.http.problems import may_answer
from archive.recordings import chapters
from domain.media.chapter_fields import ChapterChange, ChapterFields
from domain.play.views import View

router = APIRouter(prefix="/api/v1", tags=["recordings"], responses=may_answer(403, 404, 409))


class ChapterStored(View):
    chapter: int
    """Its key."""
    warnings: list[str]


@router.post(
    "/recordings/{id}/chapters", status_code=201, response_model=ChapterStored, openapi_extra=takes(ChapterFields)
)
def add_chapter(custode: Open, caller: Member, id: str, body: Body) -> Response:
    """Add a chapter to a recording's index. It needs no transcript."""
    stored = chapters.add_chapter(custode.archive, caller, id, parsed(ChapterFields, body))
    return answer(ChapterStored(chapter=stored.key, warnings=list(map(caller.hears, stored.warnings))), 201)


@router.put(
    "/recordings/{id}/chapters/{chapter}",
    response_model=ChapterStored,
    responses=may_answer(412),
    openapi_extra=takes(ChapterChange),
)
def change_chapter(custode: Open, caller: Member, id: str, chapter: int, body: Body) -> Response:
    """Replace the chapter with this key. What it said before is then for archivists.

    If `seen` is not its `version`, 412.
    """
    stored = chapters.change_chapter(custode.archive, caller, id, chapter, parsed(ChapterChange, body))
    return answer(ChapterStored(chapter=stored.key, warnings=list(map(caller.hears, stored.warnings))))


@router.delete("/recordings/{id}/chapters/{chapter}", status_code=204)
def remove_chapter(custode: Open, caller: Member, id: str, chapter: int) -> None:
    """Take a chapter out of the index. Its texts stay for archivists."""
    chapters.remove_chapter(custode.archive, caller, id, chapter)
