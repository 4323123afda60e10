"""Passwords: signing in with one, changing it, and setting one through a one-time link."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from threading import BoundedSemaphore

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from archive.accounts.credentials import Credential, Credentials, Issued, digest
from archive.accounts.first_run import clear_first_run
from archive.accounts.roles import find_account, has_admin, insert_account, read_accounts
from archive.archive import Archive
from archive.clock import SLACK
from archive.db.interface import Session
from archive.storage.first_run_folder import UNDER_WAY, FirstRunFolder
from archive.storage.noted_acts import new_mark, note
from domain.errors import Complaint, Conflict, Malformed, NotFound, TooOften, Unauthenticated
from domain.privacy.closing_acts import AccountLimited
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.text.names import fold
from domain.values import Id

SHORTEST_PASSWORD, LONGEST_PASSWORD = 10, 1000
WINDOW = timedelta(minutes=15)
FAILURES_FOR_A_USERNAME, FAILURES_FROM_AN_ADDRESS = 5, 30

_hasher = PasswordHasher()
# Each hash takes 64 MB, and a laptop has little to spare.
_hashing = BoundedSemaphore(2)


class WeakPassword(Malformed):
    pass


class Overtaken(Conflict):
    """A restore came before the first admin."""


def _typed(password: str) -> bytes:
    """The same on every keyboard."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


def _hash(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        unfit = _("A password has from {least} to {most:,} characters.", least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD)
        raise WeakPassword(unfit, fields=[Complaint(("password",), unfit)])
    with _hashing:
        return _hasher.hash(_typed(password))


@cache
def _decoy() -> str:
    return _hash("checked when there is no such account, so that the answer takes as long")


def _matches(hashed: str | None, password: str) -> bool:
    against = hashed or _decoy()
    try:
        with _hashing:
            return _hasher.verify(against, _typed(password[: LONGEST_PASSWORD + 1])) and hashed is not None
    except VerificationError:
        return False


class Door:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._credentials = Credentials(archive)

    def sign_in(self, username: str, password: str, address: str) -> Issued:
        """A new session. A wrong name, a wrong password and a disabled account all get the same answer."""
        with self._proven(username, password, address) as (session, account):
            if session.run("SELECT 1 FROM accounts WHERE id = ? AND role = 'admin'", [account]):
                self._credentials.end(session, "purpose = 'recovery'")
            return self._credentials.issue(session, "session", account, account=account)

    def change_password(self, viewer: Viewer, current: str, password: str, address: str) -> Issued:
        """As after a reset, only the new session is left."""
        viewer.require("researcher")
        hashed = _hash(password)
        with self._confirmed(viewer, current, address) as (session, account):
            self._replace_password(session, account, hashed)
            return self._credentials.issue(session, "session", account, account=account)

    def backup_pass(self, viewer: Viewer, current: str, address: str) -> Issued:
        """A backup holds what no role may read, so a token, or a laptop that was left signed in, is not enough."""
        viewer.require("admin")
        with self._confirmed(viewer, current, address) as (session, account):
            return self._credentials.issue(session, "backup", account, account=account)

    def confirm(self, viewer: Viewer, current: str, address: str) -> None:
        """Before a new recovery key, which gives as much as a backup does."""
        viewer.require("admin")
        with self._confirmed(viewer, current, address):
            return

    def find_backup_pass(self, viewer: Viewer, secret: str) -> Credential:
        viewer.require_to_see("admin")
        found = self._credentials.find(secret, "backup")
        if found is None or found.account != viewer.account:
            raise _spent()
        return found

    def use_backup_pass(self, viewer: Viewer, secret: str) -> None:
        found = self.find_backup_pass(viewer, secret)
        with self._archive.database.writing() as session:
            self._use_up(session, found)

    @contextmanager
    def _confirmed(self, viewer: Viewer, current: str, address: str) -> Iterator[tuple[Session, Id]]:
        try:
            with self._proven(find_account(self._archive, viewer.recorder).username, current, address) as proven:
                yield proven
        except Unauthenticated:
            wrong = _("That is not your password.")
            raise Malformed(wrong, fields=[Complaint(("current",), wrong)]) from None

    @contextmanager
    def _proven(self, username: str, password: str, address: str) -> Iterator[tuple[Session, Id]]:
        """A transaction in which this is the account's password."""
        attempt = self._count_attempt(_name_key(username), digest(f"address {address}"))
        found = self._archive.database.query(
            "SELECT id, password FROM accounts WHERE folded = ? AND disabled = 0",
            [fold(username) if username.isprintable() else None],
        )
        account, hashed = found[0] if found else (None, None)
        if _matches(hashed, password):
            with self._archive.database.writing() as session:
                # Unless it was reset or disabled while the password was being checked.
                unchanged = "id = ? AND password = ? AND disabled = 0"
                if session.run(f"UPDATE accounts SET disabled = 0 WHERE {unchanged} RETURNING 1", found[0]):
                    session.run("DELETE FROM sign_ins WHERE attempt = ? OR key = ?", (attempt, _name_key(username)))
                    yield session, account
                    return
        raise Unauthenticated(_("The username or the password is wrong."))

    def _count_attempt(self, name: str, address: str) -> Id:
        """It counts as failed until it succeeds, so that attempts made at once cannot outrun the limit."""
        attempt, now = self._archive.new_id(), self._archive.timestamp()
        with self._archive.database.writing() as session:
            session.lock("sign-ins")
            window = [self._archive.timestamp(-WINDOW), self._archive.timestamp(SLACK)]
            session.run("DELETE FROM sign_ins WHERE at <= ? OR at > ?", window)
            for key, most in ((name, FAILURES_FOR_A_USERNAME), (address, FAILURES_FROM_AN_ADDRESS)):
                if session.run("SELECT COUNT(*) FROM sign_ins WHERE key = ?", [key])[0][0] >= most:
                    minutes = WINDOW.seconds // 60
                    raise TooOften(
                        _("Too many attempts have failed. Try again in {minutes} minutes.", minutes=minutes),
                        WINDOW.seconds,
                    )
                session.run("INSERT INTO sign_ins VALUES (?, ?, ?)", (attempt, key, now))
        return attempt

    def link(self, secret: str) -> Credential:
        """What a one-time link is for. Looking at it does not use it up."""
        found = self._credentials.find(secret, "setup", "invitation", "reset", "recovery")
        if found is None or (found.purpose == "setup" and has_admin(self._archive)):
            raise _spent()
        return found

    def use_link(self, secret: str, username: str | None, password: str, *, restored: bool = False) -> Issued:
        """Create the invited account, or give an account its new password; then sign in.

        The link that has `restored` the archive does either, for an admin.
        """
        link = self.link(secret)
        if link.purpose == "setup" and FirstRunFolder(self._archive.media).is_taken():
            raise Overtaken(UNDER_WAY)
        if link.purpose == "recovery" and not restored:
            raise Overtaken(_("A backup has been restored meanwhile, so no new archive was opened."))
        if link.role and not username:
            raise Malformed(_("`username` is missing."))
        holder = self._admin_named(username) if link.purpose == "recovery" and username else link.account
        hashed, account = _hash(password), holder or self._archive.new_id()
        with self._archive.database.writing() as session:
            session.lock("restore", shared=True)
            # The account before its links, as in disabling it, or the two could wait for each other.
            session.run("UPDATE accounts SET disabled = disabled WHERE id = ?", [account])
            self._use_up(session, link)
            if link.role and username and not holder:
                insert_account(session, account, username, link.role, hashed)
            else:
                self._replace_password(session, account, hashed)
            if link.role == "admin":
                self._credentials.end(session, "purpose IN ('setup', 'recovery')")
            issued = self._credentials.issue(session, "session", account, account=account)
        clear_first_run(self._archive)
        return issued

    def _admin_named(self, username: str) -> Id | None:
        """An account that was disabled or demoted stays so."""
        found = read_accounts(self._archive, "folded = ? AND role = 'admin' AND disabled = 0", [fold(username)])
        return found[0].id if found else None

    def _use_up(self, session: Session, link: Credential) -> None:
        if not self._credentials.end(session, "id = ?", [link.id]):
            raise _spent()

    def _replace_password(self, session: Session, account: Id, hashed: str) -> None:
        """Whoever knew the old one loses every way in."""
        ((username,),) = session.run(
            "UPDATE accounts SET password = ? WHERE id = ? RETURNING username", (hashed, account)
        )
        now = self._archive.timestamp()
        note(session, [AccountLimited(id=new_mark(), at=now, of=f"account-{account}", password_changed=True)])
        self._credentials.end(session, "account = ? OR issued_by = ?", (account, account))
        session.run("DELETE FROM sign_ins WHERE key = ?", [_name_key(username)])


def _name_key(username: str) -> str:
    return digest(f"username {fold(username)}")


def _spent() -> NotFound:
    return NotFound(_("This link has been used, revoked or has expired. Ask for a new one."))
