"""The commands that erase. Each deletes from the vault, appends one event, and notes that a scrub is due."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import NamedTuple

from archive.archive import Archive, retried
from archive.db import schema
from archive.db.interface import Clash, Database, Session
from archive.storage import keyed_requests, vault
from archive.storage.envelope import Head
from archive.storage.log import Commit
from archive.storage.media_files import Copy
from domain import streams
from domain.errors import Stale, Unavailable
from domain.media.stretches import CutConfirmed, StretchErased
from domain.privacy.erasure import PersonErased, WordsErased
from domain.privacy.levels import Viewer
from domain.privacy.people import Person
from domain.privacy.vault_values import Kept
from domain.text.messages import _
from domain.values import Id


class Doomed(NamedTuple):
    """What an erasure would take, as things stand."""

    values: Sequence[Kept]
    head: Head
    person: Person | None = None
    item: Id | None = None
    stretches: Sequence[tuple[Head, tuple[int, int]]] = ()
    """In recordings that stay, where what goes is heard."""
    cut: tuple[Head, CutConfirmed] | None = None

    @property
    def fingerprint(self) -> str:
        return sha256(" ".join(sorted(kept.words for kept in self.values)).encode()).hexdigest()[:16]


def doomed(archive: Archive, values: Sequence[Kept], item: Id | None = None) -> Doomed:
    return Doomed(values, archive.log.head(streams.ERASURES), item=item)


@retried
def erase(archive: Archive, viewer: Viewer, find: Callable[[], Doomed], shown: str | None = None) -> Doomed:
    """`shown` is the fingerprint of a preview, from which the result must not differ."""
    viewer.require("archivist")
    end, going = archive.log.end(), find()
    if shown not in (None, going.fingerprint):
        raise Stale(_("Something has changed since you saw what would go. Nothing was erased: look at it again."))
    words = tuple(kept.words for kept in going.values)

    def check() -> None:
        """Whatever was made of these words meanwhile must go too."""
        if archive.log.end() != end:
            now = find()
            if now.fingerprint != going.fingerprint or {*now.stretches} != {*going.stretches}:
                raise Clash

    commit = archive.commit(viewer)
    delete_with(commit, archive, going.values)
    commit.checks.append(check)
    for head, stretch in going.stretches:
        commit.add(head, [StretchErased(stretch_ms=stretch)])
    if going.cut:
        commit.add(going.cut[0], going.cut[1:])
    commit.add(going.head, [PersonErased(words=words) if going.person else WordsErased(item=going.item, words=words)])
    archive.log.store(commit)
    return going


def delete_with(commit: Commit, archive: Archive, values: Sequence[Kept]) -> str:
    """Gives the id under which their scrub is due."""
    due = archive.new_id()

    def delete(session: Session) -> None:
        vault.delete(session, [kept.words for kept in values])
        # A request's digest lies beside its salt, so a guessed name or text could be checked against it.
        session.run("UPDATE idempotency SET digest = NULL WHERE digest IS NOT NULL")
        keyed_requests.forget_digests(session)
        files = {kept.value for kept in values if kept.kind == "file"}
        session.run_many(
            "INSERT INTO scrubs_due VALUES (?, ?)", [(due, None), *((archive.new_id(), file) for file in files)]
        )

    commit.alongside.append(delete)
    return due


def scrubs_due(database: Database) -> list[str]:
    """The erasures whose bytes may still lie in the database's files."""
    return [identifier for (identifier,) in database.query("SELECT id FROM scrubs_due WHERE file IS NULL")]


@contextmanager
def placing(archive: Archive, copy: Copy) -> Iterator[Callable[[Session], None]]:
    """Notes a media file that is about to be placed, so that it goes again if its event is never stored.

    Yields what the event's transaction must do to place it and keep it.
    """

    def note() -> str:
        with archive.database.writing() as session:
            session.run("INSERT INTO scrubs_due VALUES (?, ?)", (noted := archive.new_id(), copy.digest))
        return noted

    def place(session: Session) -> None:
        session.lock("media")
        archive.media.place(copy.path, copy.digest)
        session.run_many("DELETE FROM scrubs_due WHERE id = ?", [[first]])

    first = note()
    try:
        yield place
    except BaseException:
        with suppress(Unavailable):
            # The very erasure that stopped this may have cleared the first note, before the file was there.
            note()
            remove_unused_files(archive)
        raise


def remove_unused_files(archive: Archive) -> None:
    """A media file goes with its last use."""
    if not archive.database.query("SELECT 1 FROM scrubs_due WHERE file IS NOT NULL"):
        return
    with archive.database.writing() as session:
        session.lock("media")
        for (file,) in session.run("DELETE FROM scrubs_due WHERE file IS NOT NULL RETURNING file"):
            if not vault.uses_file(session, file):
                archive.media.remove(file)


def scrub(archive: Archive, due: Sequence[str], tables: Sequence[str]) -> None:
    """Rewrite the files of the vault and of these further tables. The projections must have caught up first."""
    remove_unused_files(archive)
    archive.database.scrub([*schema.SCRUBBED, *tables])
    with archive.database.writing() as session:
        session.run_many("DELETE FROM scrubs_due WHERE id = ?", [(each,) for each in due])
