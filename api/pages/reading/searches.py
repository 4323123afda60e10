"""A search as the pages carry it from link to link, and the pages on which its filters are chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple
from urllib.parse import urlencode

from fastapi import Depends, Query, Response

from api.http.filters import Searched
from api.pages import vocabulary
from api.pages.visits import Offset, Visit, Visiting, page_router
from domain import limits
from domain.text.wording import Wording
from projections.engine.paging import Page
from projections.register.calendar import with_days
from projections.register.choices import Choices, Only, Order, chosen_labels, is_same, overview, values_of
from projections.register.facets import FAMILY_OF, TITLES, Facet
from projections.register.filters import as_lists
from projections.register.searching import Search
from projections.register.timeline import with_years

router = page_router()
View = Literal["register", "concordance", "map", "calendar", "timeline"]
"""The pages that show a search, each by its path."""
ONLY: dict[View, Only] = {"calendar": with_days, "timeline": with_years}
SHOWN_VALUES = 10
SHOWN_ON_A_SITE = 30
"""It has no page of all the values."""
ON_A_SITE: dict[View, tuple[Facet, ...]] = {
    "map": ("domain", "category", "decade"),
    "calendar": ("domain", "category", "place"),
    "timeline": ("domain", "category", "place"),
}
"""Each value takes a page there, so only the Register has every filter."""
COUNTED_AT_ONCE = 5000
"""Beyond this many hits the results do not wait for the filters' counts, which the browser then fetches."""
_FIXED = {"kind": vocabulary.KINDS, "nature": vocabulary.NATURES, "domain": vocabulary.DOMAINS}


class Chip(NamedTuple):
    facet: Facet
    value: str
    label: str | Wording | None


@dataclass(frozen=True)
class Asked:
    search: Search
    view: View = "register"
    sort: str | None = None

    def fields(self, **changes: str | Sequence[str] | None) -> list[tuple[str, str]]:
        search = self.search
        own = {"q": search.typed, **search.filters, "withdrawn": "true" * search.withdrawn, "sort": self.sort}
        given = {name: values for name, values in (own | changes).items() if values}
        return [(name, value) for name, values in as_lists(given).items() for value in values]

    def address(self, path: str = "", /, **changes: str | Sequence[str] | None) -> str:
        """Of its own view, or of another page with the same search."""
        query = urlencode(self.fields(**changes))
        return (path or f"/{self.view}") + (f"?{query}" if query else "")

    def choosing(self, facet: Facet = "") -> str:
        """The page of all the filters, or of one filter's values."""
        return self.address(f"/filters/{facet}".rstrip("/"), view=self.view)

    def chosen(self, facet: Facet) -> list[str]:
        return as_lists(self.search.filters).get(facet, [])

    def has(self, facet: Facet, value: str) -> bool:
        return any(is_same(each, value) for each in self.chosen(facet))

    def without(self, facet: Facet, *values: str) -> list[str]:
        return [each for each in self.chosen(facet) if not any(is_same(each, value) for value in values)]

    def toggled(self, facet: Facet, value: str) -> str:
        values = self.without(facet, value) if self.has(facet, value) else [*self.chosen(facet), value]
        return self.address(**{facet: values})

    @staticmethod
    def title(facet: Facet) -> Wording:
        return TITLES[facet]

    @staticmethod
    def label(facet: Facet, value: str, given: str | None) -> str | Wording | None:
        return _FIXED.get(facet, {}).get(value, given)

    def chips(self, visit: Visit, known: dict[Facet, Choices] | None = None) -> list[Chip]:
        filters = as_lists(self.search.filters)
        open_ended = {facet: values for facet, values in filters.items() if facet not in _FIXED}
        labels = chosen_labels(visit.custode.projector, visit.viewer, open_ended, known)
        chips = []
        for facet, values in filters.items():
            for value in values:
                as_typed = None if facet in FAMILY_OF[facet].by_id else value
                chips.append(Chip(facet, value, self.label(facet, value, labels.get((facet, value), as_typed))))
        return chips

    def beside_results(self, visit: Visit) -> dict[str, object]:
        """What the macros of `parts/filters.html` need. A site offers no second filter."""
        if visit.on_site and self.search.filters:
            return {"asked": self, "chosen": self.chips(visit)}
        projector, only = visit.custode.projector, ONLY.get(self.view)
        each, most = (SHOWN_ON_A_SITE, None) if visit.on_site else (SHOWN_VALUES, COUNTED_AT_ONCE)
        choices = overview(projector, visit.viewer, self.search, each, most, only)
        if choices and visit.on_site:
            choices = {facet: choices[facet] for facet in ON_A_SITE.get(self.view, choices)}
        return {"asked": self, "choices": choices, "chosen": self.chips(visit, choices)}


async def _asked(search: Searched, view: View = "register", sort: Annotated[str, Query(max_length=20)] = "") -> Asked:
    return Asked(search, view, sort)


Asking = Annotated[Asked, Depends(_asked)]


@router.get("/filters")
def all_filters(visit: Visiting, asked: Asking) -> Response:
    choices = overview(visit.custode.projector, visit.viewer, asked.search, SHOWN_VALUES, only=ONLY.get(asked.view))
    return visit.page("reading/filters.html", asked=asked, choices=choices, chosen=asked.chips(visit, choices))


@router.get("/filters/{filter}")
def one_filter(
    visit: Visiting,
    asked: Asking,
    filter: str,
    like: Annotated[str, Query(max_length=limits.NAME_CHARACTERS)] = "",
    order: Order = "name",
    offset: Offset = 0,
) -> Response:
    page = Page(100, offset)
    return visit.page(
        "reading/filter.html",
        asked=asked,
        facet=filter,
        choices=values_of(
            visit.custode.projector, visit.viewer, filter, asked.search, page, like, order, ONLY.get(asked.view)
        ),
        like=like,
        order=order,
        page=page,
        twin=f"/api/v1{visit.here(limit=page.limit, order=order, view=None, sort=None)}",
    )
