"""What a filter is. A new one is a `Family`, named in `FAMILIES` in `facets.py`; routes, pages and commands follow."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from archive.db.interface import Parameter
from domain.privacy.gate import Gate
from domain.text.wording import Wording
from projections.engine.tables import Tables
from projections.indexes.visible_items import Selection

Facet = str
"""A filter's name, as in `?place=` and `--where place=`."""
Filters = Mapping[Facet, str | Sequence[str]]
"""An item passes if, for each filter, it has one of these values."""
Sql = tuple[str, Sequence[Parameter]]


def as_lists(filters: Filters) -> dict[Facet, list[str]]:
    return {
        facet: list(dict.fromkeys([given] if isinstance(given, str) else given))
        for facet, given in filters.items()
        if given or isinstance(given, str)
    }


def marks(values: Sequence[object]) -> str:
    return ",".join("?" * len(values))


class Counted(NamedTuple):
    facet: Facet
    value: str
    source: str | None
    """Whatever its family needs to name it."""
    items: int


class Family(ABC):
    """Filters that are kept in the same tables. Conditions and counts tell only what the viewer may know."""

    titles: ClassVar[Mapping[Facet, Wording]]
    """Its filters, with what a page calls each."""
    in_order: ClassVar[Sequence[Facet]] = ()
    """Those whose values a page lists in their own order, as decades, and not from the commonest down."""
    by_id: ClassVar[Sequence[Facet]] = ()
    """Those whose values mean nothing to a reader."""

    @abstractmethod
    def narrow(self, selection: Selection, facet: Facet, typed: Sequence[str], tables: Tables, gate: Gate) -> Selection:
        """To the items that have one of these values."""

    @abstractmethod
    def counting(self, facets: Sequence[Facet], tables: Tables, gate: Gate) -> Sql:
        """A SELECT of `Counted` rows, for these of its filters, from the table `found` of `Selection.found`."""

    def labels(self, counted: Sequence[Counted], gate: Gate) -> list[str]:
        """What to call each of these values."""
        return [each.value for each in counted]
