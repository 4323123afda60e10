"""The closing acts that the log does not hold: those on plain tables, and those that a restore has brought along."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from uuid import uuid4

from pydantic import TypeAdapter, ValidationError

from archive.db.interface import Database, Session
from domain.privacy.closing_acts import Act, AnyAct


def new_mark() -> str:
    return uuid4().hex


def note(session: Session, acts: Iterable[Act]) -> None:
    """In the transaction of the act itself."""
    if rows := [(each.id, each.model_dump_json()) for each in acts]:
        session.run_many("INSERT INTO closings VALUES (?, ?) ON CONFLICT DO NOTHING", rows)


def noted(database: Database) -> Iterator[AnyAct]:
    for (saved,) in database.query("SELECT act FROM closings"):
        # A damaged row must not keep all the others from the list.
        with suppress(ValidationError):
            yield _reader().validate_json(saved)


def count(database: Database) -> int:
    return int(database.query("SELECT COUNT(*) FROM closings")[0][0])


@cache
def _reader() -> TypeAdapter[AnyAct]:
    return TypeAdapter(AnyAct)
