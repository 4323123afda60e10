"""Brings an earlier import up to date with its changed spreadsheet, as corrections, in one transaction."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from archive.archive import Archive, retried
from archive.people.name_resolver import Cast
from archive.register import earlier_imports
from archive.register.closing_rows import close_row
from archive.register.earlier_imports import EarlierRow, all_keepers, columns_of
from archive.register.entries import Entries
from archive.register.sheet_imports import standing_import
from archive.state.items import find_entry, import_state, stands
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain import streams
from domain.errors import Conflict, Malformed, NotFound
from domain.input_types import known_id
from domain.play.views import View
from domain.privacy.levels import DEFAULT_LEVEL, RANK, Level, Viewer, strictest
from domain.register.entries import EntryChanges, SheetFollowed
from domain.register.heritage import HeritageRegistered, describe, item_id
from domain.register.sheet_cells import Cell, Cells, Held, Place, as_key, is_gone, typed_cells
from domain.register.sheet_imports import Sheet, SheetImported, SheetRow, content_digest, content_stream
from domain.text.messages import _
from domain.text.names import fold, is_placeholder
from domain.text.phrases import quoted
from domain.values import Id

Why = Held | Literal["opens", "withdrawn", "merged", "maybe_erased", "maybe_renamed"]


class Order(NamedTuple):
    batch: str
    key: str
    """The header of the column by which a row is known again."""
    new: Collection[str] = ()
    """The keys of doubtful rows of which somebody says that they are new."""
    level: Level | None = None
    people: Mapping[str, str] = {}


class ChangedCell(View):
    row: int
    key: str
    entry: Id
    column: str
    before: str
    after: str


class LeftOut(View):
    row: int
    key: str
    entry: Id | None
    """`null` for a row that is added only if somebody says that it is new."""
    column: str | None
    """`null` for the whole row."""
    why: Why


class AddedRow(View):
    row: int
    key: str
    level: Level


@dataclass
class Updated:
    batch: Id
    changes: list[ChangedCell] = field(default_factory=list)
    added: list[AddedRow] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    missing: list[Id] = field(default_factory=list)
    """Entries whose rows the file no longer has. They stay."""
    taken_for: dict[str, str] = field(default_factory=dict)
    """Keepers' names in the file, and the people who seem to have been chosen for them before."""
    newcomers: Mapping[Id, str] = field(default_factory=dict)


class _Row(NamedTuple):
    given: SheetRow
    cells: Cells
    key: str
    earlier: EarlierRow | None


@retried
def update_import(archive: Archive, viewer: Viewer, sheet: Sheet, order: Order, *, dry_run: bool = False) -> Updated:
    viewer.require("archivist")
    update = _Update(archive, viewer, sheet, order)
    commit = update.decide()
    if commit.events and not dry_run:
        archive.log.store(commit)
    return update.done


class _Update:
    def __init__(self, archive: Archive, viewer: Viewer, sheet: Sheet, order: Order) -> None:
        self._log, self._sheet, self._order = archive.log, sheet, order
        self._deposit = archive.deposit(viewer)
        self._gate, self._entries = self._deposit.gate, Entries(archive, viewer)
        self._commit, self._cast = archive.commit(viewer, self._deposit), Cast(archive, self._deposit, order.people)
        self.done = Updated(known_id(order.batch) or "")
        state, head = import_state(self._log, self.done.batch)
        if state == "withdrawn":
            raise Conflict(_("That import is withdrawn. Import the file anew."))
        if state != "published":
            raise NotFound(_("There is no import {typed}.", typed=quoted(order.batch)))
        self._commit.expect(head)
        self._columns = columns_of(sheet)
        self._earlier = earlier_imports.rows_of(self._gate, earlier_imports.entries_of(self._log, self.done.batch))
        self._rows = self._matched()
        self._who: dict[str, Id] = {}
        self._lost_a_keeper = False

    def decide(self) -> Commit:
        self._require_keepers()
        self._learn_keepers()
        for row in self._rows:
            if row.earlier:
                self._correct(row, row.earlier)
        matched = {row.earlier.stored.entry.id for row in self._rows if row.earlier}
        unmatched = [each for each in self._earlier if each.stored.entry.id not in matched]
        self.done.missing = [each.stored.entry.id for each in unmatched if not _is_erased(each)]
        self._add([row for row in self._rows if not row.earlier], unmatched)
        self._cast.add_to(self._commit)
        self.done.newcomers = self._cast.newcomers
        standing, head = standing_import(self._log, content_stream(content_digest(self._sheet)))
        if not standing or self.done.newcomers:
            self._commit.add(head, [SheetImported(batch=self.done.batch)])
        return self._commit

    def _matched(self) -> list[_Row]:
        place = self._key_place()
        places, header = [place, Place(self._columns[place], extra=True)], quoted(self._columns[place])
        by_sheet, by_hand = dict[str | None, list[EarlierRow]](), dict[str | None, list[EarlierRow]]()
        for each in self._earlier:
            by_sheet.setdefault(_key_in(each.past.sheet, places), []).append(each)
            for key in {_key_in(version, places) for version in each.past.versions}:
                by_hand.setdefault(key, []).append(each)
        if set(by_hand) == {None} and not all(map(_is_erased, self._earlier)):
            raise Malformed(_("The earlier import has nothing under {header}. Choose another key.", header=header))
        rows, taken = list[_Row](), dict[str, int]()
        for given in self._sheet.rows:
            cells = typed_cells(given.fields)
            if (key := as_key(cells.get(place))) is None:
                why = _("Row {row} has nothing under {header}, which is the key.", row=given.number, header=header)
                raise Malformed(why)
            found, typed = by_sheet.get(key) or by_hand.get(key) or [], _text(cells[place])
            if len(found) > 1:
                why = _(
                    "Several earlier entries have {key} under {header}. Choose another key.",
                    key=quoted(typed),
                    header=header,
                )
                raise Malformed(why)
            if (same := found[0].stored.entry.id if found else key) in taken:
                raise Malformed(
                    _(
                        "Rows {first} and {second} have the same key under {header}. Mend one, or choose another key.",
                        first=taken[same],
                        second=given.number,
                        header=header,
                    )
                )
            taken[same] = given.number
            rows.append(_Row(given, cells, typed, found[0] if found else None))
        return rows

    def _key_place(self) -> Place:
        typed = self._order.key
        spellings = (
            *(place for place, header in self._columns.items() if header == typed),
            *(place for place, header in self._columns.items() if fold(typed) in (fold(header), place.name)),
        )
        if not spellings:
            headers = [quoted(each) for each in self._columns.values()][:100]
            raise Malformed(_("The key must be one of the columns {headers}.", headers=headers))
        return spellings[0]

    def _require_keepers(self) -> None:
        """Or a forgotten mapping would write their names into the entries, outside their consent."""
        known = {place for each in self._earlier for place in each.past.sheet}
        unknown = any(place.extra and place not in known for row in self._rows for place in row.cells)
        if unknown and "keeper" not in self._sheet.mapping and any(each.keepers for each in self._earlier):
            why = _("The earlier import had a column of keepers. Say which it is in this file.")
            raise Malformed(why, advice="Type --map keeper=COLUMN.")

    def _learn_keepers(self) -> None:
        """A name in the file is the person whom it was in the earlier import, whatever they are called now."""
        named = {fold(name) for name in self._order.people}
        for name in {name for row in self._rows for name in row.given.keepers if fold(name) in named}:
            self._who[fold(name)] = self._cast.people([name])[0]
        self._cast.check_all_used()
        keepers = list(dict.fromkeys(keeper for each in self._earlier for keeper in each.keepers))
        everyone = {keeper for each in self._earlier for keeper in all_keepers(each.stored)}
        first = earlier_imports.first_names(self._log, self._gate, everyone)
        self._lost_a_keeper = len(first) < len(everyone)
        self._gate.introduce(everyone)
        stamps = earlier_imports.import_stamps(self._log, [self.done.batch])
        made = {person for person, (_name, stamp) in first.items() if stamp in stamps}
        for keeper in filter(first.__contains__, [*keepers, *sorted(made)]):
            self._who.setdefault(fold(first[keeper][0]), self._person(keeper))
        for keeper in filter(first.__contains__, keepers):
            self._who.setdefault(fold(self._gate.call(keeper)), self._person(keeper))
        # The name for which a known person was chosen is kept nowhere, so only its place in the rows tells.
        for row in self._rows:
            known = {self._who.get(fold(name)) for name in row.given.keepers}
            strangers = [name for name in row.given.keepers if fold(name) not in self._who]
            before = row.earlier.keepers if row.earlier else ()
            chosen = [each for each in before if each in first and each not in made and self._person(each) not in known]
            if len(strangers) > len(chosen):
                strangers = [name for name in strangers if not is_placeholder(name)]
            for name, keeper in zip(strangers, chosen, strict=False):
                self._who[fold(name)], self.done.taken_for[name] = self._person(keeper), self._gate.call(keeper)
        for name, person in self._who.items():
            self._cast.answers_to(name, person)

    def _person(self, keeper: Id) -> Id:
        person = self._gate.person(keeper)
        return person.id if person else keeper

    def _correct(self, row: _Row, earlier: EarlierRow) -> None:
        past, entry = earlier.past, earlier.stored.entry
        cells: dict[str, tuple[Why | None, str, str]] = {}
        places = past.changed(row.cells, list(self._columns))
        held = {place: past.why_held(place, row.cells.get(place, ())) for place in places}
        for place in places:
            before, after = _text(past.now.get(place, ())), _text(row.cells.get(place, ()))
            cells[self._columns.get(place, place.name)] = held[place], before, after
        new_keepers = "keeper" in self._sheet.mapping and self._keepers_changed(row, earlier)
        keepers_held = self._why_keepers_stay(row, earlier) if new_keepers else None
        if new_keepers:
            before = "; ".join(map(self._gate.call, entry.keepers))
            cells[self._sheet.mapping["keeper"]] = keepers_held, before, "; ".join(row.given.keepers)
        level = self._order.level or row.given.level or entry.level
        if level not in (earlier.level, entry.level):
            opens = RANK[level] < max(RANK[entry.level], RANK[earlier.level])
            cells[self._sheet.mapping.get("level", "level")] = "opens" if opens else None, entry.level, level
        if cells and (whole := self._why_left_alone(earlier)):
            return self._leave_out(row, None, whole)
        for column, (why, before, after) in cells.items():
            if why:
                self._leave_out(row, column, why)
            else:
                self.done.changes.append(
                    ChangedCell(
                        row=row.given.number, key=row.key, entry=entry.id, column=column, before=before, after=after
                    )
                )
        applied, takes_keepers = [each for each in places if not held[each]], new_keepers and not keepers_held
        if applied or takes_keepers:
            keepers = self._cast.people(row.given.keepers) if takes_keepers else entry.keepers
            self._commit.add(earlier.stored.head, [SheetFollowed()])
            self._entries.correct_in(self._commit, self._deposit, earlier.stored, _changes(row, applied), keepers)
        if RANK[level] > max(RANK[entry.level], RANK[earlier.level]):
            close_row(self._log, self._commit, earlier.stored, level)
        return None

    def _leave_out(self, row: _Row, column: str | None, why: Why) -> None:
        entry = row.earlier.stored.entry.id if row.earlier else None
        self.done.left_out.append(LeftOut(row=row.given.number, key=row.key, entry=entry, column=column, why=why))

    def _why_left_alone(self, earlier: EarlierRow) -> Why | None:
        entry = earlier.stored.entry
        if _is_erased(earlier):
            return "erased"
        if entry.merged_into and stands(self._log, find_entry(self._log, entry.merged_into).entry):
            return "merged"
        return "withdrawn" if entry.withdrawn else None

    def _meant(self, row: _Row) -> set[str]:
        """Each keeper's id, or the name of one who would be new."""
        names = (name for name in row.given.keepers if fold(name) in self._who or not is_placeholder(name))
        return {self._who.get(fold(name), fold(name)) for name in names}

    def _keepers_changed(self, row: _Row, earlier: EarlierRow) -> bool:
        sides = (earlier.keepers, earlier.stored.entry.keepers)
        return self._meant(row) not in [set(map(self._person, side)) for side in sides]

    def _why_keepers_stay(self, row: _Row, earlier: EarlierRow) -> Why | None:
        entry, meant = earlier.stored.entry, self._meant(row)
        now = set(map(self._person, entry.keepers))
        if now != set(map(self._person, earlier.keepers)):
            return "by_hand"
        if (meant - now) & set(map(self._person, all_keepers(earlier.stored))):
            return "corrected_out"
        if self._lost_a_keeper and meant.difference(self._who.values()):
            return "erased"
        title = self._gate.unjudged(entry.description.title)
        if title and RANK[self._gate.reach(title._replace(speakers=tuple(meant)))] < RANK[self._gate.reach(title)]:
            return "opens"
        return None

    def _add(self, rows: Sequence[_Row], unmatched: Sequence[EarlierRow]) -> None:
        """Nothing is kept of an erased row by which to know it, so then any unknown row may be that one."""
        blind, confirmed = any(each.past.has_erased for each in unmatched), {as_key((key,)) for key in self._order.new}
        telling = (Place("title"), Place("text"))
        theirs = defaultdict[Cell, list[Level]](list)
        for each in unmatched:
            for cell in {version[place] for version in each.past.versions for place in telling if place in version}:
                theirs[cell].append(each.stored.entry.level)
        # An import that was closed as a whole takes no row that is more open than all of its own.
        floor = min((each.stored.entry.level for each in self._earlier), key=RANK.__getitem__)
        for row in rows:
            renamed = [level for place in telling for level in theirs.get(row.cells.get(place, ()), ())]
            if (blind or renamed) and as_key((row.key,)) not in confirmed:
                why: Why = "maybe_renamed" if renamed else "maybe_erased"
                self._leave_out(row, None, why)
                continue
            level = self._order.level or strictest(row.given.level or DEFAULT_LEVEL, floor, *renamed)
            entry = item_id(self.done.batch, len(self._earlier) + len(self.done.added))
            keepers, stream = self._cast.people(row.given.keepers), streams.entry(entry)
            keep = partial(self._deposit.keep, kind="words", owner=stream, move=None, speakers=keepers)
            description = describe(row.given.fields, keep)
            self._commit.add(
                Head(stream),
                [
                    HeritageRegistered(
                        entry=entry, description=description, keepers=keepers, level=level, batch=self.done.batch
                    )
                ],
            )
            self.done.added.append(AddedRow(row=row.given.number, key=row.key, level=level))


def _key_in(cells: Cells, places: Sequence[Place]) -> str | None:
    return next(filter(None, (as_key(cells.get(place)) for place in places)), None)


def _is_erased(earlier: EarlierRow) -> bool:
    return is_gone(earlier.past.now[Place("title")])


def _text(cell: Cell) -> str:
    return "; ".join(each for each in cell if isinstance(each, str))


def _changes(row: _Row, places: Sequence[Place]) -> EntryChanges:
    """An entry's files keep their own speakers: a sheet says nothing of who is heard in them."""
    fields = row.given.fields
    given = {place.name: getattr(fields, place.name) for place in places if not place.extra}
    extra = {place.name: fields.extra.get(place.name) for place in places if place.extra}
    return EntryChanges.model_validate(given | {"extra": extra, "files_stay": True})
