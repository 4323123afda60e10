"""A vault row's checksum. The log covers its text, and this what decides who reads it."""

from zlib import crc32

from archive.db.interface import Session

WITH_NEW_SPEAKERS = "substr(checksum, 1, 8) || ?"
"""With `half(digest, speakers)`. The rest stays, so that a change of speakers hides no damage to it."""


def checksum(digest: str, kind: str, owner: str, move: int | None, speakers: str) -> str:
    return half(digest, f"{kind} {owner} {move}") + half(digest, speakers)


def half(digest: str, columns: str) -> str:
    return f"{crc32(f'{digest} {columns}'.encode(errors='replace')):08x}"


def fill_in(session: Session) -> None:
    """For the rows of schema 1."""
    after, select = "", "SELECT digest, kind, owner, move, speakers FROM vault WHERE digest > ? ORDER BY digest"
    while rows := session.run(f"{select} LIMIT 5000", [after]):
        session.run_many("UPDATE vault SET checksum = ? WHERE digest = ?", [(checksum(*row), row[0]) for row in rows])
        after = rows[-1][0]
