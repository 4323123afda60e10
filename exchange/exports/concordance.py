"""A concordance as one table, for Excel or as CSV."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from archive.people.commands import licence_of
from archive.publishing.export_log import SHARES, Departure, Ledger
from archive.publishing.identity import identity
from domain import streams
from domain.errors import Malformed, NotFound
from domain.privacy.gate import Gate
from domain.privacy.levels import Level, Viewer
from domain.privacy.vault_values import Kept
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.wording import Language
from domain.values import Id, Words
from exchange.exports.formats import FORMATS
from exchange.exports.outgoing import Outgoing
from exchange.exports.writers import in_work_folder
from exchange.research.concordance_table import LINES, cells_of
from exchange.research.csv_tables import csv_line
from exchange.research.rows import Cell, Row
from exchange.research.statement import Statement
from projections.engine.projector import Projector
from projections.export.scope import Amount, Gaps, Scope
from projections.register.concordance import Sources, locate
from projections.register.occurrences import Sort
from projections.register.searching import Search
from projections.views.overtaken import overtaken

TABLE_FORMATS = ("csv", "xlsx")
LINES_AT_A_TIME = 1000


class _NotingGate(Gate):
    def __init__(self, gate: Gate) -> None:
        super().__init__(gate.viewer, gate.holdings, gate.today)
        self.disclosed: dict[Words, Kept] = {}

    def read(self, words: Words) -> Kept | None:
        if (kept := super().read(words)) and kept.kind != "file":
            self.disclosed[words] = kept
        return kept


class ConcordanceExport(Outgoing):
    def __init__(
        self,
        projector: Projector,
        asker: Viewer,
        format: str,
        search: Search,
        sort: Sort = "right",
        *,
        level: Level | None = None,
        language: Language = "en",
        base_url: str | None = None,
        described: bool = False,
    ) -> None:
        """It holds what `level` may see: by default the asker's own, and never a closer one."""
        if format not in TABLE_FORMATS:
            raise NotFound(_("A concordance is exported as `csv` or `xlsx`, not as {name}.", name=quoted(format)))
        if not search.typed.strip():
            raise Malformed(_("A concordance needs a word to look for."))
        archive, viewer = projector.archive, replace(asker.at_level(level), language=language)
        super().__init__(
            archive, viewer, format, FORMATS[format].media_type if format == "xlsx" else "text/csv", described=described
        )
        self._projector, self._viewer = projector, viewer
        self._licences: dict[Id, str | None] = {}
        with projector.reading() as tables:
            self._occurrences, self.widened = locate(tables, archive.gate(viewer), search, sort)
        self.steps = len(self._occurrences)
        self.statement = statement = Statement(
            id=archive.new_id(),
            title=_("Words in context").spoken(language),
            archive=identity(archive),
            base_url=base_url,
            software=f"Custode {version('custode')}",
            language=language,
            level=viewer.level,
            made_at=archive.clock().replace(microsecond=0),
            extent="search",
            search=Scope.of(search.typed, search.filters, withdrawn=search.withdrawn).search,
            included=Amount(),
            withheld=Gaps(),
        )
        noted = Departure(
            statement.id, archive.timestamp(), asker.recorder, "concordance", viewer.level, "search", None
        )
        self._ledger = Ledger(archive, noted if asker.operator or asker.account else None)
        self._stem = f"custode-concordance-{viewer.level}-{statement.made_at.date()}"
        self._content = self._csv() if format == "csv" else in_work_folder(archive, self._resources, self._workbook)

    def _csv(self) -> Iterator[bytes]:
        # Without this mark, Excel takes UTF-8 for Windows-1252.
        yield "\ufeff".encode() + _csv_lines([[column.name for column in LINES.columns]])
        yield from map(_csv_lines, self._batches())

    def _workbook(self, folder: Path) -> Generator[bytes]:
        # Imported late: its library is slow to load.
        from exchange.research.workbook import one_table

        rows = (Row(LINES, cells) for batch in self._batches() for cells in batch)
        return one_table(self.statement, LINES, rows, folder)

    def _batches(self) -> Iterator[list[list[Cell]]]:
        archive = self._projector.archive
        for start in range(0, self.steps, LINES_AT_A_TIME):
            gate, wanted = _NotingGate(archive.gate(self._viewer)), self._occurrences[start : start + LINES_AT_A_TIME]
            with self._projector.reading() as tables:
                sources = Sources(tables, gate, wanted)
            if len(lines := sources.lines(self.statement.language)) < len(wanted):
                raise overtaken()
            for kept in gate.disclosed.values():
                # A name may have been given in a game that this level cannot see.
                of_person = kept.kind != "words" and kept.speakers
                self._guard.hold(streams.person(kept.speakers[0]) if of_person else kept.owner, [kept])
                if share := SHARES.get(kept.kind):
                    self._ledger.add(kept.speakers, share)
            terms = self._terms(gate, {person for line in lines for person in line.speaker_ids})
            yield [cells_of(at, line, terms, self.statement.citer) for at, line in enumerate(lines, start + 1)]
            self._progress(len(lines))

    def _terms(self, gate: Gate, people: set[Id]) -> Mapping[Id, str | None]:
        """Each person's are looked up once."""
        archive = self._projector.archive
        for stream, history in archive.log.streams(list(map(streams.person, people - self._licences.keys()))).items():
            person = streams.id_of(stream)
            self._licences[person] = licence_of(archive, history, partial(gate.licence, person))
        return self._licences


def _csv_lines(rows: Iterable[Sequence[Cell]]) -> bytes:
    return "".join(map(csv_line, rows)).encode()
