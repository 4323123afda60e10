"""A random number for each block of `#shown`, drawn anew in the transaction that changes any of its rows.

By these a process tells whether what it remembers of that table still holds, in any generation and after any restore.
"""

import secrets
from collections.abc import Iterable

from projections.engine.tables import Tables

BLOCK = 4096
"""How many keys share a stamp."""
SUM = "SELECT CAST(COALESCE(SUM(stamp), 0) AS BIGINT) FROM #stamps"


def create(tables: Tables) -> None:
    tables.create("stamps", "block {key} PRIMARY KEY, stamp BIGINT NOT NULL")


def renew(tables: Tables, keys: Iterable[int]) -> None:
    tables.run_many(
        "INSERT INTO #stamps VALUES (?, ?) ON CONFLICT (block) DO UPDATE SET stamp = excluded.stamp",
        [(block, secrets.randbits(48)) for block in sorted({key // BLOCK for key in keys})],
    )


def read(tables: Tables) -> dict[int, int]:
    return dict(tables.run("SELECT block, stamp FROM #stamps ORDER BY block"))
