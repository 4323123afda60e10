"""Tokens, sessions and one-time links. Each is a random secret, shown once and stored only as its hash."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from hashlib import sha256
from operator import attrgetter
from typing import Literal

from archive.archive import Archive
from archive.clock import SLACK, timestamp
from archive.db.interface import Parameter, Row, Session
from archive.state.access_facts import TableNews
from archive.storage.log import Beside
from archive.storage.noted_acts import new_mark, note
from domain.play.views import View
from domain.privacy.closing_acts import CredentialEnded
from domain.privacy.levels import PUBLIC, ROLE_LEVELS, Role, Viewer
from domain.values import Id, Seat

Purpose = Literal["token", "session", "seat", "setup", "invitation", "reset", "backup", "narrator", "recovery"]

LIFETIMES: dict[Purpose, timedelta | None] = {
    "token": None,
    "session": timedelta(days=14),
    "seat": timedelta(days=7),
    "setup": timedelta(days=1),
    "invitation": timedelta(days=7),
    "reset": timedelta(days=1),
    "backup": timedelta(minutes=5),
    "narrator": None,
    "recovery": timedelta(days=1),
}
NEVER_RESTORED: tuple[Purpose, ...] = ("session", "setup", "recovery", "backup")
"""The browser of the computer that was lost has them. Every restore ends them, so no list need say that one ended."""
EXPIRED_KEPT = 500
"""So many outlast their expiry, which may be only a clock that is ahead."""


class Credential(View):
    id: Id
    purpose: Purpose
    account: Id | None
    role: Role | None
    """The role that an invitation gives."""
    game: Id | None
    seat: Seat | None
    person: Id | None
    """The narrator whose own page it opens."""
    label: str | None
    issued_by: str
    issued_at: str
    expires_at: str | None


class Issued(View):
    id: Id
    token: str
    """Shown this once."""
    expires_at: str | None


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


class Credentials:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive

    def issue(
        self,
        session: Session,
        purpose: Purpose,
        issued_by: str,
        *,
        account: Id | None = None,
        role: Role | None = None,
        seat: tuple[Id, Seat] | tuple[None, None] = (None, None),
        label: str | None = None,
        person: Id | None = None,
        secret: str | None = None,
    ) -> Issued:
        """A `secret` is given only for a link that goes on under another purpose."""
        lifetime, now = LIFETIMES[purpose], self._archive.timestamp()
        expires_at = self._archive.timestamp(lifetime) if lifetime else None
        token = secret or f"custode_{secrets.token_urlsafe(32)}"
        issued = Issued(id=self._archive.new_id(), token=token, expires_at=expires_at)
        self.sweep(session)
        session.run(
            "INSERT INTO credentials VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (digest(issued.token), issued.id, purpose, account, role, *seat, label, issued_by, now, expires_at, person),
        )
        return issued

    def sweep(self, session: Session) -> None:
        """Delete the long expired, and those dated in the future, which would else hold when their day came."""
        self.end(session, "expires_at IS NOT NULL AND issued_at > ?", [self._archive.timestamp(SLACK)])
        session.run(
            """DELETE FROM credentials WHERE expires_at < (
                SELECT expires_at FROM credentials WHERE expires_at <= ? ORDER BY expires_at DESC LIMIT 1 OFFSET ?)""",
            [self._archive.timestamp(), EXPIRED_KEPT],
        )

    def end(self, session: Session, condition: str, parameters: Sequence[Parameter] = ()) -> int:
        """The one way to take any away, so that no restore brings them back. Gives how many there were."""
        ended = session.run(f"DELETE FROM credentials WHERE {condition} RETURNING id, purpose", parameters)
        now, listed = self._archive.timestamp(), (each for each, purpose in ended if purpose not in NEVER_RESTORED)
        note(session, (CredentialEnded(id=new_mark(), at=now, of=f"credential-{each}") for each in listed))
        return len(ended)

    def where(self, condition: str, parameters: Sequence[Parameter] = ()) -> list[Credential]:
        """Without the links of narrators who were erased."""
        rows = self._archive.database.query(*self._holding(", ".join(Credential.model_fields), condition, parameters))
        found = [Credential(**dict(zip(Credential.model_fields, row, strict=True))) for row in rows]
        gate = self._archive.gate(PUBLIC)
        gate.meet(each.person for each in found if each.person)
        alive = (each for each in found if not (each.person and (held := gate.person(each.person)) and held.erased))
        return sorted(alive, key=attrgetter("issued_at", "id"))

    def _holding(self, columns: str, condition: str, parameters: Sequence[Parameter]) -> tuple[str, list[Parameter]]:
        """The query for those that still hold. One that a disabled account has or gave out does not."""
        now = self._archive.clock()
        return (
            f"""SELECT {columns} FROM credentials c WHERE ({condition})
                AND (expires_at IS NULL OR (expires_at > ? AND issued_at <= ?))
                AND NOT EXISTS (SELECT 1 FROM accounts a WHERE a.id IN (c.account, c.issued_by) AND a.disabled = 1)""",
            [*parameters, timestamp(now), timestamp(now + SLACK)],
        )

    def find(self, secret: str, *purposes: Purpose) -> Credential | None:
        return next((each for each in self.where("digest = ?", [digest(secret)]) if each.purpose in purposes), None)

    def viewer(self, secret: str, *purposes: Purpose) -> Viewer | None:
        """Who holds this secret, with the role that they have at this moment."""
        columns = "purpose, game, seat, account, (SELECT role FROM accounts WHERE id = c.account) AS role"
        for purpose, game, seat, account, role in self._holders(
            *self._holding(columns, "digest = ?", [digest(secret)])
        ):
            if purpose in purposes:
                if game is not None:
                    return Viewer("public", seat=(game, seat))
                return Viewer(ROLE_LEVELS[role], account=account, admin=role == "admin")
        return None

    def _holders(self, select: str, parameters: Sequence[Parameter]) -> list[Row]:
        return self._archive.database.query(select, parameters)

    def revoke(self, identifier: Id) -> None:
        with self._archive.database.writing() as session:
            self.end(session, "id = ?", [identifier])


class CredentialsAtTable(Credentials):
    """For one move. The statement that finds who is calling also reads the game's `news`."""

    def __init__(self, archive: Archive, game: str) -> None:
        super().__init__(archive)
        self._game = game
        self.news: TableNews | None = None

    def _holders(self, select: str, parameters: Sequence[Parameter]) -> list[Row]:
        self.news = self._archive.table_news(self._game, beside := Beside(select, parameters, []))
        return beside.found if self.news else super()._holders(select, parameters)
