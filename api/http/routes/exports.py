"""The routes that export, at the caller's level or a more open one."""

from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from dataclasses import replace
from itertools import chain
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse

from api.http.authentication import Caller
from api.http.export_limit import Download
from api.http.filters import Filters, Ignored, ignored_header
from api.http.head_requests import is_head
from api.http.parameters import Open, answer, base_url
from api.http.problems import may_answer
from domain import limits
from domain.privacy.levels import LEVELS, Level, Viewer
from domain.text.wording import Language
from exchange.exports.formats import FORMATS
from exchange.exports.outgoing import Outgoing
from exchange.exports.pipeline import Export
from exchange.exports.preview import ExportPreview as BarePreview
from exchange.exports.preview import planned, preview
from projections.export.readiness import Readiness, ask_for_copies
from projections.export.scope import Scope

router = APIRouter(prefix="/api/v1/exports", tags=["exports"], responses=may_answer(403, 404))


class ExportPreview(BarePreview):
    ignored: list[str]


class CopiesState(Readiness):
    ignored: list[str]


async def _scope(
    filters: Filters,
    recording: str = "",
    collection: str = "",
    q: Annotated[str, Query(max_length=limits.QUERY_CHARACTERS)] = "",
    withdrawn: Annotated[bool, Query(description="The withdrawn entries instead.")] = False,
) -> Scope:
    return replace(Scope.of(q, filters, recording=recording, withdrawn=withdrawn), collection=collection or None)


async def _level(
    seen_as: Annotated[Literal[Level, ""], Query(alias="as", description="By default, the caller's own level.")] = "",
    level: Annotated[Literal[Level, ""], Query(description="The same. Of the two, the more open holds.")] = "",
) -> Level | None:
    return next((each for each in LEVELS if each in (seen_as, level)), None)


Selected = Annotated[Scope, Depends(_scope)]
As = Annotated[Level | None, Depends(_level)]
Chosen = Annotated[str, Query(description="By default, the tables.")]
Year = Annotated[int | None, Query(description="Of a `report`. By default, the present one.")]


def place_to_count(request: Request, caller: Viewer, format: str) -> AbstractContextManager[None]:
    """Two previews read as much as an export does, and so take the place of one."""
    is_slow = format in FORMATS and FORMATS[format].holds in ("inventory", "year")
    return request.app.state.export_places.taken_by(caller) if is_slow else nullcontext()


@router.get("", response_model=ExportPreview, responses=may_answer(429))
def preview_export(
    custode: Open,
    caller: Caller,
    request: Request,
    scope: Selected,
    level: As,
    ignored: Ignored,
    format: Chosen = "",
    year: Year = None,
    lang: Annotated[Language, Query(description="The language of advice.")] = "en",
) -> Response:
    """How much an export would include and withhold, without making it.

    `marked` is the part of `withheld` that keeps a place in the file, and `left_out` how much more the caller's own
    level would get. `modi` lists what up to 500 entries lack, and `report` has the figures of `year`: those two read
    the whole selection, and count as an export.
    """
    with place_to_count(request, caller, format):
        found = preview(custode.projector, replace(caller, language=lang), scope, level, format or None, year)
    return answer(ExportPreview(**dict(found), ignored=ignored))


@router.get("/copies/state", response_model=CopiesState, responses=may_answer(429))
def copies_for_export(
    custode: Open,
    caller: Caller,
    request: Request,
    scope: Selected,
    level: As,
    ignored: Ignored,
    format: Chosen = "",
    year: Year = None,
) -> Response:
    """How far the export's copies have got. Those that are not ready are put before those for which nobody waits.

    `worked_on` is false if no worker runs.
    """
    with place_to_count(request, caller, format):
        found = planned(custode.projector, caller, scope, level, format, year)
    state = ask_for_copies(custode.archive, found.wanted(custode.archive, caller.at_level(level)))
    return answer(CopiesState(**dict(state), ignored=ignored))


@router.get(
    "/{format}", response_class=StreamingResponse, responses={200: {"content": {"*/*": {}}}} | may_answer(413, 429)
)
def export(
    custode: Open,
    caller: Caller,
    request: Request,
    format: str,
    scope: Selected,
    level: As,
    ignored: Ignored,
    lang: Annotated[Language, Query(description="The language of documents and citations.")] = "en",
    year: Year = None,
) -> StreamingResponse:
    """The whole archive, a `game`, a `recording`, a `collection` or a search. A folder comes as a zip.

    `as`, or `level`, names a level more open than the caller's own. The export states itself in the headers
    `Custode-Level`, `Custode-Date`, `Custode-Withheld` and, for a bag, `Custode-Seal`.

    If something in it is erased or closed meanwhile, the answer is 409, or breaks off with a last line that says so.
    """
    with ExitStack() as held:
        held.enter_context(request.app.state.export_places.taken_by(caller))
        made = Export(
            custode.projector,
            caller,
            format,
            scope,
            level=level,
            language=lang,
            base_url=base_url(request),
            year=year,
            described=is_head(request),
        )
        return attachment(made, ignored, held)


def attachment(made: Outgoing, ignored: list[str], held: ExitStack) -> StreamingResponse:
    """A download that a browser saves under the export's own name."""
    named = {"Content-Disposition": f'attachment; filename="{made.file_name}"'}
    return download(made, named | ignored_header(ignored), held)


def download(made: Outgoing, headers: dict[str, str], held: ExitStack | None = None) -> StreamingResponse:
    """What is `held` passes to the response, which keeps it until the download ends."""
    held = held or ExitStack()
    statement = made.statement
    stated = {
        "Custode-Level": statement.level,
        "Custode-Date": statement.made_at.isoformat(),
        "Custode-Withheld": ", ".join(f"{kind}={count}" for kind, count in statement.withheld),
    }
    stated |= {"Custode-Seal": statement.seal} if statement.seal else {}
    if made.only_described:
        return Download(iter(()), headers | stated, made.media_type, held.pop_all())
    chunks = held.enter_context(closing(made.stream()))
    # A fault before the first chunk can still be answered as one.
    return Download(chain([next(chunks)], chunks), headers | stated, made.media_type, held.pop_all())
