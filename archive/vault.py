"""The vault: people's words, beside the log. It is never cached, so an erasure holds in every process at once."""

from collections.abc import Collection, Sequence

from archive.database import Database, Row, Session, in_lists
from domain.values import VAULT, Words
from domain.words import Kept

_COLUMNS = "digest, salt, value, kind, owner, move, speakers"


def deposit(session: Session, values: Sequence[Kept]) -> None:
    rows = [
        (
            kept.words.removeprefix(VAULT),
            kept.salt,
            kept.value.encode(),
            kept.kind,
            kept.owner,
            kept.move,
            " ".join(kept.speakers),
        )
        for kept in values
    ]
    session.run_many(f"INSERT INTO vault ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", rows)


def read(database: Database, words: Collection[Words]) -> dict[Words, Kept]:
    """Those of the values that are not erased. Only the gate and the projections' indexes may call this."""
    found = (
        _kept(row)
        for marks, digests in in_lists(each.removeprefix(VAULT) for each in words)
        for row in database.query(f"SELECT {_COLUMNS} FROM vault WHERE digest IN ({marks})", digests)
    )
    return {kept.words: kept for kept in found}


def _kept(row: Row) -> Kept:
    digest, salt, value, kind, owner, move, speakers = row
    return Kept(VAULT + digest, salt, value.decode(), kind, owner, move, tuple(speakers.split()))
