"""Requests that came with an idempotency key: whether each is under way, has stored something, or was answered.

A row holds ids and a salted digest, and an erasure takes the digest. Moves have `idempotency.py`, which is quicker.
"""

import os
import time
from contextvars import ContextVar
from typing import NamedTuple

from archive.db.interface import Database, Session
from domain.errors import Conflict
from domain.privacy.vault_values import SALT_BYTES
from domain.text.messages import _

KEPT_SECONDS = 30 * 24 * 3600


class Attempt(NamedTuple):
    key: str
    attempt: str
    began: int
    stored: bool
    salt: bytes | None
    """None since an erasure."""
    digest: str | None = None
    answer: str | None = None

    def mark_stored(self, session: Session) -> None:
        """In the transaction of its events, so that of two attempts only one can store any."""
        mark = "UPDATE keyed_requests SET stored = 1 WHERE key = ? AND attempt = ? RETURNING 1"
        if not session.run(mark, self[:2]):
            raise Conflict(_("This request was sent again meanwhile, and only the later one counts."))


under_way: ContextVar[Attempt | None] = ContextVar("under_way", default=None)
"""The log marks it with whatever it stores."""


def find(database: Database, key: str) -> Attempt | None:
    rows = database.query(f"SELECT {', '.join(Attempt._fields)} FROM keyed_requests WHERE key = ?", [key])
    return Attempt(*rows[0]) if rows else None


def begin(database: Database, key: str, instead_of: Attempt | None = None) -> Attempt | None:
    """None if another has the key. `instead_of` is one that broke off, and loses it unless it has stored something."""
    attempt = Attempt(key, os.urandom(16).hex(), int(time.time()), False, os.urandom(SALT_BYTES))
    with database.writing() as session:
        session.run("DELETE FROM keyed_requests WHERE began < ?", [attempt.began - KEPT_SECONDS])
        if instead_of:
            session.run("DELETE FROM keyed_requests WHERE key = ? AND attempt = ? AND stored = 0", instead_of[:2])
        claim = "INSERT INTO keyed_requests VALUES (?, ?, ?, 0, ?, NULL, NULL) ON CONFLICT DO NOTHING RETURNING 1"
        return attempt if session.run(claim, [*attempt[:3], attempt.salt]) else None


def finish(database: Database, attempt: Attempt, digest: str, answer: str | None) -> None:
    with database.writing() as session:
        session.run(
            "UPDATE keyed_requests SET stored = 1, digest = CASE WHEN salt IS NOT NULL THEN ? END, answer = ? "
            "WHERE key = ? AND attempt = ?",
            [digest, answer, *attempt[:2]],
        )


def release(database: Database, attempt: Attempt, *, refused: bool) -> None:
    """A refusal leaves nothing behind. After a fault, the key is free only if nothing was stored."""
    with database.writing() as session:
        session.run(
            "DELETE FROM keyed_requests WHERE key = ? AND attempt = ? AND stored <= ?", [*attempt[:2], int(refused)]
        )


def forget_digests(session: Session) -> None:
    session.run("UPDATE keyed_requests SET salt = NULL, digest = NULL WHERE salt IS NOT NULL")
