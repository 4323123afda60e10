"""Keeps the coordinates of rough entries rounded, whichever command writes them.

The rounded ones become the entry's own, by a correction, and the exact ones a replaced wording that stays inside the
association. So no page, index or format needs to know of roughness, and a bag's evidence verifies as it does for any
closed text.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from archive.db.interface import Clash
from archive.state.items import read_entries
from archive.state.places import read_places
from archive.storage.envelope import Head, Recorded
from archive.storage.log import Commit, Log
from domain import streams
from domain.play.clerk import Deposit
from domain.privacy.closing import WordsClosed, closed_level
from domain.privacy.gate import Gate
from domain.privacy.levels import RANK
from domain.privacy.positions import EXACT_FOR, Point, point_of, rounded
from domain.register.entries import (
    CoordinatesRounded,
    Entry,
    EntryCorrected,
    EntryMerged,
    EntryOpened,
    entry_from,
)
from domain.register.heritage import TEXT_FIELDS, HeritageRegistered
from domain.register.places import PlaceMarked
from domain.values import Id

DESCRIBING = (HeritageRegistered, EntryOpened, EntryCorrected)


def has_coordinates(recorded: Recorded) -> bool:
    """For one of `DESCRIBING`. Most have none, which its canonical bytes tell without being parsed."""
    return streams.kind_of(recorded.stream) == "entry" and b'"coordinates":"vault:' in recorded.stored


def keep_rough(log: Log, commit: Commit, deposit: Deposit) -> None:
    """The last step of every commit that brings texts."""
    added = _added(commit)
    touched = {each.stream for each in added if each.is_of(DESCRIBING) and has_coordinates(each)}
    # Coordinates may also have been taken out of a rough entry.
    touched.update(each.stream for each in added if each.kind in (EntryMerged, EntryCorrected))
    if not touched:
        return
    gate, ids = deposit.gate, [streams.id_of(each) for each in sorted(touched)]
    entries, places = _entries(log, added, ids), read_places(log, gate)
    survivors = _entries(log, added, {each.merged_into for each in entries.values() if each.merged_into})

    def check() -> None:
        if any(each.kind is PlaceMarked for each in log.stream(streams.PLACES, after=places.head.position)):
            raise Clash

    def is_in_a_rough_place(entry: Entry) -> bool:
        name = gate.unjudged(entry.description.place) if entry.description.place else None
        return bool(name and (place := places.named(name.value)) and place.rough)

    def is_due(entry: Entry) -> bool:
        if entry.roughness:
            return entry.roughness.rounded != entry.description.coordinates
        has_any = any(version.coordinates for version in entry.versions)
        survivor = survivors.get(entry.merged_into or "")
        return has_any and (is_in_a_rough_place(entry) or bool(survivor and survivor.roughness))

    commit.checks.append(check)
    gate.fetch(filter(None, (each.description.place for each in entries.values())))
    _round(commit, deposit, added, list(filter(is_due, entries.values())))


def make_rough(log: Log, commit: Commit, deposit: Deposit, ids: Collection[Id]) -> None:
    """Those of these entries that are not rough yet, and the duplicates that were merged into them."""
    heads: dict[str, Head] = {}
    entries = _entries(log, [], ids, heads)
    duplicates = _entries(log, [], {each for entry in entries.values() for each in entry.absorbed}, heads)
    entries |= {key: each for key, each in duplicates.items() if each.merged_into in entries}
    due = [each for each in entries.values() if not each.roughness]
    for entry in due:
        commit.go_on_from(heads[streams.entry(entry.id)])
    _round(commit, deposit, [], due)


def withdrawn_rough_points(log: Log, gate: Gate) -> set[Point]:
    """The exact coordinates of rough entries that went with their import. Its file still has them."""
    marked = {streams.id_of(each.stream) for each in log.of_kinds([CoordinatesRounded], 0, log.end())}
    gone = [each.entry for each in read_entries(log, marked).values() if each.import_withdrawn and each.entry.roughness]
    gate.fetch(every := [version.coordinates for each in gone for version in each.versions if version.coordinates])
    return {point_of(kept.value) for kept in map(gate.unjudged, every) if kept}


def round_those_at(log: Log, commit: Commit, deposit: Deposit, points: Collection[Point]) -> None:
    """Of the entries that this commit makes."""

    def is_there(entry: Entry) -> bool:
        kept = deposit.gate.unjudged(entry.description.coordinates) if entry.description.coordinates else None
        return kept is not None and point_of(kept.value) in points

    added = _added(commit) if points else []
    entries = _entries(log, added, {streams.id_of(each.stream) for each in added})
    _round(commit, deposit, added, list(filter(is_there, entries.values())))


def _added(commit: Commit) -> list[Recorded]:
    own = (each for each in commit.events if streams.kind_of(str(each.originator_id)) == "entry")
    return [Recorded(str(each.originator_id), each.originator_version, each.topic, each.state) for each in own]


def _entries(
    log: Log, added: Sequence[Recorded], ids: Collection[Id], heads: dict[str, Head] | None = None
) -> dict[Id, Entry]:
    """As they will be after the `added` events."""
    names, new = set(map(streams.entry, ids)), defaultdict[str, list[Recorded]](list)
    for recorded in added:
        new[recorded.stream].append(recorded)
    stored = log.streams([each for each in names if each not in new or new[each][0].position > 1])
    if heads is not None:
        heads.update({name: history[-1].head for name, history in stored.items()})
    histories = {streams.id_of(name): [*stored.get(name, ()), *new[name]] for name in sorted(names)}
    return {key: entry_from(key, (each.event for each in history)) for key, history in histories.items() if history}


def _round(commit: Commit, deposit: Deposit, added: Sequence[Recorded], entries: Sequence[Entry]) -> None:
    gate = deposit.gate
    gate.fetch(filter(None, (version.coordinates for each in entries for version in each.versions)))
    closings = (each.event for each in added if each.kind is WordsClosed)
    closed = {words: each.level for each in closings if isinstance(each, WordsClosed) for words in each.words}
    for entry in entries:
        head, said = Head(streams.entry(entry.id)), entry.description
        if exact := gate.unjudged(said.coordinates) if said.coordinates else None:
            level = closed_level(entry.closures)
            words = deposit.keep(rounded(exact.value), "words", head.stream, entry.move, entry.keepers, level)
            said = said.but(**{name: words for name in TEXT_FIELDS if getattr(said, name) == exact.words})
            commit.add(head, [EntryCorrected(description=said, keepers=entry.keepers)])
        commit.add(head, [CoordinatesRounded(exact=exact.words if exact else None)])
        every = dict.fromkeys(filter(None, (version.coordinates for version in entry.versions)))
        values = filter(None, map(gate.unjudged, every))
        too_open = [each.words for each in values if RANK[closed.get(each.words, each.closed_to)] < RANK[EXACT_FOR]]
        commit.close(head, too_open, EXACT_FOR)
