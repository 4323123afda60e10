"""The vault: people's words, beside the log. It is never cached, so an erasure holds in every process at once."""

from collections.abc import Callable, Collection, Iterator, Sequence
from operator import itemgetter

from archive.db.interface import LISTED, Database, Insert, Parameter, Row, Session, in_lists, listings
from archive.db.vault_checksums import WITH_NEW_SPEAKERS, checksum, half
from domain.privacy.levels import LEVELS, Level
from domain.privacy.vault_values import Kept
from domain.values import VAULT, Id, Words

COLUMNS = "digest, salt, value, kind, owner, move, speakers, closed_to"


def deposit(values: Sequence[Kept]) -> Insert:
    rows = [
        (
            digest := kept.words.removeprefix(VAULT),
            kept.salt,
            kept.value.encode(),
            kept.kind,
            kept.owner,
            kept.move,
            speakers := " ".join(kept.speakers),
            _column(kept.closed_to),
            checksum(digest, kept.kind, kept.owner, kept.move, speakers),
        )
        for kept in values
    ]
    return Insert("vault", sorted(rows, key=itemgetter(0)))


def read(database: Database, words: Collection[Words]) -> dict[Words, Kept]:
    """Those of the values that are not erased. Nothing here is judged: that is the gate's work."""
    return _read(database.query, words)


def read_in(session: Session, words: Collection[Words]) -> dict[Words, Kept]:
    """The same, inside a transaction."""
    return _read(session.run, words)


def _read(run: Callable[[str, Sequence[Parameter]], list[Row]], words: Collection[Words]) -> dict[Words, Kept]:
    # In order, neighbours share the pages of the index.
    return {
        kept.words: kept
        for digests in listings(sorted([each.removeprefix(VAULT) for each in words]))
        for kept in map(kept_in, run(f"SELECT {COLUMNS} FROM vault WHERE digest {LISTED}", [digests]))
    }


def spoken_by(session: Session, people: Collection[Id]) -> list[Kept]:
    """It reads the whole vault, which is rare enough to deserve no index that every move would pay for."""
    found: dict[Words, Kept] = {}
    for _, patterns in in_lists((f"%{person}%" for person in people), size=200):
        any_of_them = " OR ".join(["speakers LIKE ?"] * len(patterns))
        rows = session.run(f"SELECT {COLUMNS} FROM vault WHERE {any_of_them}", patterns)
        found |= {kept.words: kept for kept in map(kept_in, rows)}
    return list(found.values())


def everything(database: Database) -> Iterator[Kept]:
    after = ""
    while rows := database.query(f"SELECT {COLUMNS} FROM vault WHERE digest > ? ORDER BY digest LIMIT 1000", [after]):
        yield from map(kept_in, rows)
        after = rows[-1][0]


def set_speakers(session: Session, words: Collection[Words], speakers: Sequence[Id]) -> None:
    listed, digests = " ".join(speakers), (each.removeprefix(VAULT) for each in words)
    _take_turns(session)
    session.run_many(
        f"UPDATE vault SET speakers = ?, checksum = {WITH_NEW_SPEAKERS} WHERE digest = ?",
        [(listed, half(digest, listed), digest) for digest in digests],
    )


def close(session: Session, words: Collection[Words], level: Level) -> None:
    _change(session, words, "UPDATE vault SET closed_to = ?", _column(level))


def _change(session: Session, words: Collection[Words], statement: str, *values: Parameter) -> None:
    _take_turns(session)
    for marks, digests in in_lists(each.removeprefix(VAULT) for each in words):
        session.run(f"{statement} WHERE digest IN ({marks})", [*values, *digests])


def _take_turns(session: Session) -> None:
    """Two commands that changed the same rows in different orders would otherwise wait for each other."""
    session.lock("vault")


def _column(closed_to: Level) -> str | None:
    return None if closed_to == "public" else closed_to


def uses_file(session: Session, digest: str) -> bool:
    return bool(session.run("SELECT 1 FROM vault WHERE kind = 'file' AND value = ?", [digest.encode()]))


def delete(session: Session, words: Collection[Words]) -> None:
    _change(session, words, "DELETE FROM vault")


def kept_in(row: Row) -> Kept:
    digest, salt, value, kind, owner, move, speakers, closed_to = row
    # A damaged value is for `verify` to report, and must not make everything beside it unreadable.
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    level: Level = "public" if closed_to is None else closed_to if closed_to in LEVELS else "archivists"
    return tuple.__new__(Kept, (VAULT + digest, salt, text, kind, owner, move, tuple(speakers.split()), level))
