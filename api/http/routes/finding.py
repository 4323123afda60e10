"""Routes that give more of a search than its hits: every value of a filter, and its words in their context."""

from contextlib import ExitStack
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse

from api.http.authentication import Caller
from api.http.filters import Ignored, Searched
from api.http.head_requests import is_head
from api.http.parameters import Lang, Open, Paged, answer, base_url
from api.http.problems import may_answer
from api.http.routes.exports import As, attachment
from domain import limits
from domain.text.wording import Language
from exchange.exports.concordance import ConcordanceExport
from projections.register.choices import Choices, Order, values_of
from projections.register.concordance import Concordance, concordance
from projections.register.occurrences import Sort

router = APIRouter(prefix="/api/v1", tags=["register"], responses=may_answer(404, 413))


@router.get("/filters/{filter}", response_model=Choices)
def filter_values(
    custode: Open,
    caller: Caller,
    filter: str,
    search: Searched,
    page: Paged,
    ignored: Ignored,
    like: Annotated[str, Query(max_length=limits.NAME_CHARACTERS, description="A part of the label.")] = "",
    order: Order = "count",
) -> Response:
    """Every value of one filter among a search's hits, counted as if that filter were not set."""
    found = values_of(custode.projector, caller, filter, search, page, like, order)
    return answer(found.model_copy(update={"ignored": ignored}))


@router.get("/concordance", response_model=Concordance)
def concordance_lines(
    custode: Open,
    caller: Caller,
    search: Searched,
    page: Paged,
    ignored: Ignored,
    sort: Sort = "right",
    lang: Lang = "en",
) -> Response:
    """A line for each time that a word or phrase of `q` stands in a hit, sorted by the words on one side of it.

    A line has eight words on each side, which run on into the same speaker's next or previous cue if the caller may
    see it. At most 200,000 lines are sorted; case, accents and signs do not count.
    """
    found = concordance(custode.projector, caller, search, page, sort, lang)
    return answer(found.model_copy(update={"ignored": ignored}))


@router.get(
    "/concordance/{format}",
    response_class=StreamingResponse,
    responses={200: {"content": {"*/*": {}}}} | may_answer(403, 409, 429),
)
def concordance_table(
    custode: Open,
    caller: Caller,
    request: Request,
    format: str,
    search: Searched,
    level: As,
    ignored: Ignored,
    sort: Sort = "right",
    lang: Annotated[Language, Query(description="The language of prompts and pseudonyms.")] = "en",
) -> StreamingResponse:
    """All the lines as one table, `csv` or `xlsx`.

    It counts as an export: it is made for one level, noted under those who went out in it, and stopped by an
    erasure.
    """
    with ExitStack() as held:
        held.enter_context(request.app.state.export_places.taken_by(caller))
        made = ConcordanceExport(
            custode.projector,
            caller,
            format,
            search,
            sort,
            level=level,
            language=lang,
            base_url=base_url(request),
            described=is_head(request),
        )
        return attachment(made, ignored, held)
