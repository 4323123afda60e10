"""What Custode remembers of the sites that it has made. These are no events: an export must not change the seal."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from archive.archive import Archive
from archive.db.interface import Session
from domain.values import Id

State = Literal["waiting", "leaving", "out"]
"""A zip that nobody has downloaded yet; a site of which some files may have gone out; one that is out whole."""
ZIP = ""
"""In place of a folder. Each zip replaces the one before it, wherever that lies."""


class Publication(NamedTuple):
    id: Id
    number: int
    folder: str
    language: str
    made_at: str
    state: State
    position: int | None = None
    """The log's end when its making began. No backup holds it, so it is None after a restore."""


def publications(archive: Archive) -> list[Publication]:
    """The oldest first."""
    select = "SELECT p.*, h.position FROM publications p LEFT JOIN published_here h ON h.publication = p.id"
    return list(map(Publication._make, archive.database.query(f"{select} ORDER BY p.number, p.id")))


def parts_of(archive: Archive, publication: Id) -> dict[str, str]:
    return dict(archive.database.query("SELECT stream, part FROM published_parts WHERE publication = ?", [publication]))


_PAGES = "SELECT address FROM published_pages JOIN publications ON id = publication"
_OUT, _LEFT = f"{_PAGES} WHERE state = 'out'", f"{_PAGES} WHERE state <> 'waiting'"


def earlier_addresses(archive: Archive) -> list[str]:
    """All that have ever gone out. `published_addresses` has those of the publications that are forgotten."""
    return [each for (each,) in archive.database.query(f"SELECT address FROM published_addresses UNION {_LEFT}")]


def pages_out(archive: Archive) -> set[str]:
    return {address for (address,) in archive.database.query(_OUT)}


def is_out(archive: Archive, address: str) -> bool:
    return bool(archive.database.query(f"{_OUT} AND address = ?", [address]))


def remember(archive: Archive, made: Publication, addresses: Collection[str], parts: Mapping[str, str]) -> None:
    """It gets the next number. The addresses hold only ids."""
    with archive.database.writing() as session:
        session.lock("publications")
        (last,) = session.run("SELECT COALESCE(MAX(number), 0) FROM publications")[0]
        session.run("INSERT INTO publications VALUES (?, ?, ?, ?, ?, ?)", made._replace(number=last + 1)[:-1])
        session.run("INSERT INTO published_here VALUES (?, ?)", [made.id, made.position])
        session.run_many("INSERT INTO published_parts VALUES (?, ?, ?)", [(made.id, *each) for each in parts.items()])
        session.run_many("INSERT INTO published_pages VALUES (?, ?)", [(each, made.id) for each in addresses])
        if made.state == "waiting":
            _delete(archive, session, "state = 'waiting' AND id <> ?", made.id)
    if made.state == "waiting":
        drop_zips(archive)


def begin_to_leave(archive: Archive, publication: Id) -> None:
    with archive.database.writing() as session:
        session.run("UPDATE publications SET state = 'leaving' WHERE id = ? AND state = 'waiting'", [publication])


def finish(archive: Archive, publication: Id) -> None:
    """It takes the place of those that went the same way before it."""
    with archive.database.writing() as session:
        session.lock("publications")
        done = "UPDATE publications SET state = 'out' WHERE id = ? RETURNING folder, number"
        for folder, number in session.run(done, [publication]):
            _retire(archive, session, "folder = ? AND number < ?", folder, number)


def forget(archive: Archive, ids: Collection[Id]) -> None:
    with archive.database.writing() as session:
        session.lock("publications")
        for each in ids:
            _retire(archive, session, "id = ?", each)


def discard(archive: Archive, publication: Id) -> None:
    """For one of which no file has gone out."""
    with archive.database.writing() as session:
        session.lock("publications")
        _delete(archive, session, "id = ?", publication)


def _retire(archive: Archive, session: Session, condition: str, *values: str | int) -> None:
    session.run(f"INSERT INTO published_addresses {_LEFT} AND {condition} ON CONFLICT DO NOTHING", values)
    _delete(archive, session, condition, *values)


def _delete(archive: Archive, session: Session, condition: str, *values: str | int) -> None:
    for (identifier,) in session.run(f"DELETE FROM publications WHERE {condition} RETURNING id", values):
        for table in ("published_here", "published_parts", "published_pages"):
            session.run(f"DELETE FROM {table} WHERE publication = ?", [identifier])
        drop_zips(archive, identifier)


def zip_path(archive: Archive, publication: Id) -> Path:
    """Where a zip that a job has made waits to be downloaded."""
    return archive.media.work.folder / f"site-{publication}.zip"


def drop_zips(archive: Archive, publication: Id = "*") -> None:
    for each in archive.media.work.folder.glob(zip_path(archive, publication).name):
        with suppress(OSError):
            each.unlink()
