"""The CSV tables of a large export, of whose games and entries two processes each write half."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from archive.archive import Archive
from archive.jobs.pair import Pair
from domain.privacy.levels import Viewer
from exchange.exports.watching import Seen, Watch, Witness
from exchange.files.zip_writer import Member
from exchange.research.csv_tables import CsvLines, CsvTables
from exchange.research.rows import rows_of
from exchange.research.statement import Material, Statement
from projections.export.corpus_handover import Learnt, hand_over, take_over
from projections.export.corpus_reader import Evenings
from projections.export.evidence import Evidence
from projections.export.scope import Contents
from projections.export.visible_events import Disclosed

GAMES, ENTRIES = 10, 400
"""In one portion."""
LEAST_PORTIONS = 10
"""Fewer are written before a second process has started."""


class _Portion(NamedTuple):
    lines: dict[str, bytes]
    seen: Seen
    learnt: Learnt


class _Writer:
    def __init__(self, archive: Archive, viewer: Viewer, stated: str, contents: Contents, watch: Watch) -> None:
        self._contents, self._watch = contents, watch
        self._statement = Statement.model_validate_json(stated)
        self._evidence = Evidence(archive, viewer, contents)
        self._corpus = self._statement.corpus((), contents)
        self._lines = CsvLines(self._statement)
        list(self._corpus.read(self._evidence.links()))
        hand_over(self._corpus)

    def games(self, among: slice) -> _Portion:
        return self._portion(self._evidence.games(self._contents.games[among]), with_evenings=True)

    def know(self, evenings: Evenings) -> None:
        self._corpus.reader.evenings = evenings

    def entries(self, among: slice) -> _Portion:
        return self._portion(self._evidence.entries(self._contents.entries[among]))

    def _portion(self, evidence: Iterator[Disclosed], *, with_evenings: bool = False) -> _Portion:
        seen = Seen()
        parts = self._corpus.read(self._watch.over(evidence, seen.witness))
        lines = self._lines.of(row for part in parts for row in rows_of(part, self._statement))
        return _Portion(lines, seen, hand_over(self._corpus, with_evenings=with_evenings))


def is_worth_sharing(contents: Contents) -> bool:
    """A collection has an order of its own."""
    return contents.order is None and len(contents.games) / GAMES + len(contents.entries) / ENTRIES >= LEAST_PORTIONS


def shared_csv_folder(
    archive: Archive, viewer: Viewer, statement: Statement, evidence: Evidence, watch: Watch, witness: Witness
) -> Iterator[Member]:
    """The same bytes as `csv_folder` gives."""
    contents = evidence.contents
    corpus = statement.corpus((), contents)
    writer = partial(_Writer, viewer=viewer, stated=statement.model_dump_json(), contents=contents, watch=watch)
    with ExitStack() as resources:
        tables = CsvTables(statement, resources)

        def write_alone(lines: Iterator[Disclosed]) -> None:
            for part in corpus.read(watch.over(lines, witness)):
                tables.add(rows_of(part, statement))

        def take(portions: Iterator[_Portion]) -> None:
            for portion in portions:
                portion.seen.tell(witness)
                take_over(corpus, portion.learnt)
                tables.append(portion.lines)

        write_alone(evidence.links())
        with Pair(archive, writer) as pair:
            take(pair.map(_Writer.games, _slices(len(contents.games), GAMES)))
            pair.tell(_Writer.know, corpus.reader.evenings)
            take(pair.map(_Writer.entries, _slices(len(contents.entries), ENTRIES)))
        write_alone(evidence.recordings())
        yield from tables.members(Material(statement, corpus, evidence.licences))


def _slices(count: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))
