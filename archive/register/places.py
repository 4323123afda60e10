"""The commands that place a name, and that mark a name or an entry as rough."""

from archive.archive import Archive, retried
from archive.db.interface import Clash
from archive.rough_entries import DESCRIBING, has_coordinates, make_rough
from archive.state.items import find_entry
from archive.state.places import read_places
from archive.storage.log import Commit
from domain import streams
from domain.errors import Conflict
from domain.play.clerk import Deposit
from domain.privacy.closing import closed_level
from domain.privacy.levels import Viewer
from domain.privacy.positions import EXACT_FOR, rounded
from domain.register.entries import CoordinatesMadeExact, EntryCorrected, EntryMerged
from domain.register.places import Place, PlaceAdded, PlaceForm, PlaceMarked, PlacePositioned, place_key
from domain.text.messages import _
from domain.text.names import tidy
from domain.text.phrases import quoted
from domain.values import Id, words_in


@retried
def place_name(archive: Archive, viewer: Viewer, form: PlaceForm) -> None:
    """A rough name makes rough the entries that have it and coordinates of their own. Those stay so until each is
    made exact again."""
    viewer.require("archivist")
    deposit, name = archive.deposit(viewer), str(form.name)
    commit, places = archive.commit(viewer, deposit), read_places(archive.log, deposit.gate)
    place = places.named(name)
    if place is None:
        if not (form.coordinates or form.rough):
            return
        place = Place(id=archive.new_id(), name=deposit.keep(tidy(name), "note", streams.PLACES, None))
        commit.add(places.head, [PlaceAdded(place=place.id, name=place.name)])
    if "coordinates" in form.model_fields_set and form.coordinates != deposit.gate.optional(place.position):
        commit.close(places.head, words_in([place.position, place.rounded]), "archivists")
        both = [form.coordinates, rounded(form.coordinates)] if isinstance(form.coordinates, str) else [None, None]
        exact, rough = (each and deposit.keep(each, "position", streams.PLACES, None) for each in both)
        commit.add(places.head, [PlacePositioned(place=place.id, position=exact, rounded=rough)])
        commit.close(places.head, [exact] if exact and place.rough else [], EXACT_FOR)
        place = place.but(position=exact)
    if form.rough is not None and form.rough != place.rough:
        commit.add(places.head, [PlaceMarked(place=place.id, rough=form.rough)])
        commit.close(places.head, words_in(place.position), EXACT_FOR if form.rough else "public")
        if form.rough:
            make_rough(archive.log, commit, deposit, _entries_in(archive, commit, deposit, name))
    if commit.events:
        archive.log.store(commit)


def _entries_in(archive: Archive, commit: Commit, deposit: Deposit, name: str) -> set[Id]:
    """Those that have ever had this name together with coordinates."""
    log, gate, key = archive.log, deposit.gate, place_key(name)
    end = log.end()

    def check() -> None:
        if any(each.kind is EntryMerged or has_coordinates(each) for each in log.of_kinds(kinds, end, log.end())):
            raise Clash

    kinds = (*DESCRIBING, EntryMerged)
    commit.checks.append(check)
    events = ((each.stream, each.event) for each in log.of_kinds(DESCRIBING, 0, end) if has_coordinates(each))
    said = [
        (stream, place) for stream, each in events if isinstance(each, DESCRIBING) and (place := each.description.place)
    ]
    gate.fetch(place for _stream, place in said)
    return {
        streams.id_of(stream)
        for stream, place in said
        if (kept := gate.unjudged(place)) and place_key(kept.value) == key
    }


@retried
def mark_entry(archive: Archive, viewer: Viewer, typed: str, *, rough: bool) -> None:
    viewer.require("archivist")
    deposit, stored = archive.deposit(viewer), find_entry(archive.log, typed)
    commit, gate, entry = archive.commit(viewer, deposit), deposit.gate, stored.entry
    if rough:
        make_rough(archive.log, commit, deposit, [entry.id])
    elif entry.roughness:
        name = gate.optional(entry.description.place)
        if isinstance(name, str) and (place := read_places(archive.log, gate).named(name)) and place.rough:
            raise Conflict(_("The place {name} is rough, and so is every entry that has it.", name=quoted(name)))
        commit.add(stored.head, [CoordinatesMadeExact()])
        if exact := gate.unjudged(entry.roughness.exact) if entry.roughness.exact else None:
            level = closed_level(entry.closures)
            words = deposit.keep(exact.value, "words", stored.head.stream, entry.move, entry.keepers, level)
            said = entry.description.but(coordinates=words)
            commit.add(stored.head, [EntryCorrected(description=said, keepers=entry.keepers)])
    if commit.events:
        archive.log.store(commit)
