"""Imports a spreadsheet in batches, so that play goes on meanwhile, and publishes it with one last event."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from contextvars import Context
from datetime import timedelta
from functools import cache, partial
from typing import NamedTuple

from archive.archive import Archive, persistently, retried
from archive.db.interface import Session
from archive.erasure import commands as erasure
from archive.people.name_resolver import Cast
from archive.register.earlier_imports import left_behind
from archive.rough_entries import round_those_at, withdrawn_rough_points
from archive.state.items import import_state
from archive.storage import vault
from archive.storage.envelope import Head
from archive.storage.log import Log
from domain import streams
from domain.errors import Conflict, NotFound, Refusal
from domain.input_types import known_id
from domain.privacy.levels import DEFAULT_LEVEL, OPERATOR, Level, Viewer
from domain.register.heritage import HeritageRegistered, describe, item_id
from domain.register.sheet_imports import (
    ImportBegun,
    ImportDiscarded,
    ImportPublished,
    ImportWithdrawn,
    Sheet,
    SheetImported,
    content_digest,
    content_stream,
)
from domain.text.messages import _
from domain.text.names import fold
from domain.text.phrases import quoted
from domain.values import Id, Words, words_in

ROWS_AT_A_TIME = 1000
LONG = 4
"""While nobody else writes, a batch is this many times as long. Each rewrites most pages of the vault's index."""
QUIET_BATCHES = 4
"""Nobody else is taken to be writing once so many have gone by with no other event."""
ABANDONED_AFTER = timedelta(minutes=10)


class Imported(NamedTuple):
    batch: Id | None
    """None for a dry run."""
    added: int
    duplicate: bool = False
    newcomers: Mapping[Id, str] = {}
    again: Mapping[str, Id] = {}
    """The keepers whom a withdrawn import of the same rows had made, by their names in the file."""


class SheetImport:
    def __init__(self, archive: Archive, viewer: Viewer, sheet: Sheet, level: Level | None = None) -> None:
        """With a `level`, every entry gets it, whatever its row says."""
        self._names: list[tuple[str, ...]] = []
        self._headers: dict[str, object] = {}
        self._has_points = False
        self.levels: list[Level] = []
        # In one pass, since each unpacks the rows anew.
        for row in sheet.rows:
            self.levels.append(level or row.level or DEFAULT_LEVEL)
            self._names.append(row.keepers)
            self._headers |= dict.fromkeys(row.fields.extra)
            self._has_points |= bool(row.fields.coordinates)
        viewer.require_to_add(*set(self.levels))
        self._archive = archive
        self._viewer = viewer
        self._sheet = sheet
        self._digest = content_digest(sheet)
        self._batch = archive.new_id()

    def run(
        self,
        *,
        people: Mapping[str, str] | None = None,
        file_name: str | None = None,
        dry_run: bool = False,
        progress: Callable[[int], None] = lambda rows: None,
    ) -> Imported:
        if earlier := self._earlier()[0]:
            return Imported(earlier, 0, duplicate=True)
        names = self._archive.deposit(self._viewer)
        cast = Cast(self._archive, names, people)
        named = {fold(name) for name in people or ()}
        again = left_behind(self._archive, names.gate, self._sheet)
        again = {name: person for name, person in again.items() if fold(name) not in named}
        for name, person in again.items():
            cast.answers_to(name, person)
        keepers = list(map(cache(cast.people), self._names))
        cast.check_all_used()
        # Every batch fails once any of the keepers is erased, not only the batch with their rows.
        known = {person for row in keepers for person in row}.difference(cast.newcomers)
        self._check = partial(names.guard.check, known)
        if dry_run:
            return Imported(None, len(keepers), newcomers=cast.newcomers, again=again)

        self._rough = withdrawn_rough_points(self._archive.log, names.gate) if self._has_points else set()

        def publish() -> Id:
            earlier, head = self._earlier()
            if not earlier:
                commit = self._archive.commit(self._viewer, names)
                commit.alongside.append(partial(self._still_open, closing=True))
                commit.checks.append(self._check)
                cast.add_to(commit)
                commit.add(head, [SheetImported(batch=self._batch)])
                commit.add(begun, [ImportPublished()])
                self._archive.log.store(commit)
            return earlier or self._batch

        with ExitStack() as alive:
            # By its lock a sweep knows at once that the import was killed. Without one, that takes ten minutes.
            with suppress(OSError):
                alive.enter_context(self._archive.media.work.inside(self._batch))
            begun, headers = self._begin(file_name)
            try:
                self._write_all(keepers, headers, progress)
                published = persistently(publish)
            finally:
                # If the database itself has failed, a later start clears up. Clearing up is no part of the request.
                with suppress(Refusal):
                    Context().run(discard, self._archive, self._batch)
        if published != self._batch:
            return Imported(published, 0, duplicate=True)
        return Imported(published, len(keepers), newcomers=cast.newcomers, again=again)

    def _earlier(self) -> tuple[Id | None, Head]:
        """The import of the same content that stands published, if there is one."""
        batch, head = standing_import(self._archive.log, content_stream(self._digest))
        for released in filter(None, (self._sheet.released_digest, self._digest)):
            batch = batch or standing_import(self._archive.log, streams.sheet(released))[0]
        return batch, head

    def _begin(self, file_name: str | None) -> tuple[Head, dict[str, Words]]:
        deposit, stream = self._archive.deposit(self._viewer), streams.batch(self._batch)
        headers = {name: deposit.keep(name, "note", stream, None) for name in self._headers}
        named = deposit.keep(file_name, "note", stream, None) if file_name else None
        commit = self._archive.commit(self._viewer, deposit)
        commit.attempt = None
        row = (self._batch, self._archive.timestamp())
        commit.alongside.append(lambda session: session.run_many("INSERT INTO imports_open VALUES (?, ?)", [row]))
        begun = ImportBegun(entries=len(self._sheet.rows), file_name=named, headers=tuple(headers.values()))
        head = commit.add(Head(stream), [begun])
        self._archive.log.store(commit)
        return head, headers

    def _write_all(
        self, keepers: Sequence[tuple[Id, ...]], headers: Mapping[str, Words], progress: Callable[[int], None]
    ) -> None:
        log, rest, alone = self._archive.log, range(len(keepers)), 0
        end = log.end()
        while indexes := rest[: ROWS_AT_A_TIME * (LONG if alone >= QUIET_BATCHES else 1)]:
            persistently(partial(self._write, indexes, keepers, headers))
            progress(len(indexes))
            before, end, rest = end, log.end(), rest[len(indexes) :]
            alone = alone + 1 if end - before == len(indexes) else 0

    def _write(self, indexes: range, keepers: Sequence[tuple[Id, ...]], headers: Mapping[str, Words]) -> None:
        deposit = self._archive.deposit(self._viewer)
        commit = self._archive.commit(self._viewer, deposit)
        commit.attempt = None
        commit.alongside.append(self._still_open)
        commit.checks.append(self._check)
        for index in indexes:
            entry = item_id(self._batch, index)
            keep = partial(deposit.keep, kind="words", owner=streams.entry(entry), move=None, speakers=keepers[index])
            description = describe(self._sheet.rows[index].fields, keep, headers.__getitem__)
            registered = HeritageRegistered(
                entry=entry,
                description=description,
                keepers=keepers[index],
                level=self.levels[index],
                batch=self._batch,
            )
            commit.add(Head(streams.entry(entry)), [registered])
        round_those_at(self._archive.log, commit, deposit, self._rough)
        self._archive.log.store(commit)

    def _still_open(self, session: Session, *, closing: bool = False) -> None:
        touch = "UPDATE imports_open SET touched_at = ? WHERE id = ? AND touched_at != '' RETURNING 1"
        if not session.run(touch, (self._archive.timestamp(), self._batch)):
            raise Conflict(_("The import stood still for so long that it was taken for abandoned. Run it again."))
        if closing:
            session.run("DELETE FROM imports_open WHERE id = ?", [self._batch])


def standing_import(log: Log, content: str) -> tuple[Id | None, Head]:
    """The published import in the stream of one content, if there is one."""
    last = log.last(content)
    if last is None:
        return None, Head(content)
    assert isinstance(last.event, SheetImported)
    return last.event.batch if import_state(log, last.event.batch)[0] == "published" else None, last.head


def discard(archive: Archive, batch: Id) -> None:
    """Erase what an import wrote, unless it was published."""
    with archive.database.writing() as session:
        if not session.run("UPDATE imports_open SET touched_at = '' WHERE id = ? RETURNING 1", [batch]):
            return
    begun = archive.log.stream(streams.batch(batch))[0].event
    assert isinstance(begun, ImportBegun)
    for start in range(0, begun.entries, ROWS_AT_A_TIME):
        written = archive.log.streams(
            [streams.entry(item_id(batch, index)) for index in range(start, start + ROWS_AT_A_TIME)]
        )
        words = words_in([begun, *(history[0].event for history in written.values())])
        if values := list(vault.read(archive.database, words).values()):
            erasure.erase(archive, OPERATOR, partial(erasure.doomed, archive, values))

    def close() -> None:
        state, head = import_state(archive.log, batch)
        if state == "begun":
            commit = archive.commit(OPERATOR)
            commit.alongside.append(
                lambda session: session.run_many("DELETE FROM imports_open WHERE id = ?", [[batch]])
            )
            commit.add(head, [ImportDiscarded()])
            archive.log.store(commit)

    persistently(close)


def discard_abandoned(archive: Archive) -> None:
    """A crash leaves words that nobody can see, and so nobody could erase."""
    stale = archive.database.query(
        "SELECT id FROM imports_open WHERE touched_at < ?", [archive.timestamp(-ABANDONED_AFTER)]
    )
    for (batch,) in stale:
        discard(archive, batch)


@retried
def withdraw_import(archive: Archive, viewer: Viewer, typed: str) -> None:
    """Withdraw all its entries at once. The same file can then be imported again."""
    viewer.require("archivist")
    state, head = import_state(archive.log, known_id(typed) or "")
    if state not in ("published", "withdrawn"):
        raise NotFound(_("There is no import {typed}.", typed=quoted(typed)))
    if state == "published":
        archive.append(viewer, head, ImportWithdrawn())
