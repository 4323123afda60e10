"""Items as cards with a picture. Any number of them takes the same few queries."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from pydantic import Field

from archive.archive import Archive
from archive.copies.recipes import recipe_for
from archive.copies.store import is_made
from archive.db.interface import in_lists
from archive.state.items import read_recordings
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.register.entry_fields import Domain
from domain.values import Id
from projections.engine.tables import Tables
from projections.indexes.visible_items import MERGED, Selection
from projections.register.hits import Found, hits, read_found, with_following
from projections.register.matching import Matching
from projections.register.results import Hit
from projections.register.snippets import Marker


class Picture(View):
    id: Id
    """Of a photograph or a document."""
    is_ready: bool = Field(exclude=True)
    """Whether its copy is made."""


class Card(Hit):
    picture: Picture | None
    """An entry's first photograph that the viewer may see, or a file's own."""
    has_sound: bool
    domains: list[Domain]


class Cards:
    """Made while the tables are read, and then read through the gate."""

    def __init__(self, tables: Tables, gate: Gate, keys: Collection[int], matching: Matching | None = None) -> None:
        self._gate, self._marker = gate, matching.marker() if matching else Marker(())
        found = read_found(tables, list(keys), gate)
        self.found = with_following(tables, found, matching.runs, gate) if matching else found
        self._files = _files_of(tables, gate, [each.id for each in found if each.kind == "entry"])

    def read(self, archive: Archive, language: str) -> dict[int, Card]:
        """By their keys."""
        covers = {each.key: self._cover(each) for each in self.found}
        shown = pictures(archive, self._gate, set(filter(None, covers.values())))
        return {
            each.key: Card(
                **dict(hit),
                picture=shown.get(covers[each.key] or ""),
                has_sound="recording" in self._files[each.id],
                domains=list(each.description.domains),
            )
            for each, hit in zip(self.found, hits(self.found, self._gate, language, self._marker), strict=True)
        }

    def _cover(self, found: Found) -> Id | None:
        return found.id if found.kind in ("photograph", "document") else self._files[found.id].get("photograph")


def pictures(archive: Archive, gate: Gate, files: Collection[Id]) -> dict[Id, Picture]:
    """Those of which the gate gives the file."""
    recordings = read_recordings(archive.log, files).values()
    gate.fetch(each.file for each in recordings)
    return {
        each.id: Picture(id=each.id, is_ready=is_made(archive.media, recipe_for(each, kept.value, gate.viewer)))
        for each in recordings
        if (kept := gate.read(each.file))
    }


def _files_of(tables: Tables, gate: Gate, entries: Sequence[Id]) -> defaultdict[Id, dict[str, Id]]:
    """Each entry's first file of each kind. Those of its duplicates come after its own."""
    visible, stands_for = Selection.visible(gate), {each: each for each in entries}
    for marks, some in in_lists(entries):
        merged = visible.where(f"{MERGED} AND i.merged_into IN ({marks})", *some)
        stands_for.update(tables.run(merged.select("i.id, i.merged_into"), merged.parameters))
    rows = []
    for marks, some in in_lists(stands_for):
        own = visible.where(f"i.parent IN ({marks}) AND i.as_voice = 1", *some)
        rows += tables.run(own.select("i.key, i.parent, i.kind, i.id"), own.parameters)
    files = defaultdict[Id, dict[str, Id]](dict)
    for _key, entry, kind, file in sorted(rows, key=lambda row: (stands_for[row[1]] != row[1], row[0])):
        files[stands_for[entry]].setdefault(kind, file)
    return files
