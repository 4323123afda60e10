"""The things that a search finds and that say where they are, read through the gate."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal, NamedTuple

from archive.storage.log import Log
from domain import streams
from domain.games import GAMES
from domain.play.events import Evening
from domain.privacy.gate import Gate
from domain.privacy.levels import LEVELS
from domain.privacy.vault_values import Kept
from domain.register.entries import CoordinatesMadeExact, CoordinatesRounded
from domain.text.wording import WITHHELD_MARK
from domain.values import Id, Words
from projections.engine.projector import Projector
from projections.engine.tables import Tables
from projections.indexes.register_files import FileKind
from projections.indexes.register_terms import facet_value
from projections.indexes.visible_items import Selection
from projections.register.filters import as_lists
from projections.register.hits import UNTITLED, Found, read_found, tell_level
from projections.register.results import Widened
from projections.register.searching import Search, sought

ThingKind = Literal["entry", "evening", FileKind]


class Located(NamedTuple):
    kind: ThingKind
    id: Id
    title: str
    name: Kept | None
    """Of its place; for an entry with neither that nor coordinates, of its evening's."""
    coordinates: str | None = None
    rough: bool = False
    invented: bool = False
    day: date | None = None


def located(projector: Projector, gate: Gate, search: Search) -> tuple[list[Located], list[Widened]]:
    """A passage stands for its recording, and a telling for its evening. The newest come first."""
    with projector.reading() as tables:
        selection, matching = sought(tables, gate, search.typed, search.filters, untitled=True)
        matching.widen()
        selection = matching.in_full(selection)
        rows = tables.run(f"{selection.found()} SELECT key, kind, game, recording FROM found", selection.parameters)
        keys = {key for key, kind, _game, _recording in rows if kind == "entry"}
        keys.update(_described(tables, gate, {recording for *_, recording in rows if recording}))
        found = read_found(tables, sorted(keys, reverse=True), gate)
        games = tables.run(
            "SELECT id, game, evening, level, place FROM #games WHERE level <= ? AND place != '' ORDER BY key DESC",
            [gate.viewer.rank],
        )
    told = {game for _key, kind, game, _recording in rows if kind == "telling"}
    wanted = [each[1:4] for each in games if each[0] in told or _passes(search, each[0], each[4])]
    return [*_items(projector.archive.log, gate, found), *_evenings(gate, wanted)], matching.widenings()


def _described(tables: Tables, gate: Gate, recordings: set[Id]) -> Iterator[int]:
    seen = Selection.visible(gate).listed().where("v.key IN (SELECT described FROM #files)")
    return (
        key for key, recording in tables.run(seen.select("v.key, i.id"), seen.parameters) if recording in recordings
    )


def _passes(search: Search, game: Id, place: str) -> bool:
    """Whether an evening is found by what it says of itself."""
    own = {"game": game, "place": place}
    filters = as_lists(search.filters).items()
    return not search.typed.strip() and all(
        own.get(facet) in set(map(facet_value, values)) for facet, values in filters
    )


def _items(log: Log, gate: Gate, found: Sequence[Found]) -> Iterator[Located]:
    def place_of(item: Found) -> Words | None:
        said, in_open_game = item.description, item.game_level is not None and item.game_level <= gate.viewer.rank
        return said.place or (item.evening_place if in_open_game and not said.coordinates else None)

    found = [each for each in found if place_of(each) or each.description.coordinates]
    for each in found:
        tell_level(each, gate)
    marks = _roughness(log, [each.id for each in found if each.description.coordinates])
    texts = (
        words for each in found for words in (each.description.title, each.description.coordinates, place_of(each))
    )
    gate.fetch(filter(None, (*texts, *marks.values())))
    for each in found:
        said = each.description
        title, name, *points = (
            gate.read(words) if words else None
            for words in (said.title, place_of(each), marks.get(each.id), said.coordinates)
        )
        coordinates = next((kept.value for kept in points if kept), None)
        if (name or coordinates) and each.kind != "telling" and each.kind != "passage":
            heading = title.value if title else gate.viewer.hears(UNTITLED.get(each.kind, WITHHELD_MARK))
            yield Located(each.kind, each.id, heading, name, coordinates, each.id in marks, said.nature == "invented")


def _roughness(log: Log, entries: Sequence[Id]) -> dict[Id, Words | None]:
    """Those that are rough, each with its exact coordinates."""
    marked = log.streams(list(map(streams.entry, entries)), first_and=(CoordinatesRounded, CoordinatesMadeExact))
    last = ((stream, history[-1].event) for stream, history in marked.items() if len(history) > 1)
    return {streams.id_of(stream): event.exact for stream, event in last if isinstance(event, CoordinatesRounded)}


def _evenings(gate: Gate, rows: Sequence[Sequence[str | int]]) -> Iterator[Located]:
    evenings = [Evening.model_validate_json(str(stored)) for _game, stored, _level in rows]
    for evening, row in zip(evenings, rows, strict=True):
        gate.know(streams.game(evening.id), LEVELS[int(row[2])])
    gate.fetch(words for each in evenings for words in (each.title, each.place) if words)
    for evening, row in zip(evenings, rows, strict=True):
        title, name = (gate.read(words) if words else None for words in (evening.title, evening.place))
        if name:
            heading = title.value if title else GAMES[str(row[0])].title
            yield Located("evening", evening.id, heading, name, day=evening.played_on)
