"""Commands that import game records and spreadsheets."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.console import complain, json_wanted, plain, print_json, progress_bar, say, say_wrapped
from api.cli.options import Encoding, Json, KnownPeople, LevelName, Limit, Offset, opened, option_pairs, viewer
from archive.storage.garbage import collecting_seldom
from archive.time_zone import local_day
from domain import limits
from domain.errors import IllegalMove, Refusal
from domain.text.messages import counted

if TYPE_CHECKING:
    from api.wiring import Custode
    from domain.register.sheet_imports import Sheet
    from exchange.import_reports import SheetReport
    from exchange.update_reports import UpdateReport

app = typer.Typer()


@app.command("import")
def import_files(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Game records, or CSV, TSV, XLSX or ODS.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check each file, and store nothing.")] = False,
    access: Annotated[
        LevelName | None,
        typer.Option(case_sensitive=False, help="The level of each game and entry; by default, members."),
    ] = None,
    mapping: Annotated[
        list[str] | None,
        typer.Option(
            "--map", metavar="FIELD=COLUMN", help="Which column of a spreadsheet fills a field; or SHEET:FIELD."
        ),
    ] = None,
    header_row: Annotated[
        list[str] | None,
        typer.Option(metavar="N", help="The row that holds a spreadsheet's headers; for one sheet, SHEET:N."),
    ] = None,
    skip_untitled: Annotated[bool, typer.Option("--skip-untitled", help="Leave out rows with no title.")] = False,
    update: Annotated[
        str | None, typer.Option(metavar="ID", help="Correct this earlier import by the cells that have changed.")
    ] = None,
    key: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="With --update: the column by which a row is known again.")
    ] = None,
    new: Annotated[
        list[str] | None, typer.Option(metavar="KEY", help="With --update: add this row, though it is doubtful.")
    ] = None,
    person: KnownPeople = None,
    encoding: Encoding = None,
    json: Json = False,
) -> None:
    """Import game records and spreadsheets, each whole or not at all.

    A spreadsheet's separator, encoding and header row are found. Every sheet whose headers give a title is read;
    `--map SHEET:title=` leaves one out. In a workbook a cell reads as it shows, but a whole date is kept as
    1952-04-03. A link and a note become extra fields, and a merged cell is filled down.

    A header that is a field's own name fills that field, and so do the usual Italian ones; a dry run shows which.
    `--map FIELD=` leaves a field unfilled. Every other column is kept as an extra field. So is a column of domains,
    natures or levels that has a value which does not fit; if it was named with --map, or keeps any row for
    archivists, the file is refused instead.

    Tags are split at ; or | or a line end, and failing those at commas. Keepers are split at ; or |. Coordinates may
    be in degrees, minutes and seconds; "0, 0" is left out, and a cell that gives none is kept as an extra field.

    With --update, the key is a column that every row fills with a value of its own. Give --map and --access as
    before. An entry whose row is gone stays, and so does a field whose column is gone. These are left out, and
    named: a cell that was corrected by hand since; a wording or a keeper that a correction took out or that may be
    erased; a more open level, or a change of keepers that would open the entry; the row of a withdrawn or merged
    entry; an unknown row that looks like an old one under another key; and every unknown row once one was erased,
    since nothing is kept by which to know that one. Name those that are new with --new.

    A refused file does not stop the rest. A dry run checks each file on its own, against the archive as it is.
    """
    columns, people = option_pairs(mapping, "FIELD=COLUMN"), option_pairs(person, "NAME=ID")
    if (update or key or new) and not (update and key and len(files) == 1):
        raise typer.BadParameter("An update takes one file, --update ID and --key COLUMN.")
    headers = _header_rows(header_row or [])
    with opened() as custode:
        importer = _Importer(
            custode, access, columns, people, encoding, dry_run, json_wanted(json), headers, skip_untitled
        )
        importer.update = (update, key, new or []) if update and key else None
        stored = [importer.take(file) for file in files]
    raise typer.Exit(int(not all(stored)))


def _header_rows(typed: list[str]) -> dict[str, int]:
    from exchange.import_reports import header_rows

    try:
        return header_rows(typed)
    except Refusal as refusal:
        raise typer.BadParameter(str(refusal), param_hint="--header-row") from None


@dataclass
class _Importer:
    custode: Custode
    level: LevelName | None
    columns: dict[str, str]
    people: dict[str, str]
    encoding: str | None
    dry_run: bool
    json: bool
    header_rows: dict[str, int]
    skip_untitled: bool
    update: tuple[str, str, list[str]] | None = None

    def take(self, file: str) -> bool:
        from exchange.files.disk import read_file
        from exchange.import_reports import is_record

        try:
            start = read_file(Path(file))
            if is_record(file, start) and not self.update:
                self._record(file, start)
            else:
                self._sheet(file, start)
        except Refusal as refusal:
            self._refused(file, refusal)
            return False
        return True

    def _record(self, file: str, saved: bytes) -> None:
        from exchange.game_records import read_record_file
        from exchange.import_reports import warnings_for

        (record, guessed), level = read_record_file(saved, self.encoding), self.level or "members"
        receipt = self.custode.games.add_game(record, viewer(), level=level, dry_run=self.dry_run)
        play, game = receipt.play, receipt.play.evening.id
        day = f" of {play.evening.played_on:%d %B %Y}" if play.evening.played_on else ""
        what = f"{play.game.title}{day}, {counted(play.move, 'move')}, {play.state.status}"
        said = f"would be imported ({what})." if self.dry_run else f"imported as {game} ({what})."
        warnings = warnings_for(receipt, record, level, self.custode.projector, viewer())
        self._done(file, {"id": game}, said, warnings, game if receipt.duplicate else None, guessed)

    @collecting_seldom()
    def _sheet(self, file: str, start: bytes) -> None:
        from archive.register.sheet_imports import SheetImport
        from exchange.files.disk import read_file
        from exchange.import_reports import resembled, sheet_report
        from exchange.spreadsheets import read_sheet

        sheet = read_sheet(
            read_file(Path(file), limits.SHEET_BYTES) if len(start) > limits.RECORD_BYTES else start,
            self.columns,
            encoding=self.encoding,
            header_rows=self.header_rows,
            skip_untitled=self.skip_untitled,
        )
        projector = self.custode.projector
        if self.update:
            self._update(file, sheet, *self.update)
            return
        resembles = resembled(projector, viewer(), sheet)
        is_long = len(sheet.rows) >= 1000 and not self.dry_run
        with progress_bar("Importing", len(sheet.rows), shown=is_long) as advance:
            imported = SheetImport(self.custode.archive, viewer(), sheet, self.level).run(
                people=self.people,
                file_name=Path(file).name.encode(errors="replace").decode(),
                dry_run=self.dry_run,
                progress=advance,
            )
        # The report shows only the first row, and indexing needs the memory.
        sheet = sheet._replace(rows=list(sheet.rows[:1]))
        if is_long and (events := projector.backlog()):
            with progress_bar("Indexing", events) as advance:
                projector.catch_up(advance)
        report = sheet_report(sheet, imported, projector, viewer(), resembles)
        entries = counted(report.added, "entry", "entries")
        said = f"would add {entries}." if self.dry_run else f"added {entries}, as import {report.batch}."
        facts = report.model_dump(mode="json", include={"added", "batch", "mapping", "extra"})
        if report.resembles:
            facts["resembles"] = report.resembles.model_dump()
            undo = "" if self.dry_run else f"withdraw this one (custode imports --withdraw {report.batch}) and "
            report.warnings.append(
                f"Import {report.resembles.batch} has many of these rows. To correct that one instead, {undo}"
                f'add: --update {report.resembles.batch} --key "{report.resembles.key}" --dry-run'
            )
        twin = f"import {report.batch}" if report.duplicate else None
        self._done(file, facts, said, report.warnings, twin, report.guessed_encoding)
        if not (self.json or report.duplicate):
            _say_mapping(report)

    def _update(self, file: str, sheet: Sheet, batch: str, key: str, new: list[str]) -> None:
        from archive.register.sheet_updates import Order
        from exchange.import_reports import update_sheet

        order = Order(batch, key, new, self.level, self.people)
        report = update_sheet(self.custode.projector, viewer(), sheet, order, dry_run=self.dry_run)
        assert report.update
        corrects, adds = ("would correct", "add") if self.dry_run else ("corrected", "added")
        entries = counted(report.update.corrected, "entry", "entries")
        said = f"{corrects} {entries} of import {report.batch}, and {adds} {report.added:,}."
        facts = report.model_dump(mode="json", include={"added", "batch", "mapping", "extra", "update"})
        self._done(file, facts, said, report.warnings, None, report.guessed_encoding)
        if not self.json:
            _say_update(report.update)

    def _done(
        self, file: str, facts: dict[str, object], said: str, warnings: list[str], twin: str | None, guessed: str | None
    ) -> None:
        for warning in warnings:
            complain(f"{file}: warning: {warning}")
        if self.json:
            notes = {"duplicate": bool(twin), "dry_run": self.dry_run, "guessed_encoding": guessed}
            print_json({"file": file, "ok": True, **facts, **{name: note for name, note in notes.items() if note}})
        else:
            say(f"{file}: already in the archive as {twin}; nothing was added." if twin else f"{file}: {said}")
            if guessed:
                say(f"  Read as {guessed}, which is a guess. If accents are wrong, name another with --encoding.")

    def _refused(self, file: str, refusal: Refusal) -> None:
        if not self.json:
            return complain(f"{file}: refused, and nothing was stored. {refusal}")
        line: dict[str, object] = {"file": file, "ok": False, "error": str(refusal), "code": refusal.code}
        if refusal.move is not None:
            line["move"] = refusal.move
        if isinstance(refusal, IllegalMove):
            line |= {"rule": refusal.rule, "expects": refusal.expects}
        return print_json(line)


def _say_update(update: UpdateReport) -> None:
    def short(text: str) -> str:
        return f"“{' '.join(text.split())[:200]}”"

    for change in update.changes:
        say(f"  row {change.row}, {change.column}: {short(change.before)} → {short(change.after)}")
    for added in update.new_rows:
        say(f"  row {added.row}: new, for {added.level}")
    for each in update.left_out:
        where, how = f", {each.column}" * bool(each.column), f' If it is new: --new "{each.key}"' * (not each.entry)
        say(f"  row {each.row}{where}: left out. {each.message}{how}")
    for entry in update.missing:
        say(f"  entry {entry} has no row in the file, and stays.")


def _say_mapping(report: SheetReport) -> None:
    for field, column in report.mapping.items():
        first = report.first.get(field)
        say(f"  {field:<13} ← {column}" + (f", as in “{' '.join(first.split())[:50]}”" if first else ""))
    if report.extra:
        say_wrapped(", ".join(report.extra), f"  {'extra fields':<13} ← ")


@app.command()
def imports(
    withdraw: Annotated[str | None, typer.Option(metavar="ID", help="Withdraw all the entries of this import.")] = None,
    limit: Limit = 50,
    offset: Offset = 0,
    json: Json = False,
) -> None:
    """List the imported spreadsheets, or withdraw one.

    A withdrawn import's file can be imported again. The people whom it made remain for archivists, marked as such,
    and an import of the same rows uses them again.
    """
    from archive.register.sheet_imports import withdraw_import
    from projections.engine.paging import Page
    from projections.views.imports import list_imports

    with opened() as custode:
        if withdraw is not None:
            withdraw_import(custode.archive, viewer(), withdraw)
        found = list_imports(custode.projector, viewer(), Page(limit, offset))
    if json_wanted(json):
        return print_json(found)
    for line in found.items:
        entries = counted(line.entries, "entry", "entries") + ", withdrawn" * line.withdrawn
        say(f"{line.id}  {local_day(line.at)}  {entries}  {plain(line.file_name)}")
    return None if found.total else say("No spreadsheet has been imported.")
