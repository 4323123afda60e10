"""The words of the places where evenings were played, by which their entries are found.

An entry may be more open than its evening. So its own terms name only the game, and a search asks here which games
the viewer may be led to.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from archive.db.interface import LISTED, Term
from archive.storage.envelope import Recorded
from domain import streams
from domain.play.events import Evening, EveningCorrected, GameOpened
from domain.privacy.erasure import Erased
from domain.privacy.levels import Viewer
from domain.privacy.vault_values import Kept
from domain.values import Id, Words, words_in
from projections.engine.tables import Projection, Tables
from projections.indexes.tokenizer import Analyser

_SEEN = "FROM #evening_places p CROSS JOIN #games g WHERE g.id = p.game AND g.level <= ?"


def _places(batch: Sequence[Recorded]) -> Iterator[tuple[Id, Words]]:
    """Each game's, as the batch leaves it."""
    events = ((streams.id_of(each.stream), each.event) for each in batch if each.is_of((GameOpened, EveningCorrected)))
    said = {game: event.evening if isinstance(event, GameOpened) else event for game, event in events}
    return (
        (game, each.place) for game, each in said.items() if isinstance(each, Evening | EveningCorrected) and each.place
    )


class EveningPlaceIndex(Projection):
    version = 1

    def create(self, tables: Tables) -> None:
        columns = "term TEXT NOT NULL, game TEXT NOT NULL, sequence TEXT NOT NULL, anchor TEXT NOT NULL"
        tables.create("evening_places", columns, "term", "anchor")

    def needs(self, batch: Sequence[Recorded]) -> Iterable[Words]:
        return [place for _, place in _places(batch)]

    def apply(self, tables: Tables, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> None:
        analyser = Analyser()
        corrected = {streams.id_of(each.stream) for each in batch if each.kind is EveningCorrected}
        tables.run_in("DELETE FROM #evening_places WHERE game IN ({})", corrected)
        for game, place in _places(batch):
            terms, sequence = analyser.analyse("", [values[place].value] if place in values else [])
            tables.run_many(
                "INSERT INTO #evening_places VALUES (?, ?, ?, ?)", [(each, game, sequence, place) for each in terms]
            )
        erased = words_in([each.event for each in batch if each.is_of(Erased)])
        tables.run_in("DELETE FROM #evening_places WHERE anchor IN ({})", erased)


class PlaceTerm(NamedTuple):
    term: str
    game: Id
    sequence: str
    """All the words of that place."""


def places_with(tables: Tables, viewer: Viewer, terms: Iterable[Term]) -> list[PlaceTerm]:
    terms = set(terms)
    select, whole = f"SELECT p.term, p.game, p.sequence {_SEEN} AND", [text for text, prefix in terms if not prefix]
    rows = tables.look_up_in(f"{select} p.term {LISTED}", whole, [viewer.rank])
    if patterns := [f"{text}%" for text, prefix in terms if prefix]:
        rows += tables.run(f"{select} ({' OR '.join(['p.term LIKE ?'] * len(patterns))})", [viewer.rank, *patterns])
    return list(map(PlaceTerm._make, rows))


def place_words(tables: Tables, viewer: Viewer) -> set[str]:
    return {
        word for (words,) in tables.run(f"SELECT DISTINCT p.sequence {_SEEN}", [viewer.rank]) for word in words.split()
    }
