"""Where automatic backups go, for which key, and how the last one went. None of it is an event."""

import json
from typing import Literal, NamedTuple

from archive.archive import Archive
from domain.text.wording import Wording
from domain.values import Id

Trouble = Literal["full", "failed", "unsafe", "kept"]
"""With the last two a snapshot was written: of a damaged archive, or beside files that somebody must look at."""


class Key(NamedTuple):
    recipient: str
    """The public half. It also keys the names of media files, so it is never written beside them."""
    made_at: str
    proven: bool


class Destination(NamedTuple):
    """No backup holds it, so that no restore takes up a folder that was given up, or one that another archive uses."""

    id: Id
    path: str
    """Of Custode's own folder, inside the one that was chosen."""
    active: bool
    synchronised: bool
    asked: int = 0
    """How often somebody has asked for a backup now."""


class Run(NamedTuple):
    written_at: str | None = None
    position: int = 0
    """The end of the log when that snapshot was begun."""
    recipient: str | None = None
    answered: int = 0
    """How often a backup had been asked for by then."""
    good_at: str | None = None
    checked_at: str | None = None
    """When everything was last read and found safe."""
    size: int = 0
    trouble: Trouble | None = None
    cause: Wording | None = None


def key(archive: Archive, state: Literal["in use", "offered"] = "in use") -> Key | None:
    found = archive.database.query("SELECT recipient, made_at, proven FROM autobackup_keys WHERE state = ?", [state])
    return Key(found[0][0], found[0][1], bool(found[0][2])) if found else None


def offer_key(archive: Archive, recipient: str) -> None:
    with archive.database.writing() as session:
        session.run(
            "INSERT INTO autobackup_keys VALUES ('offered', ?, ?, 0) "
            "ON CONFLICT (state) DO UPDATE SET recipient = excluded.recipient, made_at = excluded.made_at",
            [recipient, archive.timestamp()],
        )


def use_key(archive: Archive, new: Key, *, first: bool = False) -> bool:
    """False if it was to be the `first`, and is not."""
    replace = "UPDATE SET recipient = excluded.recipient, made_at = excluded.made_at, proven = excluded.proven"
    with archive.database.writing() as session:
        session.run("DELETE FROM autobackup_keys WHERE state = 'offered' AND recipient = ?", [new.recipient])
        sql = "INSERT INTO autobackup_keys VALUES ('in use', ?, ?, ?) ON CONFLICT (state) DO "
        sql += "NOTHING" if first else replace
        return bool(session.run(f"{sql} RETURNING 1", [new.recipient, new.made_at, int(new.proven)]))


def doubt_key(archive: Archive) -> None:
    """A backup's key may since have been replaced, because its sheet was lost."""
    with archive.database.writing() as session:
        session.run("DELETE FROM autobackup_keys WHERE state = 'offered'")
        session.run("UPDATE autobackup_keys SET proven = 0")


def destinations(archive: Archive) -> list[Destination]:
    rows = archive.database.query("SELECT * FROM autobackup_folders ORDER BY path")
    return [Destination(own, path, bool(active), bool(synced), asked) for own, path, active, synced, asked in rows]


def save_destination(archive: Archive, saved: Destination) -> None:
    with archive.database.writing() as session:
        session.run(
            "INSERT INTO autobackup_folders VALUES (?, ?, ?, ?, 0) ON CONFLICT (id) DO UPDATE SET "
            "path = excluded.path, active = excluded.active, synchronised = excluded.synchronised",
            [saved.id, saved.path, int(saved.active), int(saved.synchronised)],
        )


def move_destination(archive: Archive, identifier: Id, path: str) -> None:
    with archive.database.writing() as session:
        session.run("UPDATE autobackup_folders SET path = ? WHERE id = ?", [path, identifier])


def ask_for_backups(archive: Archive) -> None:
    with archive.database.writing() as session:
        session.run("UPDATE autobackup_folders SET asked = asked + 1")


def last_run(archive: Archive, destination: Id) -> Run:
    found = archive.database.query(f"SELECT {', '.join(Run._fields)} FROM autobackup_runs WHERE id = ?", [destination])
    if not found:
        return Run()
    *fields, cause = found[0]
    return Run._make([*fields, Wording(*json.loads(cause)) if cause else None])


def save_run(archive: Archive, destination: Id, run: Run) -> None:
    changes = ", ".join(f"{each} = excluded.{each}" for each in Run._fields)
    cause = json.dumps([run.cause.it, run.cause.en]) if run.cause else None
    with archive.database.writing() as session:
        session.run(
            f"INSERT INTO autobackup_runs VALUES (?{', ?' * len(run)}) ON CONFLICT (id) DO UPDATE SET {changes}",
            [destination, *run[:-1], cause],
        )
