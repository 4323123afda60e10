"""What an importer is told: warnings, and how a spreadsheet was read."""

import re
from collections.abc import Collection, Iterable
from datetime import date

from archive.games.commands import Games, Receipt
from archive.register.earlier_imports import likely_import
from archive.register.entries import Entries
from archive.register.sheet_imports import Imported
from archive.register.sheet_updates import Order, update_import
from domain.errors import Malformed
from domain.input_types import Shown
from domain.play.record_writer import Record
from domain.play.views import View
from domain.privacy.levels import Level, Viewer
from domain.register.sheet_imports import Sheet
from domain.text.messages import Either, _, ngettext
from domain.text.names import may_be_several
from domain.text.phrases import quoted
from domain.values import Id, Status
from exchange.game_records import read_record_file
from exchange.update_reports import UpdateReport, taken_for, update_report
from projections.engine.projector import Projector
from projections.views.people import Directory


def warnings_for(receipt: Receipt, record: Record, level: Level, projector: Projector, viewer: Viewer) -> list[str]:
    warnings = list(map(viewer.hears, receipt.warnings))
    if receipt.duplicate:
        if level not in ("members", receipt.play.level):
            warnings.append(viewer.hears(_("The archive's game keeps its level, `{level}`.", level=receipt.play.level)))
        return warnings
    given = [each for player in record.set_up.players for each in player.members or [player]]
    seated = receipt.play.evening.people
    return warnings + namesakes(projector, viewer, [each.name for each in given if not each.person], seated)


def namesakes(projector: Projector, viewer: Viewer, names: Iterable[str], newcomers: Collection[Id]) -> list[str]:
    """Warnings, if the new people have names that the archive already had, or that may be several people's."""
    names = list(names)
    several = [
        viewer.hears(
            _("{name} is taken for one person's name. If they are several, give each apart.", name=quoted(name))
        )
        for name in list(filter(may_be_several, names))[:10]
    ]
    known = Directory(projector, viewer).called(names, but_not=set(newcomers)) if names else []
    if not known:
        return several
    shared = list(dict.fromkeys(line.name for line in known))

    how = " (`custode person similar`)" if viewer.operator else ""
    names_shown = Either(shared if len(shared) <= 20 else [*shared[:20], _("others")])
    found = ngettext(
        "The archive already has {n:,} person called {names}.",
        "The archive already has {n:,} people called {names}.",
        len(known),
        names=names_shown,
    )
    warning = found.then(
        _("Equal names are never taken for one person: if they are, an archivist can merge them{command}.", command=how)
    )
    return [viewer.hears(warning), *several]


def entry_warnings(entries: Entries, projector: Projector, viewer: Viewer) -> list[str]:
    newcomers = entries.newcomers
    return [*map(viewer.hears, entries.warnings), *namesakes(projector, viewer, newcomers.values(), newcomers)]


class RecordReport(View):
    id: Id | None
    """`null` for a dry run of a game that the archive does not have yet."""
    duplicate: bool
    game: str
    title: Shown | None
    played_on: date | None
    place: Shown | None
    players: list[str]
    moves: int
    status: Status
    guessed_encoding: str | None = None
    warnings: list[str]


def import_record(
    games: Games,
    projector: Projector,
    viewer: Viewer,
    saved: bytes,
    level: Level,
    *,
    dry_run: bool,
    encoding: str | None,
) -> RecordReport:
    record, guessed = read_record_file(saved, encoding)
    receipt = games.add_game(record, viewer, level=level, dry_run=dry_run)
    play, set_up = receipt.play, record.set_up
    return RecordReport(
        id=play.evening.id if receipt.duplicate or not dry_run else None,
        duplicate=receipt.duplicate,
        game=play.game.key,
        title=set_up.title,
        played_on=set_up.played_on,
        place=set_up.place,
        players=[player.name for player in set_up.players],
        moves=play.move,
        status=play.state.status,
        guessed_encoding=guessed,
        warnings=warnings_for(receipt, record, level, projector, viewer),
    )


class Resembled(View):
    """An earlier import with many of the same rows, which the file could update instead."""

    batch: Id
    key: str
    """The column that seems the best key."""


class SheetReport(View):
    added: int
    duplicate: bool
    batch: Id | None
    """The import, by which all its entries can be withdrawn; `null` for a dry run, and for a member's duplicate."""
    mapping: dict[str, str]
    extra: list[str]
    first: dict[str, str]
    """The first row's texts, as they were read."""
    guessed_encoding: str | None = None
    resembles: Resembled | None = None
    update: UpdateReport | None = None
    warnings: list[str]


def resembled(projector: Projector, viewer: Viewer, sheet: Sheet) -> Resembled | None:
    """Ask before the sheet is imported."""
    likely = likely_import(projector.archive, viewer, sheet)
    return Resembled(batch=likely.batch, key=likely.key) if likely else None


def update_sheet(projector: Projector, viewer: Viewer, sheet: Sheet, order: Order, *, dry_run: bool) -> SheetReport:
    updated = update_import(projector.archive, viewer, sheet, order, dry_run=dry_run)
    imported = Imported(updated.batch, len(updated.added), newcomers=updated.newcomers)
    report = sheet_report(sheet, imported, projector, viewer)
    warnings = [*report.warnings, *map(viewer.hears, taken_for(updated))]
    return report.model_copy(update={"update": update_report(updated, viewer), "warnings": warnings})


def sheet_report(
    sheet: Sheet, imported: Imported, projector: Projector, viewer: Viewer, resembles: Resembled | None = None
) -> SheetReport:
    again = ngettext(
        "{n:,} keeper is the person whom a withdrawn import of these rows made.",
        "{n:,} keepers are the people whom a withdrawn import of these rows made.",
        len(imported.again),
    )
    unchanged = [_("This table is already in the archive, and its entries keep the levels that they have.")]
    return SheetReport(
        added=imported.added,
        duplicate=imported.duplicate,
        batch=None if imported.duplicate and not viewer.sees("archivists") else imported.batch,
        mapping=dict(sheet.mapping),
        extra=list(sheet.extra),
        first={field: text for row in sheet.rows[:1] for field, text in row.fields if isinstance(text, str)},
        guessed_encoding=sheet.guessed_encoding,
        resembles=None if imported.duplicate else resembles,
        warnings=[
            *map(viewer.hears, sheet.warnings),
            *map(viewer.hears, [again] * bool(imported.again)),
            *map(viewer.hears, unchanged * imported.duplicate),
            *namesakes(projector, viewer, imported.newcomers.values(), imported.newcomers),
        ],
    )


def is_record(name: str, saved: bytes) -> bool:
    """Or else a spreadsheet. The file's ending decides, and failing that its first character."""
    ending = name.lower().rpartition(".")[2]
    if ending in ("json", "csv", "tsv", "xlsx", "xls", "ods"):
        return ending == "json"
    return saved[:1000].lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n")[:1] in (b"{", b"[", b"")


def header_rows(typed: Iterable[str]) -> dict[str, int]:
    """Options written as N, or for one sheet as SHEET:N."""
    given: dict[str, int] = {}
    for each in typed:
        sheet, _colon, number = each.rpartition(":")
        if not re.fullmatch("[1-9][0-9]{0,6}", number.strip()) or sheet in given:
            raise Malformed(
                _("{typed} must be the number of a row, from 1, given once for each sheet.", typed=quoted(each))
            )
        given[sheet] = int(number)
    return given


def pairs(typed: Iterable[str], form: str) -> dict[str, str]:
    """Options written as `form`, such as FIELD=COLUMN."""
    given: dict[str, str] = {}
    for each in typed:
        key, equals, value = each.partition("=")
        if not equals or not key.strip() or key.strip() in given:
            what = form.partition("=")[0].lower()
            why = _("{typed} must be written {form}, once for each {key}.", typed=quoted(each), form=form, key=what)
            raise Malformed(why)
        given[key.strip()] = value
    return given
