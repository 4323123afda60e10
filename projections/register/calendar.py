"""The year's calendar: the entries that come back every year, by month, and the movable feasts apart."""

from collections import Counter
from functools import cache

from pydantic import Field

from domain.errors import NotFound
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.yearly_dates import Yearly
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.indexes.register_terms import YEARLY
from projections.indexes.visible_items import Selection
from projections.register.cards import Card, Cards
from projections.register.dated import dated, having
from projections.register.results import Widened
from projections.register.searching import Search

MOVABLE = "movable"
PARTS = (*map(str, range(1, 13)), MOVABLE)
FIRST_FEW = Page(6)
MOST_SHOWN = 200
_ENTRIES = "v.kind = 'entry'"


class Occurrence(View):
    day: int | None
    until: str | None
    """The last of several days, as `MM-DD`."""
    week: int | None
    """With `weekday`, as in “the first Sunday”: from 1 to 4, or 5 for the last."""
    weekday: int | None
    """Monday is 1."""
    feast: str | None
    """The movable feast, such as `carnival` or `easter`."""
    entry: Card


class Month(View):
    id: str
    """From `1` to `12`, or `movable`."""
    total: int
    days: dict[int, int]
    """How many start on each day."""
    items: list[Occurrence]


class Calendar(View):
    total: int
    """Of entries. One may stand on several dates."""
    months: list[Month]
    widened: list[Widened]
    ignored: list[str] = Field(default_factory=list)
    """The request's parameters that mean nothing here."""


def with_days(selection: Selection) -> Selection:
    return having(selection.where(_ENTRIES), YEARLY)


def calendar(
    projector: Projector,
    viewer: Viewer,
    search: Search,
    language: str = "en",
    month: str | None = None,
    page: Page = FIRST_FEW,
) -> Calendar:
    """The first few of every month, or a page of one."""
    if month not in (None, *PARTS):
        raise NotFound(_("A month is a number from 1 to 12, or `movable`, and not {typed}.", typed=quoted(month or "")))
    gate, decoded = projector.archive.gate(viewer), cache(Yearly.of)
    order = cache(lambda when: when.order)
    months: dict[str, list[tuple[Yearly, int]]] = {each: [] for each in PARTS}
    with projector.reading() as tables:
        rows, widened = dated(tables, gate, search, _ENTRIES, YEARLY)
        for key, code in rows:
            when = decoded(code)
            months[str(when.month or MOVABLE)].append((when, key))
        shown = {
            part: page.cut(sorted(months[part], key=lambda each: order(each[0])))[:MOST_SHOWN]
            for part in ([month] if month else PARTS)
        }
        cards = Cards(tables, gate, {key for own in shown.values() for _when, key in own})
    read = cards.read(projector.archive, language)
    return Calendar(
        widened=widened,
        total=len({key for part in shown for _when, key in months[part]}),
        months=[
            Month(
                id=part,
                total=len(months[part]),
                days=dict(sorted(Counter(when.day for when, _key in months[part] if when.day).items())),
                items=[_occurrence(when, read[key]) for when, key in own if key in read],
            )
            for part, own in shown.items()
        ],
    )


def _occurrence(when: Yearly, entry: Card) -> Occurrence:
    return Occurrence(
        day=when.day, until=when.until, week=when.week, weekday=when.weekday, feast=when.feast, entry=entry
    )
