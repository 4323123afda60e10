"""Routes for excerpts of transcripts, and for the old wordings that they keep open."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from api.http.authentication import Archivist, Caller
from api.http.parameters import Open, answer, base_url
from api.http.problems import may_answer
from archive.recordings.earlier_wordings import hide_earlier_wordings
from domain import limits
from projections.register.excerpts import Excerpts, ExcerptView, Selection

router = APIRouter(prefix="/api/v1", tags=["recordings"], responses=may_answer(403, 404))


@router.get("/recordings/{id}/excerpts", response_model=ExcerptView)
def choose_excerpt(
    custode: Open,
    caller: Caller,
    request: Request,
    id: str,
    first: Annotated[int, Query(description="The `key` of the first cue.")],
    last: Annotated[int | None, Query(description="The `key` of the last cue; by default the first.")] = None,
    start: Annotated[int, Query(ge=0, le=limits.COUNT, description="Code points into the first cue.")] = 0,
    end: Annotated[int | None, Query(ge=0, le=limits.COUNT, description="Code points into the last cue.")] = None,
    version: Annotated[int | None, Query(description="The `transcript_version` that was read.")] = None,
) -> Response:
    """The lasting address of some words, widened to whole words. Nothing is stored.

    They run from `start` in the cue whose `key` is `first` to `end` in `last`, in the recording's
    `transcript_version`, given as `version`. Offsets are in code points, and an excerpt has at most 500 cues.

    The address holds no words: it is the version, those keys and offsets, and the milliseconds between which the
    words are heard. The times are the words' own if a draft gave them any, and otherwise the cues'.
    """
    excerpts = Excerpts(custode.projector, caller, id, base_url(request))
    return answer(excerpts.view(excerpts.of(Selection(first, first if last is None else last, start, end, version))))


@router.get("/recordings/{id}/excerpts/{code}", response_model=ExcerptView)
def excerpt(custode: Open, caller: Caller, request: Request, id: str, code: str) -> Response:
    """The words as they were cited, and today's if they differ.

    Its `standing` is `unchanged` even after a split, a join or a correction elsewhere in the cue. It is `changed` if
    the words or their speaker differ today, and `withdrawn` if they were withdrawn or are not open to the caller.
    """
    return answer(Excerpts(custode.projector, caller, id, base_url(request)).read(code))


@router.delete("/recordings/{id}/earlier-wordings", status_code=204)
def hide_wordings(custode: Open, caller: Archivist, id: str) -> None:
    """Keep every wording that its transcript no longer has for archivists. It cannot be undone."""
    hide_earlier_wordings(custode.archive, caller, id)
