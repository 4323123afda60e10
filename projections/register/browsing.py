"""A search as the Register's page shows it: entries first, and each recording once, with its passages under it.

It finds just what `search` does, in another order.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.values import Id
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.engine.tables import Tables
from projections.indexes.register import Kind
from projections.indexes.visible_items import Selection
from projections.register.cards import Card, Cards
from projections.register.filters import marks
from projections.register.hits import Found
from projections.register.matching import Matching
from projections.register.ranking import ranked
from projections.register.results import Widened
from projections.register.searching import Search, sought

SHELVES: dict[str, tuple[Kind, ...]] = {
    "entries": ("entry",),
    "pictures": ("photograph", "document"),
    "tellings": ("telling",),
}
QUOTED = 3
"""How many of a recording's passages stand under it."""


class Group(NamedTuple):
    id: Id
    title: str | None
    lead: Card
    """The recording, if it was found itself; or else its first passage, which has its date and place."""
    passages: list[Card]
    total: int
    """Of its passages that were found."""


class Browsed(NamedTuple):
    total: int
    shelves: dict[str, list[Card]]
    groups: list[Group]
    first: int
    last: int
    """The results that this page stands for, counted from 1. A recording stands for all its passages."""
    of: int
    """The same as `total`, unless the page is of one recording."""
    widened: list[Widened]


class _Heard(NamedTuple):
    recording: Id
    passages: int
    own: int | None
    """The key of the recording itself, if that was found."""
    latest: int

    @property
    def results(self) -> int:
        return self.passages + (self.own is not None)


def browse(
    projector: Projector, viewer: Viewer, search: Search, page: Page, language: str = "en", within: Id | None = None
) -> Browsed:
    """A recording with all its passages takes one place on the page. `within` one, each of its passages does."""
    gate = projector.archive.gate(viewer)
    with projector.reading() as tables:
        selection, matching = sought(tables, gate, search.typed, search.filters, withdrawn=search.withdrawn)
        if has_alternatives := matching.query.has_alternatives:
            matching.widen()
        total = ranked(tables, selection, matching, Page(0))[0]
        if not (total or has_alternatives) and matching.widen():
            total = ranked(tables, selection, matching, Page(0))[0]
        spoken = matching.narrow(selection.where("v.kind IN ('recording', 'passage')"))
        if within:
            shelves: dict[str, list[int]] = {}
            heard = _heard(tables, spoken.where("v.kind = 'passage' AND i.recording = ?", within))
            quoted, of = _passages(tables, spoken, heard, page), sum(each.passages for each in heard)
            before, here = page.offset, len(quoted[within])
        else:
            shelves, shelved = _shelves(tables, selection, matching, page, total)
            room, skipped = page.limit - sum(map(len, shelves.values())), max(0, page.offset - shelved)
            everything = _heard(tables, spoken, by_hits=bool(matching.terms)) if room and shelved < total else []
            heard, of = everything[skipped:][:room], total
            quoted = _passages(tables, spoken, heard, Page(QUOTED))
            before = min(page.offset, shelved) + sum(each.results for each in everything[:skipped])
            here = page.limit - room + sum(each.results for each in heard)
        own = [each.own for each in heard if each.own is not None]
        cards = Cards(
            tables, gate, [key for keys in (*shelves.values(), *quoted.values(), own) for key in keys], matching
        )
    read, found = cards.read(projector.archive, language), {each.key: each for each in cards.found}
    groups = []
    for each in heard:
        if keys := [key for key in (each.own, *quoted[each.recording]) if key is not None and key in read]:
            passages = [read[key] for key in keys if key != each.own]
            groups.append(Group(each.recording, _title(found[keys[0]], gate), read[keys[0]], passages, each.passages))
    return Browsed(
        total=total,
        shelves={name: [read[key] for key in keys if key in read] for name, keys in shelves.items() if keys},
        groups=groups,
        first=before + 1,
        last=before + here,
        of=of,
        widened=matching.widenings(),
    )


def _shelves(
    tables: Tables, selection: Selection, matching: Matching, page: Page, total: int
) -> tuple[dict[str, list[int]], int]:
    """The page's keys on each shelf, and how many results lie on those that it has reached."""
    shelves, passed, room = {}, 0, page.limit
    for name, kinds in SHELVES.items():
        if room and passed < total:
            own = Page(room, max(0, page.offset - passed))
            count, shelves[name] = ranked(tables, selection, matching, own, kinds)
            passed, room = passed + count, room - len(shelves[name])
    return shelves, passed


def _heard(tables: Tables, spoken: Selection, *, by_hits: bool = False) -> list[_Heard]:
    """The latest first; or those that match by themselves, and then those with the most passages."""
    columns = """i.recording, COUNT(CASE WHEN v.kind = 'passage' THEN 1 END),
        MAX(CASE WHEN v.kind = 'recording' THEN v.key END), MAX(v.key)"""
    rows = map(_Heard._make, tables.run(f"{spoken.select(columns)} GROUP BY i.recording", spoken.parameters))
    latest = sorted(rows, key=lambda each: -each.latest)
    return sorted(latest, key=lambda each: (each.own is None, -each.passages)) if by_hits else latest


def _passages(tables: Tables, spoken: Selection, heard: Sequence[_Heard], page: Page) -> defaultdict[Id, list[int]]:
    """One page of each recording's, in the order in which they are heard."""
    keys = defaultdict[Id, list[int]](list)
    if ids := [each.recording for each in heard if each.passages]:
        own = spoken.where(f"v.kind = 'passage' AND i.recording IN ({marks(ids)})", *ids)
        place = "ROW_NUMBER() OVER (PARTITION BY i.recording ORDER BY COALESCE(i.start_ms, 0), v.key) AS place"
        select = f"""SELECT recording, key FROM ({own.select(f"i.recording, v.key, {place}")}) placed
            WHERE place > {page.offset:d} AND place <= {page.offset + page.limit:d} ORDER BY place"""
        for recording, key in tables.run(select, own.parameters):
            keys[recording].append(key)
    return keys


def _title(found: Found, gate: Gate) -> str | None:
    kept = gate.read((found.setting if found.kind == "passage" else found.description).title)
    return kept.value if kept else None
