"""What harvesters have been told: the log cannot say how late it was when an idle archive last answered one.

There is at most a row for each day and size of the log, and one for each entry. Neither says who asked.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from archive.db.interface import Database
from domain.errors import Unavailable
from domain.values import Id


class Answered(NamedTuple):
    """One day's answers while the log had so many events. Times are in UTC, to the second."""

    events: int
    first_at: str
    last_at: str


def answers(database: Database) -> list[Answered]:
    return sorted(map(Answered._make, database.query("SELECT events, first_at, last_at FROM harvests")))


def note_answer(database: Database, events: int, at: str) -> None:
    """However many ask, it writes at most once a second. A full disk must not stop a harvest."""
    key = (events, at[:10])
    if not database.query("SELECT 1 FROM harvests WHERE events = ? AND day = ? AND last_at >= ?", [*key, at]):
        with suppress(Unavailable), database.writing() as session:
            session.run(
                """INSERT INTO harvests VALUES (?, ?, ?, ?) ON CONFLICT (events, day)
                DO UPDATE SET last_at = excluded.last_at WHERE harvests.last_at < excluded.last_at""",
                [*key, at, at],
            )


def note_unembargoed(database: Database, entries: Collection[tuple[Id, str]]) -> None:
    """These entries went out because their embargo, until this day, had ended. No event says so."""
    if entries:
        with suppress(Unavailable), database.writing() as session:
            session.run_many(
                "INSERT INTO harvested VALUES (?, ?) ON CONFLICT (entry) DO UPDATE SET opens = excluded.opens",
                sorted(entries),
            )
