"""What a format's writer is given and gives back, and the writers that need more than a `Material`."""

import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, nullcontext
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from archive.archive import Archive
from archive.integrity.proofs import Prover
from archive.integrity.verify import seal
from archive.state.items import no_recording
from archive.storage.envelope import Recorded
from archive.storage.work_files import work_folder
from domain import streams
from domain.errors import NotFound
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.values import Id
from exchange.bags.writer import bag, is_bag_folder
from exchange.event_lines import event_line
from exchange.exports.formats import FORMATS, Format
from exchange.exports.plans import Plan
from exchange.exports.shared_tables import is_worth_sharing, shared_csv_folder
from exchange.exports.watching import Watch, Witness
from exchange.files.zip_writer import Member
from exchange.game_records import write_record
from exchange.research.csv_tables import csv_folder, is_csv_folder
from exchange.research.elan import elan
from exchange.research.modi import modi
from exchange.research.ohms import ohms
from exchange.research.statement import Material, Statement
from exchange.research.transcripts import web_vtt
from projections.engine.projector import Projector
from projections.export.corpus_types import RecordingPart
from projections.export.evidence import Evidence
from projections.export.guard import ExportGuard
from projections.export.scope import Contents
from projections.export.supply import Supply
from projections.export.visible_events import Disclosed, disclose
from projections.views.replays import Board


class Order(NamedTuple):
    projector: Projector
    viewer: Viewer
    statement: Statement
    plan: Plan
    watch: Watch
    witness: Witness
    resources: ExitStack
    """Closed when the export has been written."""
    guard: ExportGuard
    """Whatever is read beside the watched lines must be held by this."""
    supply: Supply
    may_take_two_cores: bool
    """Not for a visitor."""

    def watched(self, lines: Iterable[Disclosed]) -> Iterator[Disclosed]:
        """All that is disclosed must pass through this, for the guard and the ledger."""
        return self.watch.over(lines, self.witness)

    @property
    def contents(self) -> Contents:
        return self.plan.contents

    @property
    def subject(self) -> Id | None:
        return self.plan.subject

    def evidence(self, covers: Callable[[Recorded], bool] = lambda recorded: True) -> Evidence:
        given = self.supply.given if self.plan.format.names_files else None
        return Evidence(self.projector.archive, self.viewer, self.contents, covers, given)

    def material(self) -> Material:
        evidence, statement = self.evidence(), self.statement
        pictures = {each: self.supply.copies[each] for each in self.plan.photographs if each in self.supply.copies}
        corpus = statement.corpus(self.watched(evidence), self.contents, readable_names=self.plan.format.readable_names)
        return Material(statement, corpus, evidence.licences, pictures)


class Folder(NamedTuple):
    members: Iterable[Member]
    replaces: Callable[[Path], bool]
    """Whether a folder is an earlier export of this kind."""
    nested: bool = False
    """Whether its zip holds it under a folder of its own name."""


Written = tuple[Statement, Iterable[bytes] | Folder]


def write(format: Format, order: Order) -> Written:
    writer = resolve_name(format.writer)
    written: Written = writer(order) if format.takes_order else (order.statement, writer(order.material()))
    return written


def describe(format: Format, order: Order) -> Written:
    """What it would state of itself, and no content."""
    if format.holds == "inventory":
        _require_entries(order)
    sealed = {"seal": str(seal(order.projector.archive))} if format.holds == "deposit" else {}
    return order.statement.model_copy(update=sealed), ()


def write_game(order: Order) -> Written:
    assert order.subject
    board = Board.open(order.projector.archive, order.subject, order.viewer)
    record = write_record(board.record())
    order.guard.hold_record(board)
    for _unused in order.watched(disclose(order.projector, order.viewer, order.subject)):
        pass
    return order.statement, [record.encode()]


def write_events(order: Order) -> Written:
    whole = order.contents.whole_games
    lines = disclose(order.projector, order.viewer, order.subject) if whole else order.evidence()
    return order.statement, map(event_line, order.watched(lines))


def write_csv(order: Order) -> Written:
    if order.may_take_two_cores and is_worth_sharing(order.contents):
        given = order.viewer, order.statement, order.evidence(), order.watch, order.witness
        return order.statement, Folder(shared_csv_folder(order.projector.archive, *given), is_csv_folder)
    return order.statement, Folder(csv_folder(order.material()), is_csv_folder)


def write_xlsx(order: Order) -> Written:
    # Imported late: its library is slow to load.
    from exchange.research.workbook import workbook

    archive = order.projector.archive
    return order.statement, in_work_folder(archive, order.resources, lambda folder: workbook(order.material(), folder))


def in_work_folder(
    archive: Archive, resources: ExitStack, writer: Callable[[Path], Generator[bytes]]
) -> Iterator[bytes]:
    media = archive.media
    try:
        folder = resources.enter_context(media.work.inside())
    except OSError:
        # An archive on a read-only disk can still be read.
        folder = resources.enter_context(work_folder(Path(tempfile.gettempdir())))
    with media.writing() if folder.parent == media.work.folder else nullcontext():
        yield from resources.enter_context(closing(writer(folder)))


def _transcribed(order: Order, material: Material | None = None) -> RecordingPart:
    for part in (material or order.material()).corpus:
        if isinstance(part, RecordingPart):
            return part
    raise no_recording(order.subject or "")


def write_vtt(order: Order) -> Written:
    return order.statement, [web_vtt(_transcribed(order), order.statement).encode()]


def write_eaf(order: Order) -> Written:
    return order.statement, [elan(_transcribed(order), order.statement).encode()]


def write_ohms(order: Order) -> Written:
    material = order.material()
    return order.statement, [ohms(_transcribed(order, material), material).encode()]


def _require_entries(order: Order) -> None:
    if not order.statement.included.entries:
        raise NotFound(_("The selection has no entry that is open to this level, and a MODI needs at least one."))


def write_modi(order: Order) -> Written:
    """Always in Italian."""
    _require_entries(order)
    in_italian = order._replace(statement=order.statement.model_copy(update={"language": "it"}))
    return order.statement, modi(in_italian.material())


def write_report(order: Order) -> Written:
    # Imported late: its libraries are slow to load.
    from exchange.research.report import report

    assert order.plan.activity
    return order.statement, report(order.material(), order.plan.activity)


def write_bag(order: Order) -> Written:
    archive, contents = order.projector.archive, order.contents
    wanted = {
        *map(streams.game, contents.games),
        *map(streams.entry, [*contents.entries, *contents.lenders]),
        *map(streams.recording, contents.recordings),
        *map(streams.retelling, contents.retellings),
    }
    prover = Prover(archive, wanted, order.resources.enter_context(tempfile.TemporaryFile()))  # noqa: SIM115
    statement = order.statement.model_copy(update={"seal": str(prover.seal)})
    evidence = order.evidence(prover.covers)
    members = bag(statement, evidence, order.watched(evidence), prover, order.supply.path)
    return statement, Folder(members, is_bag_folder, nested=True)


def format_named(name: str) -> Format:
    if name not in FORMATS:
        names = sorted(FORMATS, key=lambda each: FORMATS[each].purpose != "raw")
        raise NotFound(_("There is no format {name}. Custode exports {names}.", name=quoted(name), names=names))
    return FORMATS[name]
