"""Connections to PostgreSQL that fail at once while it is down, and work again as soon as it is back.

psycopg's own pool reconnects in the background, waiting twice as long after each failure, and keeps callers waiting.
"""

import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any

import psycopg
from psycopg import errors
from psycopg.pq import TransactionStatus
from psycopg.rows import DictRow, dict_row

from archive.db.interface import PATIENCE_SECONDS
from archive.db.table_threads import works_for_tables
from domain.errors import DiskFull, ReadOnly, Unavailable

Connection = psycopg.Connection[DictRow]
Turns = SimpleQueue[None]

THREADS, KEPT_FOR_TABLES = 6, 2
"""How many may use the database at a time, and how many more if they work for tables. Each can need a second
connection, to read the vault during a search."""
TRUSTED_SECONDS = 2
"""A connection that has lain idle for longer is tried first: its server may have gone without a word."""
_FAULTS = (psycopg.OperationalError, psycopg.InterfaceError, psycopg.InternalError, errors.InsufficientPrivilege)


def unavailable(error: psycopg.Error) -> Unavailable:
    # The rest of a server's message may quote the row that it was storing.
    cause = " ".join((error.diag.message_primary or str(error)).split())
    kinds = {errors.DiskFull.sqlstate: DiskFull, errors.ReadOnlySqlTransaction.sqlstate: ReadOnly}
    return kinds.get(error.sqlstate, Unavailable)(f"PostgreSQL cannot be used: {cause}")


def _turns(count: int) -> Turns:
    """A semaphore, but quicker than the one of `threading`, which every statement would pay for."""
    turns = Turns()
    for _ in range(count):
        turns.put(None)
    return turns


class Pool:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self._options = options
        self._idle: list[tuple[Connection, float]] = []
        self._turns, self._kept = _turns(THREADS), _turns(KEPT_FOR_TABLES)
        self._held = threading.local()

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        held: list[Connection] = vars(self._held).setdefault("connections", [])
        # Were a second connection to wait for a turn, the threads that hold all the first ones would wait for ever.
        turn = None if held else self._turn()
        try:
            held.append(connection := self._take())
            try:
                yield connection
            finally:
                held.remove(connection)
                self._put_back(connection)
        except _FAULTS as error:
            raise unavailable(error) from error
        finally:
            if turn:
                turn.put(None)

    def _turn(self) -> Turns:
        own = self._kept if works_for_tables() else self._turns
        for turns, patience in ((own, 0), (self._turns, 0), (own, PATIENCE_SECONDS)):
            with suppress(Empty):
                turns.get(timeout=patience)
                return turns
        raise Unavailable("PostgreSQL is too busy: no connection came free.")

    def _take(self) -> Connection:
        with suppress(IndexError):
            connection, since = self._idle.pop()
            if _is_alive(connection, ask=time.monotonic() - since > TRUSTED_SECONDS):
                return connection
            connection.close()
            # After a restart the others are dead too.
            self.close()
        return psycopg.connect(**self._options, autocommit=True, row_factory=dict_row)

    def _put_back(self, connection: Connection) -> None:
        if connection.pgconn.transaction_status == TransactionStatus.IDLE:
            self._idle.append((connection, time.monotonic()))
        else:
            connection.close()

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop()[0].close()


def _is_alive(connection: Connection, *, ask: bool) -> bool:
    try:
        if ask:
            connection.execute("")
        else:
            # Neither waits. A server that stops sends a last message, and then closes.
            connection.pgconn.consume_input()
            connection.pgconn.consume_input()
    except psycopg.Error:
        return False
    return True
