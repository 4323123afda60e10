"""Fills an empty archive from a backup, in one transaction. What has since been erased never goes in."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from hashlib import sha256
from typing import IO, NamedTuple

from eventsourcing.persistence import StoredEvent

from archive.archive import Archive
from archive.db.interface import Clash, Row, Session
from archive.db.joined import Joined
from archive.db.plain_tables import upgraded
from archive.db.raw_rows import RawEvent, RawValue
from archive.integrity.erasures import Erasures as Erasures
from archive.integrity.unfinished_restores import Placements, placing_media
from archive.integrity.verify import Audit, Fault, Progress
from archive.storage import vault
from archive.storage.envelope import Recorded
from archive.storage.log import Commit
from archive.storage.media_files import CHUNK
from domain import streams
from domain.errors import Conflict, Malformed
from domain.events import Event
from domain.media.recordings import recording_from
from domain.media.stretches import CutConfirmed
from domain.privacy.closing import WordsClosed
from domain.privacy.erasure import PersonErased, WordsErased
from domain.privacy.levels import OPERATOR
from domain.publishing.seals import Seal
from domain.text.messages import _
from domain.values import VAULT, Id, T, Words

_MOST_DAMAGED_ROWS = 10_000


class Contents(NamedTuple):
    seal: Seal
    events: Iterable[bytes]
    values: Iterable[RawValue]
    schema_version: int
    tables: Mapping[str, Iterable[Row]]
    """The plain tables of that version."""
    files: Collection[str]
    open_file: Callable[[str], IO[bytes]]


class Restored(NamedTuple):
    events: int
    erased: int
    """How many names, texts and files the list of erasures kept out."""
    faults: list[Fault]
    """Those that the archive already had when it was backed up."""


def restore(
    archive: Archive,
    contents: Contents,
    erasures: Erasures,
    progress: Progress,
    close_again: Callable[[Archive], None] = lambda restored: None,
    *,
    keep_media: bool = True,
) -> Restored:
    """`close_again` is given the archive as it stands inside the transaction, where nobody else can read it yet."""
    audit = Audit()
    try:
        with placing_media(archive) as placed, archive.database.writing() as session:
            session.lock("restore")
            session.lock("media")
            _check_alone(session, 0)
            if session.run("SELECT 1 FROM accounts"):
                raise _not_empty()
            inside = Archive(Joined(archive.database, session), archive.media, clock=archive.clock)
            histories = {streams.recording(each): list[Event]() for each, _stretch in erasures.stretches}
            _load_events(session, contents, audit, histories, progress)
            kept_out = _load_values(session, contents.values, erasures, audit, progress)
            for table, saved in upgraded(contents.tables, contents.schema_version):
                session.run(f"DELETE FROM {table}")
                for rows in _chunks(saved, lambda row: len(str(row))):
                    session.run_many(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
            placed.take_over(session)
            _load_files(archive, contents, audit, set(kept_out), placed if keep_media else None)
            commit = archive.commit(OPERATOR)
            _erase_stretches_again(commit, session, audit, erasures, histories)
            added = _erase_again(commit, session, audit, erasures.people, kept_out)
            _check_alone(session, audit.tree.size + added)
            close_again(inside)
    except archive.database.row_refusals as error:
        raise Malformed(_("The backup holds a row that the database refuses.")) from error
    return Restored(audit.tree.size, len(kept_out), audit.faults)


def _check_alone(session: Session, events: int) -> None:
    if session.run("SELECT COUNT(*) FROM stored_events") != [(events,)]:
        raise _not_empty()


def _not_empty() -> Conflict:
    return Conflict(
        _("This archive is not empty."),
        advice="Restore into a new CUSTODE_DATA folder or database, with no server on it.",
    )


def _load_events(
    session: Session, contents: Contents, audit: Audit, histories: Mapping[str, list[Event]], progress: Progress
) -> None:
    """It also fills in the `histories` of the streams that those name."""
    for chunk in _chunks(contents.events, len):
        envelopes = [(json.loads(stored), stored) for stored in chunk]
        raw = [
            RawEvent(each["stream"], each["position"], f"{each['type']}.v{each['version']}", stored)
            for each, stored in envelopes
        ]
        for event in raw:
            audit.event(event)
        if audit.faults:
            what, where = audit.faults[0].what, ", ".join(audit.faults[0].where)
            raise Malformed(_("The backup cannot be restored. {fault} ({where})", fault=what, where=where))
        for event in (each for each in raw if each.stream in histories):
            histories[event.stream].append(Recorded(*event).event)
        try:
            session.insert_events([StoredEvent(*event) for event in raw])
        except Clash:
            raise _not_empty() from None
        progress(len(chunk))
    if audit.tree.seal() != contents.seal:
        raise Malformed(_("The backup's events are not those that its manifest seals."))


def _load_values(
    session: Session, values: Iterable[RawValue], erasures: Erasures, audit: Audit, progress: Progress
) -> list[Words]:
    kept_out: list[Words] = []
    # What someone said after their erasure, at a table that played on, is in the backup by right.
    people = audit.with_merged(erasures.people) - audit.erased_people
    words = erasures.words - erasures.only_replaced()
    strays = 0

    def load() -> Iterator[RawValue]:
        nonlocal strays
        for read in _chunks(values, lambda value: len(value.value) + len(value.speakers)):
            chunk = [value for value in read if audit.seen.users(VAULT + value.digest)]
            if (strays := strays + len(read) - len(chunk)) > _MOST_DAMAGED_ROWS:
                raise _strays()
            gone = {VAULT + value.digest for value in chunk} & words
            gone |= {VAULT + value.digest for value in chunk if not people.isdisjoint(value.speakers.split())}
            kept_out.extend(sorted(gone))
            session.run_many(
                "INSERT INTO vault VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [each for each in chunk if VAULT + each.digest not in gone],
            )
            yield from chunk

    audit.values(load(), progress)
    # A row whose hash was damaged is one text too many, and one too few.
    if strays and strays > len(set(audit.seen.missing()) - audit.erased_words):
        raise _strays()
    return kept_out


def _strays() -> Malformed:
    return Malformed(_("The backup holds texts that none of its events refers to. Nothing was restored."))


def _load_files(
    archive: Archive, contents: Contents, audit: Audit, kept_out: set[Words], placed: Placements | None
) -> None:
    """With nothing to note them in, the files are only checked."""
    # A restore that was killed may have left files, and some of them may since have been erased.
    archive.media.clear_stale(everything=True)
    for digest, uses in audit.files.items():
        if kept_out.issuperset(uses):
            archive.media.remove(digest)
        elif digest not in contents.files:
            audit.file_fault(digest, _("The media file {digest} is not in the backup.", digest=digest))
        else:
            with contents.open_file(digest) as source:
                found = _place(archive, source, digest, placed) if placed else _digest_of(source)
            if found != digest:
                audit.file_fault(digest, _("The media file {digest} has been changed.", digest=digest))


def _place(archive: Archive, source: IO[bytes], digest: str, placed: Placements) -> str:
    with archive.media.copy_in(source) as copy:
        placed.note(digest)
        archive.media.place(copy.path, digest)
    return copy.digest


def _digest_of(source: IO[bytes]) -> str:
    digest = sha256()
    while chunk := source.read(CHUNK):
        digest.update(chunk)
    return digest.hexdigest()


def _erase_stretches_again(
    commit: Commit, session: Session, audit: Audit, erasures: Erasures, histories: Mapping[str, list[Event]]
) -> None:
    """They are silenced at once. A confirmed one is then cut from the backup's original, as any other is."""
    missing = defaultdict[str, list[Event]](list)
    # A confirmation follows the erasure that it settles.
    for recording, event in sorted(erasures.stretches, key=lambda each: (isinstance(each[1], CutConfirmed), str(each))):
        if (history := histories[stream := streams.recording(recording)]) and event not in history:
            missing[stream].append(event)
    for stream, events in missing.items():
        before, after = (recording_from(streams.id_of(stream), histories[stream] + each) for each in ([], events))
        commit.add(head := audit.seen.head(stream), events)
        if passages := tuple(sorted(after.held_back - before.held_back - erasures.words)):
            commit.add(head, [WordsClosed(words=passages, level="archivists")])
            vault.close(session, passages, "archivists")


def _erase_again(commit: Commit, session: Session, audit: Audit, people: Iterable[Id], words: list[Words]) -> int:
    """The events follow the backup's own, so every seal of those still holds."""
    for person in sorted(set(people) - audit.erased_people):
        if (stream := streams.person(person)) in audit.seen:
            commit.add(audit.seen.head(stream), [PersonErased(words=())])
    if words:
        commit.add(audit.seen.head(streams.ERASURES), [WordsErased(item=None, words=tuple(words))])
        session.run("UPDATE idempotency SET digest = NULL")
    if commit.events:
        session.insert_events(commit.events)
    return len(commit.events)


def _chunks(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """500 at a time, or fewer if they are long."""
    chunk, held = list[T](), 0
    for item in items:
        chunk.append(item)
        if len(chunk) == 500 or (held := held + size(item)) > CHUNK:
            yield chunk
            chunk, held = [], 0
    if chunk:
        yield chunk
