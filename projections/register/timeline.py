"""The timeline: entries, photographs, documents and recordings by decade.

Each stands once, in the decade that holds the middle of its period; or in that century, if the period is long.
"""

from collections import defaultdict

from pydantic import Field

from domain.errors import NotFound
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.text.phrases import quoted
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.indexes.register_terms import YEARS
from projections.indexes.visible_items import Selection
from projections.register.cards import Card, Cards
from projections.register.dated import dated, having
from projections.register.results import Widened
from projections.register.searching import Search

BROAD = 30
"""Beyond this many years, a period tells nothing of its decade."""
FIRST_FEW = Page(4)
MOST_SHOWN = 200
_DESCRIBED = "v.kind NOT IN ('telling', 'passage')"


class Dated(Card):
    years: tuple[int, int]


class Era(View):
    id: str
    """Such as `1950-1959`."""
    first: int
    last: int
    total: int
    items: list[Dated]


class Timeline(View):
    total: int
    eras: list[Era]
    """The decades that hold something. A century comes before its decades."""
    widened: list[Widened]
    ignored: list[str] = Field(default_factory=list)
    """The request's parameters that mean nothing here."""


def with_years(selection: Selection) -> Selection:
    return having(selection.where(_DESCRIBED), YEARS)


def timeline(
    projector: Projector,
    viewer: Viewer,
    search: Search,
    language: str = "en",
    era: str | None = None,
    page: Page = FIRST_FEW,
) -> Timeline:
    """The first few of every era, or a page of one."""
    gate, eras = projector.archive.gate(viewer), defaultdict[tuple[int, int], list[tuple[tuple[int, int], int]]](list)
    with projector.reading() as tables:
        rows, widened = dated(tables, gate, search, _DESCRIBED, YEARS)
        for key, value in rows:
            first, last = map(int, value.split())
            eras[_era_of(first, last)].append(((first, last), key))
        wanted = [_named(era)] if era else sorted(eras, key=lambda each: (each[0], -each[1]))
        most = max(1, MOST_SHOWN // max(1, len(wanted)))
        shown = {each: page.cut(sorted(eras[each]))[:most] for each in wanted}
        cards = Cards(tables, gate, [key for own in shown.values() for _years, key in own])
    read = cards.read(projector.archive, language)
    return Timeline(
        widened=widened,
        total=sum(len(eras[each]) for each in wanted),
        eras=[
            Era(
                id=f"{first}-{last}",
                first=first,
                last=last,
                total=len(eras[first, last]),
                items=[Dated(**dict(read[key]), years=years) for years, key in own if key in read],
            )
            for (first, last), own in shown.items()
        ],
    )


def _era_of(first: int, last: int) -> tuple[int, int]:
    length = 100 if last - first + 1 > BROAD else 10
    start = (first + last + 1) // 2 // length * length
    return start, start + length - 1


def _named(era: str) -> tuple[int, int]:
    years = [int(each) for each in era.split("-") if each.isascii() and each.isdigit() and len(each) <= 4]
    if len(years) == 2 and era == "-".join(map(str, _era_of(*years))):
        return years[0], years[1]
    raise NotFound(_("An era is a decade or a century, such as 1950-1959, and not {typed}.", typed=quoted(era)))
